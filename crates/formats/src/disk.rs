//! Reading within a limit, and saving so that no failure can cost the old file.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::FileError;

/// How the name of a file that is still being written begins.
pub(crate) const UNFINISHED: &str = ".hammerite-saving-";
/// An unfinished file that nothing has written to for this long was left by a process that died.
const ABANDONED_AFTER: Duration = Duration::from_mins(10);

/// Reads all of `path`, unless it holds more than `limit` bytes.
pub fn read_limited(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let failed = |error| FileError::new(path, format!("cannot be read: {error}"));
    let too_large = || FileError::new(path, format!("is larger than the limit of {} MiB", limit >> 20));
    let file = File::open(path).map_err(failed)?;
    let size = file.metadata().map_err(failed)?.len();
    if size > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(size as usize + 1);
    // A pipe has no size to ask for.
    file.take(limit + 1).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// The same for a file that another file names. A pipe or a device, which might never end, is refused.
pub(crate) fn read_named(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    match fs::metadata(path) {
        Ok(found) if !found.is_file() => Err(FileError::new(path, "is not an ordinary file")),
        _ => read_limited(path, limit),
    }
}

/// Replaces `path` with `bytes`, or fails and leaves it as it was.
///
/// Missing folders are made, a symbolic link is followed, and an existing file keeps its permissions.
pub fn save_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    save_together(&[(path.to_owned(), bytes)])
}

/// Saves files that belong together. None is replaced until all are safely on the disk.
pub(crate) fn save_together(files: &[(PathBuf, impl AsRef<[u8]>)]) -> Result<(), FileError> {
    let failed = |path: &Path, error: io::Error| FileError::new(path, format!("cannot be saved: {error}"));
    let stage = |(path, bytes): &(PathBuf, _)| Staged::new(path, AsRef::as_ref(bytes)).map_err(|e| failed(path, e));
    files.last().into_iter().for_each(|(path, _)| sweep(folder_of(path)));
    let staged = files.iter().map(stage).collect::<Result<Vec<_>, _>>()?;
    staged.into_iter().zip(files).try_for_each(|(staged, (path, _))| staged.commit().map_err(|e| failed(path, e)))
}

/// Removes the unfinished files that a kill or a power cut left in `folder`.
pub(crate) fn sweep(folder: &Path) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(UNFINISHED.as_bytes())) {
        let written = entry.metadata().and_then(|data| data.modified());
        if written.is_ok_and(|written| written.elapsed().is_ok_and(|age| age > ABANDONED_AFTER)) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// A whole new version of a file, beside the old one. Dropping it removes it.
struct Staged {
    file: tempfile::NamedTempFile<File>,
    target: PathBuf,
}

impl Staged {
    fn new(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let target = follow_links(path)?;
        let old = fs::metadata(&target).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::other("it is read-only"));
        }
        fs::create_dir_all(folder_of(&target))?;
        // Made like any new file: the builder's own way would leave it private to its owner.
        let mut file =
            tempfile::Builder::new().prefix(UNFINISHED).make_in(folder_of(&target), |at| File::create_new(at))?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_all()?;
        Ok(Self { file, target })
    }

    fn commit(self) -> io::Result<()> {
        self.file.persist(&self.target)?;
        // Makes the new name durable. Windows cannot open a folder, and has no need to.
        let _ = File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// The file that `path` stands for, which need not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..40 {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = folder_of(&path).join(target);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The ending of `path` in lower case, without the dot.
pub fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
