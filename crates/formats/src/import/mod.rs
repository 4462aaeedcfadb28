//! Brings in the levels of other editors: `.map` in its dialects, and `.vmf`.

mod contents;
mod convert;
mod draft;
pub(crate) mod entities;
mod filing;
mod leak;
mod lights;
mod looks;
mod meshes;
mod owner;
mod projection;
mod quake;
pub(crate) mod scanner;
mod sealing;
mod source;
mod vmf;
mod weld;

use std::path::{Path, PathBuf};

use hammerite_core::{Brush, BrushKind, Map, Observer};
use hammerite_material::Library;

pub use entities::{FACING_KEYS, rotation_by_keys};
pub use leak::Leak;
pub use source::Warning;

use crate::textures::{find_shelves, wads_named_by};
use crate::{FileError, decode_text, extension_of, folder_of, limits, read_limited};

/// The endings of the files that can be imported.
pub const EXTENSIONS: [&str; 2] = ["map", "vmf"];

/// The properties that an import sets.
pub mod keys {
    /// On a group: it was hidden in its editor.
    pub const HIDDEN: &str = "editor/hidden";
    /// On the map: the folder that it was imported from, where its WADs are.
    pub const FOLDER: &str = "import/folder";
    /// On an entity whose class was changed to one of ours: the class that it had.
    pub const CLASS: &str = "import/class";
    /// On a solid, and on its layer: it was made to close a pinhole.
    pub const PLUG: &str = "import/plug";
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

/// Whether `path` is named as another editor's level.
pub fn is_foreign(path: &Path) -> bool {
    EXTENSIONS.contains(&extension_of(path).as_str())
}

/// Whether `brush` is the box of air that an imported level stands in.
pub fn is_hull(brush: &Brush) -> bool {
    brush.kind == BrushKind::Air && brush.properties.flag(hammerite_core::keys::ROOM_VOID) == Some(true)
}

/// Imports the level at `path`. Some formats lay textures by their size, so they are looked for in `textures` too.
pub fn import(path: &Path, textures: &[PathBuf], observer: &impl Observer) -> Result<Imported, FileError> {
    import_bytes(path, &read_limited(path, limits::FILE_BYTES)?, textures, observer)
}

/// Imports `bytes` as if they had been read from `path`.
pub fn import_bytes(
    path: &Path,
    bytes: &[u8],
    textures: &[PathBuf],
    observer: &impl Observer,
) -> Result<Imported, FileError> {
    observer.stage("reading");
    let text = decode_text(bytes);
    let read = if extension_of(path) == "vmf" { vmf::read } else { quake::read };
    let level = read(&text).map_err(|error| error.in_file(path))?;
    observer.stage("converting");
    let convert::Converted { mut map, lines, mut warnings } =
        convert::convert(&level, || Library::new(find_shelves(Some(path), textures).0));
    note_wads(path, &mut map);
    observer.checkpoint().map_err(|cancelled| FileError::new(path, cancelled))?;
    observer.stage("sealing");
    let mut leak = sealing::seal(&mut map, &mut warnings);
    leak.iter_mut().for_each(|leak| leak.name += &format!(" (line {})", lines[&leak.entity]));
    warnings.sort_by_key(|warning| warning.line.unwrap_or(usize::MAX));
    let brushes = level.entities.iter().map(|entity| entity.brushes.len()).sum();
    let summary = Summary { brushes, entities: level.entities.len(), surfaces: map.patches.len(), leak, warnings };
    Ok(Imported { map, summary })
}

/// Reads a piece of a `.map`, as other editors put it on the clipboard. It gets no hull, and nothing is sealed.
pub fn read_piece(text: &str, library: &Library) -> Result<Map, crate::TextError> {
    let mut map = convert::convert(&quake::read(text.trim_start_matches('\u{feff}'))?, || library.clone()).map;
    let hull = map.brushes().next().filter(|first| is_hull(first));
    if let Some(hull) = hull.map(|hull| hull.id) {
        map.remove_brush(hull);
    }
    Ok(map)
}

/// Notes where the level lay if its WADs are there, so that they are still found when the map is saved elsewhere.
fn note_wads(path: &Path, map: &mut Map) {
    if !wads_named_by(&map.properties, Some(path)).is_empty()
        && let Some(folder) = std::path::absolute(folder_of(path)).ok().as_deref().and_then(Path::to_str)
    {
        map.properties.set(keys::FOLDER, folder);
    }
}
