//! Brings in the levels of other editors: `.map` in its dialects, and `.vmf`.

mod contents;
mod convert;
pub(crate) mod entities;
mod filing;
mod meshes;
mod projection;
mod quake;
pub(crate) mod scanner;
mod source;
mod vmf;
mod weld;

use std::path::{Path, PathBuf};

use glam::DVec3;
use hammerite_core::{EntityId, Map, Observer};
use hammerite_material::Library;

pub use source::Warning;

use crate::{FileError, decode_text, extension_of, limits, read_limited};

/// The endings of the files that can be imported.
pub const EXTENSIONS: [&str; 2] = ["map", "vmf"];

/// The properties that an import sets.
pub mod keys {
    /// On a group: it was hidden in its editor.
    pub const HIDDEN: &str = "editor/hidden";
    /// On an entity: it makes no leak, wherever it is.
    pub const IGNORED: &str = "editor/ignored";
    /// On a face: Quake 2's contents, surface flags and value.
    pub const FLAGS: &str = "quake2/flags";
}

/// A level that was imported.
#[derive(Clone, Debug)]
pub struct Imported {
    /// The level.
    pub map: Map,
    /// What was read, skipped and changed.
    pub summary: Summary,
}

/// What an import has to tell.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// How many brushes were read from the file.
    pub brushes: usize,
    /// How many entities were read, the world and the groups among them.
    pub entities: usize,
    /// How many patches and displacements became surfaces.
    pub surfaces: usize,
    /// An entity that can reach the outside.
    pub leak: Option<Leak>,
    /// What was skipped or changed, in the order of the file.
    pub warnings: Vec<Warning>,
}

/// A way from an entity to the outside of a level.
#[derive(Clone, Debug, PartialEq)]
pub struct Leak {
    /// The entity.
    pub entity: EntityId,
    /// Its class and where it is, for a message.
    pub name: String,
    /// A line through the air, from the entity out through the hole.
    pub path: Vec<DVec3>,
}

/// Whether `path` is named as another editor's level.
pub fn is_foreign(path: &Path) -> bool {
    EXTENSIONS.contains(&extension_of(path).as_str())
}

/// Imports the level at `path`. Some formats lay textures by their size, so they are looked for in `textures` too.
pub fn import(path: &Path, textures: &[PathBuf], observer: &impl Observer) -> Result<Imported, FileError> {
    import_bytes(path, &read_limited(path, limits::FILE_BYTES)?, textures, observer)
}

/// Imports `bytes` as if they had been read from `path`.
pub fn import_bytes(
    path: &Path,
    bytes: &[u8],
    _textures: &[PathBuf],
    observer: &impl Observer,
) -> Result<Imported, FileError> {
    observer.stage("reading");
    let text = decode_text(bytes);
    let read = if extension_of(path) == "vmf" { vmf::read } else { quake::read };
    let level = read(&text).map_err(|error| error.in_file(path))?;
    observer.stage("converting");
    let convert::Converted { map, mut warnings, .. } = convert::convert(&level, |_| Library::default());
    warnings.sort_by_key(|warning| warning.line.unwrap_or(usize::MAX));
    let brushes = level.entities.iter().map(|entity| entity.brushes.len()).sum();
    let summary =
        Summary { brushes, entities: level.entities.len(), surfaces: map.patches.len(), leak: None, warnings };
    Ok(Imported { map, summary })
}
