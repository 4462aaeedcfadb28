//! `hammerite edit`

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Instant;

use hammerite_edit::Document;
use hammerite_formats::{FileError, Step, read_edits, save_map};
use serde_json::json;

use crate::common::count;
use crate::{Common, report};

/// Apply a list of edits one by one, as the editor does
#[derive(clap::Args)]
pub struct Arguments {
    /// The map to begin with
    map: PathBuf,
    /// A RON list such as [Translate(brushes: [1], by: (32.0, 0.0, 0.0)), Undo]
    edits: PathBuf,
    /// The map to write; it may be the same one
    #[arg(long, short, value_name = "MAP")]
    output: PathBuf,
}

pub fn run(Arguments { map, edits, output }: Arguments, common: &Common) -> anyhow::Result<()> {
    let steps = read_edits(&edits)?;
    let mut document = Document::new(common.read(&map)?);
    let mut edit_ms = Vec::with_capacity(steps.len());
    for (line, step) in steps {
        let started = Instant::now();
        match step {
            Step::Undo => _ = document.undo(),
            Step::Redo => _ = document.redo(),
            Step::Edit(edit) => document.apply(&edit).map_err(|error| FileError::new(&edits, error).at_line(line))?,
        }
        edit_ms.push(started.elapsed().as_secs_f64() * 1e3);
    }
    save_map(&output, document.map())?;
    let total = edit_ms.iter().sum::<f64>() + 0.0;
    let world = report::json(document.world(), &BTreeMap::from([("total", total)]));
    common.print(&json!({"edit_ms": edit_ms, "world": world}), || {
        let made = count(edit_ms.len(), "edit", "edits");
        format!("{}: {made} in {total:.1} ms; {}", output.display(), report::text(document.world()))
    })
}
