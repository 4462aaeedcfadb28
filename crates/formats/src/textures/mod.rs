//! Texture folders: finding the pictures in them, and reading and writing the files that go with a texture.

mod hotspots;
mod params;
mod pictures;
#[cfg(test)]
mod tests;
pub(crate) mod wad;

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use hammerite_material::{Library, Shelf, Source};
pub use hotspots::read_hotspots;
pub use params::{params_path, read_params, save_params};
pub(crate) use pictures::{decode_picture, encode_png, picture_from_bytes};
pub use pictures::{map_paths, read_picture, save_maps, save_picture};
pub use wad::wads_named_by;

use crate::{FileError, extension_of, folder_of};

/// Deeper folders are not looked into.
const FOLDER_DEPTH: usize = 16;

/// The library for a map: `textures/` beside it, then each of `paths`, then the built-in textures.
pub fn open_library(map: Option<&Path>, paths: &[PathBuf]) -> Result<Library, FileError> {
    let (shelves, errors) = find_shelves(map, paths);
    errors.into_iter().next().map_or_else(|| Ok(Library::new(shelves)), Err)
}

/// The shelves of [`open_library`] as they are now, and why any of `paths` has none. No picture is read yet.
pub fn find_shelves(map: Option<&Path>, paths: &[PathBuf]) -> (Vec<Shelf>, Vec<FileError>) {
    let beside = map.map(folder_beside).filter(|folder| folder.is_dir());
    let (mut shelves, mut errors) = (Vec::new(), Vec::new());
    for path in beside.iter().chain(paths) {
        match shelf_at(path) {
            Ok(shelf) => shelves.push(shelf),
            Err(error) => errors.push(error),
        }
    }
    (shelves, errors)
}

/// The folder of a map's own textures.
pub fn folder_beside(map: &Path) -> PathBuf {
    folder_of(map).join("textures")
}

fn shelf_at(path: &Path) -> Result<Shelf, FileError> {
    let mut shelf = Shelf::new(path.file_name().unwrap_or(path.as_os_str()).to_string_lossy());
    if extension_of(path) == "wad" && !path.is_dir() {
        return wad::shelve(&mut shelf, path).map(|()| shelf);
    }
    std::fs::read_dir(path)
        .map_err(|error| FileError::new(path, format!("cannot be read as a texture folder: {error}")))?;
    let walk = walkdir::WalkDir::new(path).follow_links(true).max_depth(FOLDER_DEPTH).sort_by_file_name();
    let shown =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    for entry in walk.into_iter().filter_entry(shown).flatten().filter(|entry| entry.file_type().is_file()) {
        shelve(&mut shelf, entry.path(), entry.path().strip_prefix(path).unwrap_or(entry.path()));
    }
    Ok(shelf)
}

/// Puts a file on the shelf if it is of a kind that belongs there. `within` is its path from the shelf's folder.
fn shelve(shelf: &mut Shelf, file: &Path, within: &Path) {
    let name = within.with_extension("").iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
    match extension_of(file).as_str() {
        "png" | "jpg" | "jpeg" | "tga" => shelf.add_picture(&name, Some(file.to_owned()), source(file, read_picture)),
        // Other games have other files with this ending.
        "wad" => _ = wad::shelve(shelf, file),
        "rect" => shelf.add_hotspots(&name, source(file, read_hotspots)),
        params::EXTENSION => shelf.add_params(&name, source(file, read_params)),
        _ => {}
    }
}

fn source<T: 'static>(file: &Path, read: fn(&Path) -> Result<T, FileError>) -> Source<T> {
    let path = file.to_owned();
    Source::new(stamp(file), move || read(&path).map_err(|error| error.to_string()))
}

/// Differs once the file has been written again.
fn stamp(file: &Path) -> u64 {
    let written = std::fs::metadata(file).ok().map(|data| (data.len(), data.modified().ok()));
    rustc_hash::FxBuildHasher.hash_one((file, written))
}
