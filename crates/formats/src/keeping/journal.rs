//! The recovery journal: a map's unsaved state, kept on disk by a thread of its own.
//!
//! A journal is a run of entries, each a length, a checksum and some RON. The first holds the whole map, so that it
//! stands without the map's file, and each later one holds what changed. Its editor keeps it locked, which is how
//! another editor tells it from one that a crash left behind.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread::JoinHandle;
use std::time::{Duration, SystemTime};

use hammerite_core::Map;
use xxhash_rust::xxh3::xxh3_64;

use super::entry;
use crate::FileError;
use crate::disk::{UNFINISHED, sweep};

const ENDING: &str = "journal";
/// A journal starts afresh once its changes outweigh its map by this many bytes.
const SLACK_BYTES: usize = 1 << 20;
/// How long the thread lets edits gather after a write. It bounds the syncs a second, and the loss.
const PAUSE: Duration = Duration::from_millis(50);
/// How soon a write that failed is tried again.
const RETRY: Duration = Duration::from_secs(1);

/// What an editor that did not close left behind.
pub(super) struct Orphan {
    pub map: Map,
    /// The digest of the map's file as that editor knew it.
    pub base: Option<u64>,
    file: Locked,
}

struct Locked {
    file: File,
    path: PathBuf,
}

impl Locked {
    fn delete(self) {
        let _ = fs::remove_file(&self.path);
    }
}

impl Orphan {
    /// The latest in `folder` that differs from `saved`. Those that do not are deleted.
    pub fn find(folder: &Path, saved: &Map) -> Option<Self> {
        let paths = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
        let mut paths: Vec<_> = paths.filter(|path| path.extension().is_some_and(|ending| ending == ENDING)).collect();
        paths.sort_by_cached_key(|path| {
            fs::metadata(path).and_then(|data| data.modified()).unwrap_or(SystemTime::UNIX_EPOCH)
        });
        for orphan in paths.into_iter().rev().filter_map(Self::read) {
            if orphan.map != *saved {
                return Some(orphan);
            }
            orphan.file.delete();
        }
        None
    }

    fn read(path: PathBuf) -> Option<Self> {
        let mut file = File::options().read(true).write(true).open(&path).ok()?;
        // Its editor may have deleted it between our opening and locking it.
        file.try_lock().ok().filter(|()| path.exists())?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).ok()?;
        let (map, base) = replay(&bytes)?;
        Some(Self { map, base, file: Locked { file, path } })
    }
}

/// The map after every whole entry, and its base.
fn replay(mut bytes: &[u8]) -> Option<(Map, Option<u64>)> {
    let mut entries = std::iter::from_fn(|| {
        let (length, rest) = bytes.split_first_chunk()?;
        let (checksum, rest) = rest.split_first_chunk()?;
        let text;
        (text, bytes) = rest.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)?;
        str::from_utf8(text).ok().filter(|_| xxh3_64(text) == u64::from_le_bytes(*checksum))
    });
    let mut map = Map::default();
    let base = entry::apply(entries.next()?, &mut map).ok()?;
    entries.map_while(|text| entry::apply(text, &mut map).ok()).for_each(drop);
    Some((map, base))
}

fn append(file: &mut File, text: &str) -> io::Result<usize> {
    file.write_all([text.len() as u64, xxh3_64(text.as_bytes())].map(u64::to_le_bytes).as_flattened())?;
    file.write_all(text.as_bytes())?;
    file.sync_data().map(|()| text.len())
}

enum Message {
    Record(Map),
    /// The map is safe in its file, so there is nothing to recover.
    Saved {
        map: Map,
        base: Option<u64>,
        folder: PathBuf,
    },
    /// The user gave up whatever is unsaved.
    Discard,
}

/// The editor's end. Dropping it writes what is pending and leaves the journal for the next editor.
pub(super) struct Journal {
    thread: Option<(mpsc::Sender<Message>, JoinHandle<()>)>,
    failure: Arc<Mutex<Option<FileError>>>,
}

