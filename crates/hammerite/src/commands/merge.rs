//! `hammerite merge`

use std::path::PathBuf;

use hammerite_formats::{Merged, merge, save_map};
use serde_json::json;

use crate::Common;

/// Merge two designers' changes to one map; git can use this as a merge driver
#[derive(clap::Args)]
pub struct Arguments {
    /// The map that both began with
    base: PathBuf,
    /// Our version, which is kept where both changed one object
    ours: PathBuf,
    /// Their version
    theirs: PathBuf,
    /// The map to write
    #[arg(long, short, value_name = "MAP")]
    output: PathBuf,
}

pub fn run(Arguments { base, ours, theirs, output }: Arguments, common: &Common) -> anyhow::Result<()> {
    let Merged { map, conflicts } = merge(&common.read(&base)?, &common.read(&ours)?, &common.read(&theirs)?);
    save_map(&output, &map)?;
    common.print(&json!({"conflicts": conflicts}), || format!("{}: merged", output.display()))?;
    anyhow::ensure!(
        conflicts.is_empty(),
        "{}: both sides changed these, so check them: {}",
        output.display(),
        conflicts.join(", ")
    );
    Ok(())
}
