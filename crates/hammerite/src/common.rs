//! What every command takes, and what most of them do: read a level, and print an answer.

use std::io::Write;
use std::path::{Path, PathBuf};

use glam::DVec3;
use hammerite_core::{Map, World, compile_observed};
use hammerite_formats::import::{self, Imported};
use hammerite_formats::textures::{open_library, wads_named_by};
use hammerite_material::Library;
use serde::Serialize;

use crate::progress::Progress;

/// The options of every command.
#[derive(clap::Args)]
pub struct Common {
    /// Print one JSON value on standard output
    #[arg(long, global = true)]
    pub json: bool,
    /// A folder or a WAD to look for textures in; may be repeated
    #[arg(long, global = true, value_name = "PATH")]
    pub textures: Vec<PathBuf>,
    /// How many threads to work on [default: one a core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

impl Common {
    /// Reads a map, or imports another editor's level. What had to be put right goes to standard error.
    pub fn read(&self, path: &Path) -> anyhow::Result<Map> {
        if import::is_foreign(path) {
            let Imported { map, summary } = import::import(path, &self.textures, &Progress::new())?;
            summary.warnings.iter().for_each(|warning| eprintln!("{}", warning.in_file(path)));
            return Ok(map);
        }
        let loaded = hammerite_formats::read_map(path)?;
        loaded.notes.iter().for_each(|note| eprintln!("{}: {note}", path.display()));
        Ok(loaded.map)
    }

    /// Reads and compiles the map at `path`.
    pub fn compile(&self, path: &Path) -> anyhow::Result<World> {
        Ok(compile_observed(&self.read(path)?, &World::default(), &Progress::new())?)
    }

    /// The textures of `map`, which was read from `path`.
    pub fn library(&self, path: &Path, map: &Map) -> anyhow::Result<Library> {
        Ok(open_library(Some(path), &[self.textures.clone(), wads_named_by(&map.properties, Some(path))].concat())?)
    }

    /// Prints `value` with `--json`, and otherwise `text`.
    pub fn print(&self, value: &impl Serialize, text: impl FnOnce() -> String) -> anyhow::Result<()> {
        let answer = if self.json { serde_json::to_string(value)? } else { text() };
        match writeln!(std::io::stdout(), "{answer}") {
            // Whoever was reading, such as `head`, has seen enough.
            Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Ok(()),
            written => Ok(written?),
        }
    }
}

/// Reads `X,Y,Z`. Its option needs `allow_hyphen_values`.
pub fn point(text: &str) -> Result<DVec3, String> {
    let numbers: Option<Vec<f64>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    let point = numbers.and_then(|numbers| numbers.try_into().ok()).map(DVec3::from_array);
    point.filter(|point| point.is_finite()).ok_or_else(|| "a point is three finite numbers, as in 128,-64,0.5".into())
}

/// "1 room", or "2 rooms".
pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}
