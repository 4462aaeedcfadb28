//! Typing a new name for something in a list.

use egui::{Key, Ui};

use super::{focus_and_select, text_box};

/// The name of a `T`, while it is being typed.
pub struct Renaming<T> {
    pub subject: T,
    text: String,
    has_begun: bool,
}

impl<T> Renaming<T> {
    pub fn new(subject: T, name: &str) -> Self {
        Self { subject, text: name.into(), has_begun: false }
    }

    /// Draws the box of the renaming in `slot`. Leaving the box empties the slot, and but for Escape gives the name.
    pub fn ui(slot: &mut Option<Self>, ui: &mut Ui) -> Option<(T, String)> {
        let Self { text, has_begun, .. } = slot.as_mut()?;
        let response = text_box(ui, text, "New name");
        if !std::mem::replace(has_begun, true) {
            focus_and_select(&response, text);
            return None;
        }
        let Self { subject, text, .. } = slot.take_if(|_| !response.has_focus())?;
        (!ui.input(|input| input.key_pressed(Key::Escape))).then(|| (subject, text.trim().into()))
    }
}
