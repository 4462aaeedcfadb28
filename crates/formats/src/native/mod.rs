//! The map's own format, `NAME.ron`.

mod clashes;
mod git;
mod merge;
mod reader;
mod records;
mod renumber;
mod terrain;
mod writer;

use std::path::Path;

use hammerite_core::Map;

pub use git::finish_merge;
pub use merge::{Merged, merge};
pub(crate) use reader::from_text;
pub(crate) use records::{Contents, MapRecord};
pub(crate) use terrain::dabs_to_text;
pub use writer::map_to_text;

use crate::import::is_foreign;
use crate::{FileError, TextError, decode_text, limits, read_limited, save_atomically};

/// The version of the format that this program writes, and the newest that it reads.
pub const FORMAT: u32 = 1;

/// A map that was read.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The map.
    pub map: Map,
    /// What had to be put right in it, to tell the user.
    pub notes: Vec<String>,
}

/// Reads a map from the text of a file.
pub fn map_from_text(text: &str) -> Result<Loaded, TextError> {
    let mut contents =
        Contents::from(from_text::<MapRecord>(text).map_err(|error| newer_format(text).unwrap_or(error))?);
    let notes = renumber::make_ids_unique(&mut contents);
    let mut map = Map::default();
    contents.put_in(&mut map);
    Ok(Loaded { map, notes })
}

/// If a map cannot be read and says that it is of a newer format, that is the cause, wherever it says so.
fn newer_format(text: &str) -> Option<TextError> {
    let (at, key) = text.match_indices("format:").find(|(at, _)| text[..*at].ends_with([' ', '\t', '\n', '(', ',']))?;
    let number = text[at + key.len()..].trim_start().split(|c: char| !c.is_ascii_digit()).next()?;
    let cause = records::check_format(number.parse().ok()?).err()?;
    Some(TextError::new(text[..at].matches('\n').count() + 1, cause))
}

/// Reads the map at `path`.
pub fn read_map(path: &Path) -> Result<Loaded, FileError> {
    map_from_bytes(path, &read_limited(path, limits::FILE_BYTES)?)
}

pub(crate) fn map_from_bytes(path: &Path, bytes: &[u8]) -> Result<Loaded, FileError> {
    map_from_text(&decode_text(bytes)).map_err(|error| error.in_file(path))
}

/// Saves `map` at `path`, atomically.
pub fn save_map(path: &Path, map: &Map) -> Result<(), FileError> {
    check_map_path(path)?;
    save_atomically(path, map_to_text(map).as_bytes())
}

/// Refuses the name of another editor's level, so that saving can never replace the file that was imported.
pub(crate) fn check_map_path(path: &Path) -> Result<(), FileError> {
    if is_foreign(path) || path.canonicalize().is_ok_and(|target| is_foreign(&target)) {
        return Err(FileError::new(path, "is named as another editor's level. Save the map as .ron, or export it"));
    }
    Ok(())
}
