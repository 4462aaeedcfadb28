//! `hammerite check`

use std::path::{Path, PathBuf};

use hammerite_bake::{SLOTS, direct_light, dynamic_light_count};
use hammerite_core::{Problem, Severity};
use hammerite_edit::problems::{Finder, crowded_light, unusable_bake};
use hammerite_formats::light_file;

use crate::Common;
use crate::common::count;
use crate::progress::Progress;

/// List a map's problems; exits 1 if any is an error
#[derive(clap::Args)]
pub struct Arguments {
    /// The map to check
    map: PathBuf,
}

pub fn run(Arguments { map }: Arguments, common: &Common) -> anyhow::Result<()> {
    let problems = problems_of(&map, common)?;
    let line = |problem: &Problem| {
        let severity = if problem.severity == Severity::Error { "error" } else { "warning" };
        let place = problem.position.map(|at| format!(" (at {:.1},{:.1},{:.1})", at.x, at.y, at.z)).unwrap_or_default();
        format!("{}: {severity}: {}{place}", map.display(), problem.message)
    };
    common.print(&problems, || match problems.is_empty() {
        true => format!("{}: no problems", map.display()),
        false => problems.iter().map(line).collect::<Vec<_>>().join("\n"),
    })?;
    let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
    anyhow::ensure!(errors == 0, "{}: {}", map.display(), count(errors, "error", "errors"));
    Ok(())
}

fn problems_of(path: &Path, common: &Common) -> anyhow::Result<Vec<Problem>> {
    let world = common.compile(path)?;
    let (library, mut finder) = (common.library(path, world.map())?, Finder::default());
    finder.follow(&world, &library);
    let saved = light_file::read(path, &world, &library);
    let unusable = saved.as_ref().err().and_then(unusable_bake);
    // Only tracing the light shows which walls it reaches, and with few dynamic lights there is no need to.
    let draft = || direct_light(&world, &library, &Progress::new()).ok();
    let lightmap = saved.ok().or_else(|| (dynamic_light_count(world.map()) > SLOTS).then(draft).flatten());
    let crowded = lightmap.and_then(|lightmap| crowded_light(lightmap.crowded()));
    Ok(finder.findings(crowded.into_iter().chain(unusable)).into_iter().map(|finding| finding.problem).collect())
}
