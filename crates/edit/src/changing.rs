//! The ways to change the map: at once, as an adjustment, or as a preview that is then committed.

use hammerite_core::{Edit, EditError, Map};

use crate::{Editor, Selection, sentence};

impl Editor {
    /// Makes an edit as one undo step, or says why not. Returns whether the map changed.
    pub fn apply(&mut self, label: &str, edit: &Edit) -> bool {
        self.step(label, self.made_by(edit), false)
    }

    /// Like [`Editor::apply`], and selects whatever the edit added.
    pub fn add(&mut self, label: &str, edit: &Edit) -> bool {
        self.selecting_additions(|editor| editor.apply(label, edit))
    }

    /// Like [`Editor::apply`], for sliders and text fields: all calls in one drag or one stay in a field are one step.
    pub fn adjust(&mut self, label: &str, edit: &Edit) -> bool {
        self.step(label, self.made_by(edit), true)
    }

    /// Makes a whole map the next undo step.
    pub fn replace_map(&mut self, label: &str, map: Map) -> bool {
        self.step(label, Ok(map), false)
    }

    fn step(&mut self, label: &str, made: Result<Map, EditError>, is_adjustment: bool) -> bool {
        match made {
            Ok(map) if map != *self.map() => {
                (self.previewed, self.prompts.refusal) = (None, None);
                self.document.push(label, map, is_adjustment);
                self.file.record(self.document.map());
                return true;
            }
            Ok(_) => {}
            Err(error) => self.refuse(sentence(&error)),
        }
        self.revert();
        false
    }

    /// Shows what `edit` would do. If it cannot be done, the last good preview stays, and the designer is told why.
    pub fn preview(&mut self, edit: Result<Edit, EditError>) -> bool {
        let shown = edit.and_then(|edit| {
            if self.previewed.as_ref() != Some(&edit) {
                self.document.show(Some(self.made_by(&edit)?));
                self.previewed = Some(edit);
            }
            Ok(())
        });
        self.prompts.refusal = shown.as_ref().err().map(sentence);
        shown.is_ok()
    }

    /// The edit that is being previewed.
    pub fn previewed(&self) -> Option<&Edit> {
        self.previewed.as_ref()
    }

    /// Makes the preview one undo step, and selects whatever it added. Returns whether the map changed.
    pub fn commit(&mut self, label: &str) -> bool {
        if let Some(why) = self.prompts.refusal.take() {
            self.refuse(why);
        }
        let Some(map) = self.document.preview().cloned() else { return false };
        self.selecting_additions(|editor| editor.replace_map(label, map))
    }

    /// Drops the preview.
    pub fn revert(&mut self) {
        self.prompts.refusal = None;
        if self.previewed.take().is_some() {
            self.document.show(None);
        }
    }

    fn selecting_additions(&mut self, change: impl FnOnce(&mut Self) -> bool) -> bool {
        let before = self.map().clone();
        let changed = change(self);
        let added = self.additions_since(&before);
        if !added.is_empty() {
            // An id that was hidden, undone and given out again names a new object.
            self.visibility.set_hidden(added.iter().copied(), false);
            self.visibility.set_locked(added.iter().copied(), false);
            self.select(Selection::of(added));
            self.document.note_selection();
        }
        changed
    }

    /// Goes back or forward to a step of the history.
    pub fn go_to_step(&mut self, index: usize) {
        self.cancel_gesture();
        if self.document.go_to(index) {
            self.file.record(self.document.map());
        }
    }
}
