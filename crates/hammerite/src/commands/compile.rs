//! `hammerite compile`

use std::path::PathBuf;

use hammerite_core::{World, compile_observed};

use crate::progress::Progress;
use crate::{Common, report};

/// Compile a map from scratch, and tell of its rooms and doorways
#[derive(clap::Args)]
pub struct Arguments {
    /// The map to compile
    map: PathBuf,
}

pub fn run(arguments: Arguments, common: &Common) -> anyhow::Result<()> {
    let map = common.read(&arguments.map)?;
    let progress = Progress::new();
    let world = compile_observed(&map, &World::default(), &progress)?;
    let timings = progress.timings();
    common.print(&report::json(&world, &timings), || format!("{}, in {:.1} ms", report::text(&world), timings["total"]))
}
