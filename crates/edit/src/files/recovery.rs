//! Work that comes back: from the journal after a crash, from a file that something else changed, and from backups.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use hammerite_formats::{Loaded, Merged, Recovered, SaveError, finish_merge, merge, read_map, save_map};

use crate::{Editor, Question};

const RECOVERED: &str = "Unsaved edits were recovered.";
const CHANGED: &str = "The map has changed on disk.";
const BOTH_CHANGED: &str = "Both versions changed the same things.";
const UNPROTECTED: &str = "Edits are not being kept for recovery.";
/// The file is looked at no more often than this, and only when a frame is drawn anyway.
const GLANCE: Duration = Duration::from_millis(500);

#[derive(Default)]
struct Watch {
    last_glance: Option<Instant>,
    /// The version on disk that the designer was last told of.
    told_of: Option<u64>,
    is_unprotected: bool,
}

pub(crate) fn update(editor: &mut Editor) {
    let watch = editor.state_mut::<Watch>();
    if watch.last_glance.is_none_or(|last| last.elapsed() >= GLANCE) {
        watch.last_glance = Some(Instant::now());
        editor.look_at_disk();
    }
}

impl Editor {
    /// Tells the designer if the map's file was changed by something else, or if the journal cannot be written.
    pub fn look_at_disk(&mut self) {
        let version = self.file.changed_version();
        if std::mem::replace(&mut self.state_mut::<Watch>().told_of, version) != version {
            match version {
                Some(_) => self.offer_disk_version(),
                None => self.withdraw(CHANGED),
            }
        }
        let failure = self.file.journal_failure();
        if std::mem::replace(&mut self.state_mut::<Watch>().is_unprotected, failure.is_some()) != failure.is_some() {
            match failure {
                Some(why) => self.offer(Question::new(UNPROTECTED, format!("{why}. Save often."))),
                None => self.withdraw(UNPROTECTED),
            }
        }
    }

    fn offer_disk_version(&mut self) {
        // Merging is on offer also with no edits yet, since some may be made while the banner is up.
        let banner = Question::new(CHANGED, format!("Something else wrote {}.", self.map_name()))
            .answer("Merge with my edits", Editor::merge_with_disk);
        self.offer(
            banner
                .answer("Load it", Editor::load_from_disk)
                .answer("Keep mine", |editor| editor.document.mark_unsaved()),
        );
    }

    pub(super) fn offer_recovered(&mut self, recovered: &Recovered) {
        if !recovered.disk_changed {
            let banner = Question::new(RECOVERED, "The editor did not close last time.");
            return self.offer(banner.answer("Discard them", Editor::discard_recovered));
        }
        self.state_mut::<Watch>().told_of = self.file.changed_version();
        let text =
            format!("{} has changed on disk since they were made. You are looking at your version.", self.map_name());
        let banner = Question::new(RECOVERED, text).answer("Save mine as…", |editor| editor.save_as_then(|_| {}));
        self.offer(banner.answer("Keep mine", |_| {}).answer("Use the file's version", Editor::discard_recovered));
    }

    /// It is a step of the history, so Undo brings the edits back.
    fn discard_recovered(&mut self) {
        if self.file.changed_on_disk() {
            return self.load_from_disk();
        }
        self.cancel_gesture();
        self.replace_map("Discard recovered edits", self.file.saved().clone());
        self.document.mark_saved();
    }

    /// The banners that a save answers.
    pub(super) fn withdraw_recovery_banners(&mut self) {
        [RECOVERED, CHANGED].into_iter().for_each(|title| self.withdraw(title));
    }

    /// Makes the file's version the next step of the history.
    pub fn load_from_disk(&mut self) {
        self.cancel_gesture();
        match self.file.reload() {
            Ok(Loaded { map, notes }) => {
                self.replace_map("Load from disk", map);
                self.document.mark_saved();
                self.withdraw_recovery_banners();
                notes.into_iter().for_each(|note| self.notify(note));
            }
            Err(error) => {
                self.state_mut::<Watch>().told_of = None;
                match error {
                    SaveError::File(error) if error.is_unfinished_merge() => self.offer_to_finish_merge(error.path),
                    _ => self.ask(Question::new("The file could not be read", error.to_string())),
                }
            }
        }
    }

    fn merge_with_disk(&mut self) {
        let (base, mine) = (self.file.saved().clone(), self.map().clone());
        self.load_from_disk();
        if self.file.changed_on_disk() {
            return;
        }
        let Merged { map, conflicts } = merge(&base, &mine, self.map());
        self.replace_map("Merge my edits", map);
        if !conflicts.is_empty() {
            let text = format!("Your version of these was kept, and Undo shows the file's: {}.", conflicts.join(", "));
            self.offer(Question::new(BOTH_CHANGED, text));
        }
    }

    /// Offers to write over the conflict markers in the map at `path` with a merge of git's two versions.
    pub(super) fn offer_to_finish_merge(&mut self, path: PathBuf) {
        let text = format!("{} has git's conflict markers in it. Both sides' changes can be kept.", path.display());
        self.ask(Question::new("Finish the merge?", text).answer("Merge and open", move |editor| {
            match finish_merge(&path).and_then(|merged| save_map(&path, &merged.map).map(|()| merged.conflicts)) {
                Ok(conflicts) if conflicts.is_empty() => editor.open_after_asking(path),
                Ok(conflicts) => {
                    let text = format!("Your side's version of these was kept: {}.", conflicts.join(", "));
                    editor.ask(Question::new(BOTH_CHANGED, text).answer("Open", |it| it.open_after_asking(path)));
                }
                Err(error) => editor.ask(Question::new("The merge could not be finished", error.to_string())),
            }
        }));
    }

    /// Makes a backup the next step of the history. Nothing is saved until the designer does so.
    pub fn restore_backup(&mut self, backup: &Path) {
        match read_map(backup) {
            Ok(loaded) if self.replace_map("Restore backup", loaded.map.clone()) => {
                self.notify("Restored. Undo takes it back.")
            }
            Ok(_) => self.notify("That backup is the same as the open map."),
            Err(error) => self.refuse(error),
        }
    }
}
