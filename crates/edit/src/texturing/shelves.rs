//! Keeps the library in step with the texture folders: which ones they are, and what is in them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use hammerite_formats::folder_of;
use hammerite_formats::textures::{find_shelves, folder_beside};
use notify::{RecursiveMode, Watcher};

use crate::Editor;

/// How long a paint program is given to finish writing.
const SETTLING: Duration = Duration::from_millis(150);

/// The map's file, and the other places to look in.
type Places = (Option<PathBuf>, Vec<PathBuf>);

#[derive(Default)]
struct Shelves {
    places: Option<Places>,
    watcher: Option<notify::RecommendedWatcher>,
    changed: Arc<AtomicBool>,
    is_scanning: bool,
}

pub(super) fn update(editor: &mut Editor) {
    let places = editor.texture_places();
    let shelves = editor.state_mut::<Shelves>();
    if shelves.places.as_ref() != Some(&places) {
        editor.reload_textures();
    } else if !shelves.is_scanning && shelves.changed.swap(false, Relaxed) {
        shelves.is_scanning = true;
        // A folder may have been made, or replaced by another. The scan comes after, so nothing is missed.
        editor.watch(&places);
        let scan = move |_: &_| {
            std::thread::sleep(SETTLING);
            (find_shelves(places.0.as_deref(), &places.1).0, places)
        };
        editor.spawn("", scan, |editor, (found, places)| {
            editor.state_mut::<Shelves>().is_scanning = false;
            if places == editor.texture_places() {
                editor.textures = editor.textures.with_shelves(found);
            }
        });
    }
}

impl Editor {
    /// Looks through the texture folders now, and from then on whenever they change.
    pub fn reload_textures(&mut self) {
        let places = self.texture_places();
        self.watch(&places);
        let (shelves, errors) = find_shelves(places.0.as_deref(), &places.1);
        self.textures = self.textures.with_shelves(shelves);
        errors.into_iter().for_each(|error| self.refuse(error));
        self.state_mut::<Shelves>().places = Some(places);
    }

    fn texture_places(&self) -> Places {
        (self.file.source().map(Path::to_owned), self.all_texture_paths())
    }

    /// If the system will not watch a folder, changes to it are seen when textures are reloaded from the menu.
    fn watch(&mut self, (map, paths): &Places) {
        let places = map.as_deref().map(folder_beside).into_iter().chain(paths.iter().cloned());
        let roots: Vec<PathBuf> = places.filter_map(|path| real_path(&path)).collect();
        let (changed, waker, ours) = (self.state_mut::<Shelves>().changed.clone(), self.waker(), roots.clone());
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let Ok(event) = event else { return };
            let is_ours = |path: &PathBuf| ours.iter().any(|root| path.starts_with(root));
            if event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(is_ours) {
                changed.store(true, Relaxed);
                waker();
            }
        });
        self.state_mut::<Shelves>().watcher = watcher.ok().map(|mut watcher| {
            // The folder round each place tells when that place is made or replaced.
            roots.iter().for_each(|root| drop(watcher.watch(folder_of(root), RecursiveMode::NonRecursive)));
            roots.iter().for_each(|root| drop(watcher.watch(root, RecursiveMode::Recursive)));
            watcher
        });
    }
}

/// `path` as the system reports it, though it may not exist yet.
pub(crate) fn real_path(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok().or_else(|| Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?)))
}
