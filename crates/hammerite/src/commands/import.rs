//! `hammerite import`

use std::path::PathBuf;

use hammerite_formats::import::{Imported, import, is_foreign};
use hammerite_formats::{FileError, save_map};
use serde_json::json;

use crate::Common;
use crate::common::count;
use crate::progress::Progress;

/// Turn a .map or .vmf level into a map
#[derive(clap::Args)]
pub struct Arguments {
    /// The level to read
    file: PathBuf,
    /// The map to write
    #[arg(long, short, value_name = "MAP")]
    output: PathBuf,
}

pub fn run(Arguments { file, output }: Arguments, common: &Common) -> anyhow::Result<()> {
    if !is_foreign(&file) {
        anyhow::bail!(FileError::new(&file, "only .map and .vmf files can be imported"));
    }
    let progress = Progress::new();
    let Imported { map, summary } = import(&file, &common.textures, &progress)?;
    let timings = progress.timings();
    save_map(&output, &map)?;
    let warnings: Vec<_> = summary.warnings.iter().map(|warning| warning.in_file(&file)).collect();
    let report = json!({
        "brushes": summary.brushes,
        "entities": summary.entities,
        "surfaces": summary.surfaces,
        "leak": summary.leak.as_ref().map(|leak| &leak.name),
        "leak_path": summary.leak.as_ref().map(|leak| &leak.path),
        "warnings": warnings,
        "timings_ms": timings,
    });
    common.print(&report, || {
        let leak = summary
            .leak
            .iter()
            .map(|leak| format!("{}: the level leaks: {} can reach the outside", file.display(), leak.name));
        let (brushes, entities) =
            (count(summary.brushes, "brush", "brushes"), count(summary.entities, "entity", "entities"));
        let total =
            format!("{}: {brushes}, {entities}, {}", output.display(), count(summary.surfaces, "surface", "surfaces"));
        warnings.iter().cloned().chain(leak).chain([total]).collect::<Vec<_>>().join("\n")
    })
}
