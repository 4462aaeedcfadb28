//! The maps that the document has been. Maps share what they do not change, so a step costs only its change.

use hammerite_core::Map;

use crate::Selection;

struct Step {
    label: String,
    map: Map,
    /// What was selected just before and just after the edit that made this step.
    selections: [Selection; 2],
}

/// A list of maps, and a place in it. The first is the map as it was opened.
pub struct History {
    steps: Vec<Step>,
    position: usize,
    saved: Option<Map>,
    /// Whether the latest step still takes in adjustments that have its label.
    is_open: bool,
}

impl History {
    pub(crate) fn new(map: Map) -> Self {
        let first = Step { label: "Open".into(), map: map.clone(), selections: Default::default() };
        Self { steps: vec![first], position: 0, saved: Some(map), is_open: false }
    }

    /// The map at the present step.
    pub fn map(&self) -> &Map {
        &self.steps[self.position].map
    }

    /// How many steps there are, those that can be redone and the first included.
    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    /// The index of the present step.
    pub fn position(&self) -> usize {
        self.position
    }

    /// What the step at `index` did.
    pub fn label(&self, index: usize) -> &str {
        self.steps.get(index).map_or("", |step| &step.label)
    }

    /// Whether the step at `index` is what is on disk.
    pub fn is_saved(&self, index: usize) -> bool {
        self.steps.get(index).zip(self.saved.as_ref()).is_some_and(|(step, saved)| step.map.is_same(saved))
    }

    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        self.position > 0
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        self.position + 1 < self.steps.len()
    }

    pub(crate) fn push(&mut self, label: &str, map: Map, selection: &Selection, is_adjustment: bool) {
        if is_adjustment && self.is_open && self.label(self.position) == label {
            self.steps[self.position].map = map;
            return;
        }
        self.steps.truncate(self.position + 1);
        self.steps.push(Step { label: label.into(), map, selections: [selection.clone(), selection.clone()] });
        self.position += 1;
        self.is_open = is_adjustment;
    }

    pub(crate) fn close(&mut self) {
        self.is_open = false;
    }

    pub(crate) fn note_selection(&mut self, selection: &Selection) {
        self.steps[self.position].selections[1] = selection.clone();
    }

    /// Moves to the step at `index`, if that is another one, and gives what was selected on that side of the edit.
    pub(crate) fn go_to(&mut self, index: usize) -> Option<Selection> {
        let selection = match index.cmp(&self.position) {
            std::cmp::Ordering::Less => self.steps[index + 1].selections[0].clone(),
            std::cmp::Ordering::Greater => self.steps.get(index)?.selections[1].clone(),
            std::cmp::Ordering::Equal => return None,
        };
        (self.position, self.is_open) = (index, false);
        Some(selection)
    }

    pub(crate) fn set_saved(&mut self, saved: Option<Map>) {
        (self.saved, self.is_open) = (saved, false);
    }
}
