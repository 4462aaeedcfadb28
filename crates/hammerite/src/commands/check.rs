//! `hammerite check`

use std::path::PathBuf;

use hammerite_core::{Problem, Severity};

use crate::Common;
use crate::common::count;

/// List a map's problems; exits 1 if any is an error
#[derive(clap::Args)]
pub struct Arguments {
    /// The map to check
    map: PathBuf,
}

pub fn run(Arguments { map }: Arguments, common: &Common) -> anyhow::Result<()> {
    let problems = common.compile(&map)?.problems();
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
