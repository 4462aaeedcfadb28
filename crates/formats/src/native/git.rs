//! Finishes a merge of a map that git could not make as text.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use hammerite_core::Map;

use super::{Merged, map_from_bytes, merge};
use crate::{FileError, folder_of};

/// Merges the versions of the map at `path` that git holds while the file has conflicts. Nothing is written.
pub fn finish_merge(path: &Path) -> Result<Merged, FileError> {
    let [base, ours, theirs] = [1, 2, 3].map(|stage| staged(path, stage));
    let (Some(ours), Some(theirs)) = (ours?, theirs?) else {
        let cause = "git holds no unmerged versions of it. Keep one side of each conflict, and delete the markers";
        return Err(FileError::new(path, cause));
    };
    // There is no base if both sides added the file.
    Ok(merge(&base?.unwrap_or_default(), &ours, &theirs))
}

fn staged(path: &Path, stage: u8) -> Result<Option<Map>, FileError> {
    let mut object = OsString::from(format!(":{stage}:./"));
    object.push(path.file_name().unwrap_or_default());
    let output = Command::new("git").current_dir(folder_of(path)).args(["cat-file", "--filters"]).arg(object).output();
    let output = output.map_err(|error| FileError::new(path, format!("git could not be run: {error}")))?;
    output.status.success().then(|| Ok(map_from_bytes(path, &output.stdout)?.map)).transpose()
}
