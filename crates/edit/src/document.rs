//! The open map, with its history, its selection, and the world compiled from it.

use std::time::Duration;

use hammerite_core::{Edit, EditError, Map, World};

use crate::compiler::Compiler;
use crate::jobs::Waker;
use crate::{History, Selection};

/// A map being edited.
///
/// A gesture in progress is a *preview*: it is compiled and shown, but is no part of the map or its history until it
/// is committed. Every preview starts again from the map, so the frames of a drag add no error.
pub struct Document {
    history: History,
    preview: Option<Map>,
    selection: Selection,
    compiler: Compiler,
    /// The latest world that was compiled from the map and not from a preview.
    world: World,
    revision: u64,
}

impl Document {
    /// Compiles `map`, and begins its history.
    pub fn new(map: Map) -> Self {
        let compiler = Compiler::new(&map);
        let (history, world) = (History::new(map), compiler.world.clone());
        Self { history, preview: None, selection: Selection::default(), compiler, world, revision: 0 }
    }

    /// The map, without any preview.
    pub fn map(&self) -> &Map {
        self.history.map()
    }

    /// The compiled map, without any preview. It is out of date while a long compile runs.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The map as the designer sees it now: the preview, if there is one.
    pub fn shown_map(&self) -> &Map {
        self.preview.as_ref().unwrap_or(self.history.map())
    }

    /// The world as the designer sees it now.
    pub fn shown_world(&self) -> &World {
        &self.compiler.world
    }

    /// The undo steps.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// What is selected. All of it is in the map.
    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    /// A number that changes whenever the map, the preview, the world or the selection does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether the map differs from the one last saved.
    pub fn is_modified(&self) -> bool {
        !self.history.is_saved(self.history.position())
    }

    /// Notes that the map is what is on disk.
    pub fn mark_saved(&mut self) {
        self.history.set_saved(Some(self.map().clone()));
    }

    /// Notes that no step of the history is what is on disk.
    pub fn mark_unsaved(&mut self) {
        self.history.set_saved(None);
    }

    /// How long the last compile took, or `None` while one is running.
    pub fn compile_time(&self) -> Option<Duration> {
        (!self.compiler.is_running()).then_some(self.compiler.time)
    }

    /// The map as `edit` would leave it, with the planes that it made welded to their neighbours'.
    pub fn edited(&self, edit: &Edit) -> Result<Map, EditError> {
        let map = self.map().apply(edit)?;
        // While a long compile runs, the world does not know who the neighbours are.
        Ok(if self.world.map().is_same(self.map()) { self.world.weld(&map) } else { map })
    }

    /// Makes an edit as one undo step, also if it changes nothing, and compiles it.
    pub fn apply(&mut self, edit: &Edit) -> Result<(), EditError> {
        self.push("Edit", self.edited(edit)?, false);
        Ok(())
    }

    /// Makes `map` the next step. Adjustments with one label merge until [`Document::finish_adjusting`].
    pub fn push(&mut self, label: &str, map: Map, is_adjustment: bool) {
        let before = self.map().clone();
        self.history.push(label, map, &self.selection, is_adjustment);
        self.selection.forget_what_went(&before, self.history.map());
        self.history.note_selection(&self.selection);
        self.show(None);
    }

    /// Makes the next adjustment a step of its own.
    pub fn finish_adjusting(&mut self) {
        self.history.close();
    }

    /// Steps back. Says whether there was a step to undo.
    pub fn undo(&mut self) -> bool {
        self.history.position().checked_sub(1).is_some_and(|index| self.go_to(index))
    }

    /// Steps forward again. Says whether there was a step to redo.
    pub fn redo(&mut self) -> bool {
        self.go_to(self.history.position() + 1)
    }

    /// Goes to any step of the history, and selects what was selected then. Says whether that was another step.
    pub fn go_to(&mut self, index: usize) -> bool {
        let Some(selection) = self.history.go_to(index) else { return false };
        self.selection = selection;
        self.show(None);
        true
    }

    /// Shows `preview` in place of the map, or with `None` the map again.
    pub fn show(&mut self, preview: Option<Map>) {
        self.preview = preview;
        self.revision += 1;
        self.follow();
    }

    /// The preview, if there is one.
    pub fn preview(&self) -> Option<&Map> {
        self.preview.as_ref()
    }

    pub(crate) fn select(&mut self, selection: Selection) {
        self.selection = selection;
        self.history.close();
        self.revision += 1;
    }

    /// Makes the selection the one that redoing the present step brings back.
    pub(crate) fn note_selection(&mut self) {
        self.history.note_selection(&self.selection);
    }

    /// From now on, a frame waits only briefly for a compile. `waker` is called when a longer one ends.
    pub(crate) fn compile_in_background(&mut self, waker: Waker) {
        self.compiler.move_to_background(waker);
    }

    /// Takes in a background compile that has ended. Says whether the compiler failed since this was last asked.
    pub(crate) fn poll(&mut self) -> bool {
        if self.compiler.wait(Duration::ZERO) {
            self.revision += 1;
            self.follow();
        }
        std::mem::take(&mut self.compiler.has_failed)
    }

    /// Waits until the world is that of the map, or of the preview if there is one.
    pub fn finish_compiling(&mut self) {
        while self.compiler.wait(Duration::MAX) {
            self.revision += 1;
            self.follow();
        }
    }

    fn follow(&mut self) {
        let map = self.history.map();
        if self.preview.is_none() {
            self.compiler.abandon_preview(map);
        }
        if self.compiler.map.is_same(map) {
            self.world = self.compiler.world.clone();
        } else if self.preview.is_none() && !self.compiler.is_running() && self.world.map().is_same(map) {
            // A cancelled gesture needs no compile: the world from before it is still here.
            self.compiler.restore(&self.world);
        }
        self.compiler.catch_up(self.preview.as_ref().unwrap_or(map), self.preview.is_some());
        if self.compiler.map.is_same(map) {
            self.world = self.compiler.world.clone();
        }
    }
}
