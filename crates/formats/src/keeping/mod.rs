//! Keeps a designer's work: the open map's file, its recovery journal and its backups.

mod backups;
mod entry;
mod journal;
mod strokes;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use hammerite_core::{Map, Observer};
use xxhash_rust::xxh3::xxh3_64;

use journal::{Journal, Orphan};

use crate::import::{self, Summary};
use crate::native::map_from_bytes;
use crate::{FileError, Folders, Loaded, folder_of, limits, map_to_text, read_limited, save_atomically};

/// A map that was opened for editing.
pub struct Opened {
    /// Where it lives.
    pub file: MapFile,
    /// What the file holds.
    pub map: Map,
    /// What had to be put right in it.
    pub notes: Vec<String>,
    /// The unsaved work of an editor that did not close. It is what should be shown.
    pub recovered: Option<Recovered>,
    /// What the import has to tell, if the file was another editor's.
    pub import: Option<Summary>,
}

/// Unsaved work that came back from a journal.
#[derive(Clone, Debug)]
pub struct Recovered {
    /// The map after the last edit.
    pub map: Map,
    /// Whether the file has changed since the work began. Saving is then refused until the user has chosen.
    pub disk_changed: bool,
}

/// Why a map was not saved. Its edits are still in memory and in the journal.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    /// It is untitled or imported, so a name must be chosen.
    #[error("the map has no file yet")]
    NoPath,
    /// Saving would overwrite somebody else's changes. [`MapFile::save_as`] does so.
    #[error("the map's file was changed by something else")]
    ChangedOnDisk,
    /// The disk refused.
    #[error(transparent)]
    File(#[from] FileError),
}

/// Where an open map lives. Dropping it without [`Self::close`] leaves unsaved work to be recovered.
pub struct MapFile {
    source: Option<PathBuf>,
    folders: Folders,
    /// The digest of the file as it was last read or written, if there was one.
    known: Option<u64>,
    saved: Map,
    /// The file's digest when it last had this size and time.
    glimpse: Mutex<Option<((u64, SystemTime), u64)>>,
    journal: Journal,
}

impl MapFile {
    /// Reads a map, or imports a `.map` or `.vmf`. A map that does not exist yet is a new, empty one.
    pub fn open(path: &Path, folders: &Folders, observer: &impl Observer) -> Result<Opened, FileError> {
        Self::open_with_textures(path, &[], folders, observer)
    }

    /// As [`Self::open`], with the folders in which an import may need to find the sizes of textures.
    pub fn open_with_textures(
        path: &Path,
        textures: &[PathBuf],
        folders: &Folders,
        observer: &impl Observer,
    ) -> Result<Opened, FileError> {
        let is_new = !import::is_foreign(path) && path.try_exists().is_ok_and(|exists| !exists);
        if is_new {
            return Ok(Self::begin(Some(path), None, Map::default(), folders));
        }
        let bytes = read_limited(path, limits::FILE_BYTES)?;
        let begin = |map| Self::begin(Some(path), Some(xxh3_64(&bytes)), map, folders);
        if import::is_foreign(path) {
            let imported = import::import_bytes(path, &bytes, textures, observer)?;
            return Ok(Opened { import: Some(imported.summary), ..begin(imported.map) });
        }
        observer.stage("reading");
        let Loaded { map, notes } = map_from_bytes(path, &bytes)?;
        Ok(Opened { notes, ..begin(map) })
    }

    /// Begins on `map` with no file. Untitled work that was never closed comes back.
    pub fn untitled(map: Map, folders: &Folders) -> Opened {
        Self::begin(None, None, map, folders)
    }

    fn begin(source: Option<&Path>, digest: Option<u64>, map: Map, folders: &Folders) -> Opened {
        let folder = folder_for("journals", source, folders);
        let orphan = Orphan::find(&folder, &map);
        let known = orphan.as_ref().map_or(digest, |orphan| orphan.base);
        let recovered = orphan
            .as_ref()
            .map(|orphan| Recovered { map: orphan.map.clone(), disk_changed: digest.is_some() && known != digest });
        let journal = Journal::start(folder, map.clone(), known, orphan);
        let file = Self {
            source: source.map(Path::to_owned),
            folders: folders.clone(),
            known,
            saved: map.clone(),
            glimpse: Mutex::default(),
            journal,
        };
        Opened { file, map, notes: Vec::new(), recovered, import: None }
    }

    /// Where [`Self::save`] writes. An imported file is never that place.
    pub fn path(&self) -> Option<&Path> {
        self.source().filter(|source| !import::is_foreign(source))
    }

    /// The file that the map was read or imported from.
    pub fn source(&self) -> Option<&Path> {
        self.source.as_deref()
    }

    /// The name to offer in a dialog for saving.
    pub fn suggested_path(&self) -> PathBuf {
        self.path().map_or_else(|| self.source().unwrap_or(Path::new("untitled")).with_extension("ron"), Path::to_owned)
    }

