//! The last few versions of a map that saving replaced.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{FileError, save_atomically};

/// How many are kept of each map.
const KEPT: usize = 10;

/// The backups in `folder` with their numbers, the oldest first.
pub(super) fn list(folder: &Path) -> Vec<(u64, PathBuf)> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut backups: Vec<_> =
        paths.filter_map(|path| Some((path.file_stem()?.to_str()?.parse().ok()?, path))).collect();
    backups.sort();
    backups
}

/// Adds `bytes` as the newest, and lets the oldest go.
pub(super) fn keep(folder: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let older = list(folder);
    let number = older.last().map_or(1, |(number, _)| number.saturating_add(1));
    save_atomically(&folder.join(format!("{number:05}.ron")), bytes)?;
    for (_, path) in older.iter().rev().skip(KEPT - 1) {
        let _ = fs::remove_file(path);
    }
    Ok(())
}
