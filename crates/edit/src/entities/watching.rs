//! Reads definitions and models again when their files change.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use hammerite_formats::folder_of;
use notify::{RecursiveMode, Watcher};
use rustc_hash::FxHashSet;

use super::catalogue::Catalogue;
use super::models::Models;
use crate::Editor;
use crate::texturing::shelves::real_path;

/// How long another program is given to finish writing.
const SETTLING: Duration = Duration::from_millis(200);

#[derive(Default)]
struct Watched {
    paths: FxHashSet<PathBuf>,
    changed_at: Option<Instant>,
}

#[derive(Default)]
struct Watch {
    watcher: Option<notify::RecommendedWatcher>,
    watched: Arc<Mutex<Watched>>,
}

fn lock(watched: &Mutex<Watched>) -> MutexGuard<'_, Watched> {
    watched.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn update(editor: &mut Editor) {
    let watched = editor.state_mut::<Watch>().watched.clone();
    if lock(&watched).changed_at.take_if(|at| at.elapsed() >= SETTLING).is_some() {
        editor.reload_entities();
    } else if lock(&watched).changed_at.is_some() {
        editor.tick_within(SETTLING);
    }
}

impl Editor {
    /// Reads the definitions and the models again.
    pub fn reload_entities(&mut self) {
        self.state_mut::<Catalogue>().forget();
        self.state_mut::<Models>().forget();
    }

    /// If the system will not watch them, changes are seen when they are reloaded from the menu.
    pub(super) fn watch_for_entities(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        if !self.has_window() {
            return;
        }
        let (waker, watch) = (self.waker(), self.state_mut::<Watch>());
        let watched = watch.watched.clone();
        let notice = move |event: notify::Result<notify::Event>| {
            let (mut watched, changes) = (lock(&watched), event.iter().filter(|it| !it.kind.is_access()));
            if changes
                .flat_map(|it| &it.paths)
                .flat_map(|it| it.ancestors().take(2))
                .any(|it| watched.paths.contains(it))
            {
                watched.changed_at = Some(Instant::now());
                waker();
            }
        };
        watch.watcher = watch.watcher.take().or_else(|| notify::recommended_watcher(notice).ok());
        let Some(watcher) = &mut watch.watcher else { return };
        for path in paths.into_iter().filter_map(|path| real_path(&path)) {
            for folder in [folder_of(&path), &path].into_iter().filter(|it| it.is_dir()) {
                _ = watcher.watch(folder, RecursiveMode::NonRecursive);
            }
            lock(&watch.watched).paths.insert(path);
        }
    }
}