    /// Notes the map after an edit, an undo or a redo. It returns at once, and the journal follows within a second.
    pub fn record(&self, map: &Map) {
        self.journal.record(map);
    }

    /// Why edits are not reaching the journal just now, if they are not.
    pub fn journal_failure(&self) -> Option<FileError> {
        self.journal.failure()
    }

    /// Saves `map`, unless something else has changed its file.
    pub fn save(&mut self, map: &Map) -> Result<(), SaveError> {
        let path = self.path().ok_or(SaveError::NoPath)?.to_owned();
        let old = old_contents(&path)?;
        if old.as_ref().is_some_and(|old| Some(xxh3_64(old)) != self.known) {
            return Err(SaveError::ChangedOnDisk);
        }
        Ok(self.write(&path, map, old)?)
    }

    /// Saves `map` at `path`, whatever is there, and lives there from now on. What was there becomes a backup.
    pub fn save_as(&mut self, path: &Path, map: &Map) -> Result<(), FileError> {
        crate::native::check_map_path(path)?;
        self.write(path, map, old_contents(path)?)
    }

    fn write(&mut self, path: &Path, map: &Map, old: Option<Vec<u8>>) -> Result<(), FileError> {
        let text = map_to_text(map);
        if let Some(old) = old.filter(|old| old != text.as_bytes()) {
            // A backup that cannot be made is no reason to leave the work unsaved.
            let _ = backups::keep(&folder_for("backups", Some(path), &self.folders), &old);
        }
        save_atomically(path, text.as_bytes())?;
        self.settle(path, text.as_bytes(), map);
        Ok(())
    }

    /// Reads the file again, and takes it as the saved state. Record the map that is shown afterwards.
    pub fn reload(&mut self) -> Result<Loaded, SaveError> {
        let path = self.path().ok_or(SaveError::NoPath)?.to_owned();
        let bytes = read_limited(&path, limits::FILE_BYTES)?;
        let loaded = map_from_bytes(&path, &bytes)?;
        self.settle(&path, &bytes, &loaded.map);
        Ok(loaded)
    }

    /// The file at `path` is now `bytes`, which hold `map`.
    fn settle(&mut self, path: &Path, bytes: &[u8], map: &Map) {
        (self.source, self.known, self.glimpse) = (Some(path.to_owned()), Some(xxh3_64(bytes)), Mutex::default());
        self.saved = map.clone();
        self.journal.saved(map, self.known, folder_for("journals", Some(path), &self.folders));
    }

    /// Whether something else has written the file. It is read only when its size or time differs, so ask often.
    pub fn changed_on_disk(&self) -> bool {
        self.changed_version().is_some()
    }

    /// If something else has written the file, a number that tells that version from the next.
    pub fn changed_version(&self) -> Option<u64> {
        self.digest_on_disk().filter(|&digest| Some(digest) != self.known)
    }

    /// The map as it was opened or last saved.
    pub fn saved(&self) -> &Map {
        &self.saved
    }

    fn digest_on_disk(&self) -> Option<u64> {
        let data = fs::metadata(self.path()?).ok()?;
        let look = (data.len(), data.modified().ok()?);
        let mut glimpse = self.glimpse.lock().unwrap_or_else(PoisonError::into_inner);
        if glimpse.is_none_or(|(seen, _)| seen != look) {
            *glimpse = Some((look, xxh3_64(&read_limited(self.path()?, limits::FILE_BYTES).ok()?)));
        }
        glimpse.map(|(_, digest)| digest)
    }

    /// The versions of this map that saving replaced, the newest first.
    pub fn backups(&self) -> Vec<PathBuf> {
        let folder = folder_for("backups", self.path(), &self.folders);
        backups::list(&folder).into_iter().rev().map(|(_, path)| path).collect()
    }

    /// The user is done with the map, and has saved it or chosen not to. Nothing will be recovered.
    pub fn close(&mut self) {
        self.journal.close();
    }
}

fn old_contents(path: &Path) -> Result<Option<Vec<u8>>, FileError> {
    path.is_file().then(|| read_limited(path, limits::FILE_BYTES)).transpose()
}

/// The folder of one map's journals or backups. It is the same by whatever path the map is reached.
fn folder_for(kind: &str, map: Option<&Path>, folders: &Folders) -> PathBuf {
    let Some(map) = map else { return folders.state.join(kind).join("untitled") };
    let by_folder = |_| folder_of(map).canonicalize().map(|folder| folder.join(map.file_name().unwrap_or_default()));
    let whole =
        map.canonicalize().or_else(by_folder).or_else(|_| std::path::absolute(map)).unwrap_or_else(|_| map.to_owned());
    let name: String = whole.file_stem().unwrap_or_default().to_string_lossy().chars().take(40).collect();
    folders.state.join(kind).join(format!("{name}-{:016x}", xxh3_64(whole.as_os_str().as_encoded_bytes())))
}
