//! `hammerite merge`

use std::path::PathBuf;

use hammerite_formats::{Merged, finish_merge, merge, save_map};
use serde_json::json;

use crate::Common;

/// Merge two designers' changes to one map; git can use this as a merge driver
#[derive(clap::Args)]
pub struct Arguments {
    /// A map in which git left conflicts; or else the version that both began with, then ours, then theirs
    #[arg(required = true, value_name = "MAP")]
    maps: Vec<PathBuf>,
    /// The map to write [default: the one with conflicts, or ours]
    #[arg(long, short, value_name = "MAP")]
    output: Option<PathBuf>,
}

pub fn run(Arguments { maps, output }: Arguments, common: &Common) -> anyhow::Result<()> {
    let (Merged { map, conflicts }, ours) = match &maps[..] {
        [unmerged] => (finish_merge(unmerged)?, unmerged),
        [base, ours, theirs] => (merge(&common.read(base)?, &common.read(ours)?, &common.read(theirs)?), ours),
        _ => anyhow::bail!("give one map in which git left conflicts, or three: the base, ours and theirs"),
    };
    let output = output.unwrap_or_else(|| ours.clone());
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