impl Journal {
    /// `saved` is what opening the map again would give. `orphan` is taken over.
    pub fn start(folder: PathBuf, saved: Map, base: Option<u64>, orphan: Option<Orphan>) -> Self {
        let (sender, receiver) = mpsc::channel();
        let failure = Arc::default();
        let scribe = Scribe {
            folder,
            saved,
            base,
            file: orphan.map(|orphan| orphan.file),
            written: None,
            failure: Arc::clone(&failure),
        };
        Self { thread: Some((sender, std::thread::spawn(move || scribe.run(&receiver)))), failure }
    }

    pub fn record(&self, map: &Map) {
        self.send(Message::Record(map.clone()));
    }

    pub fn saved(&self, map: &Map, base: Option<u64>, folder: PathBuf) {
        self.send(Message::Saved { map: map.clone(), base, folder });
    }

    /// Deletes the journal, and returns when it is gone.
    pub fn close(&mut self) {
        self.send(Message::Discard);
        self.stop();
    }

    pub fn failure(&self) -> Option<FileError> {
        self.failure.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn send(&self, message: Message) {
        if let Some((sender, _)) = &self.thread {
            let _ = sender.send(message);
        }
    }

    fn stop(&mut self) {
        if let Some((sender, thread)) = self.thread.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        self.stop();
    }
}

/// The thread's end.
struct Scribe {
    folder: PathBuf,
    saved: Map,
    base: Option<u64>,
    file: Option<Locked>,
    /// What `file` replays to, and how many more bytes it may take. `None` if it cannot be added to.
    written: Option<(Map, usize)>,
    failure: Arc<Mutex<Option<FileError>>>,
}

impl Scribe {
    fn run(mut self, messages: &mpsc::Receiver<Message>) {
        let mut pending = None;
        loop {
            let first = match pending {
                Some(_) => messages.recv_timeout(RETRY),
                None => messages.recv().map_err(Into::into),
            };
            let is_last = matches!(first, Err(mpsc::RecvTimeoutError::Disconnected));
            for message in first.into_iter().chain(messages.try_iter()) {
                pending = self.hear(message);
            }
            let failure = pending.as_ref().and_then(|map| self.write(map).err());
            pending = pending.filter(|_| failure.is_some());
            *self.failure.lock().unwrap_or_else(PoisonError::into_inner) =
                failure.map(|error| FileError::new(&self.folder, error));
            if is_last {
                return;
            }
            std::thread::sleep(PAUSE);
        }
    }

    /// Returns the map that is still to be written.
    fn hear(&mut self, message: Message) -> Option<Map> {
        match message {
            Message::Record(map) if map != self.saved => return Some(map),
            Message::Saved { map, base, folder } => (self.saved, self.base, self.folder) = (map, base, folder),
            Message::Record(_) | Message::Discard => {}
        }
        self.written = None;
        self.file.take().into_iter().for_each(Locked::delete);
        None
    }

    fn write(&mut self, map: &Map) -> io::Result<()> {
        let room = match (&mut self.file, self.written.take()) {
            (Some(locked), Some((old, room @ 1..))) => {
                room.saturating_sub(append(&mut locked.file, &entry::changes(&old, map))?)
            }
            _ => self.start_afresh(map)? + SLACK_BYTES,
        };
        self.written = Some((map.clone(), room));
        Ok(())
    }

    /// The old journal goes only when the new one is whole. Returns the new one's size.
    fn start_afresh(&mut self, map: &Map) -> io::Result<usize> {
        fs::create_dir_all(&self.folder)?;
        sweep(&self.folder);
        let mut new = tempfile::Builder::new().prefix(UNFINISHED).rand_bytes(12).tempfile_in(&self.folder)?;
        new.as_file().lock()?;
        let size = append(new.as_file_mut(), &entry::whole(map, self.base))?;
        let unique = new.path().file_name().unwrap_or_default().to_string_lossy().replace(UNFINISHED, "");
        let path = self.folder.join(unique).with_extension(ENDING);
        let file = new.persist_noclobber(&path)?;
        self.file.replace(Locked { file, path }).into_iter().for_each(Locked::delete);
        Ok(size)
    }
}
