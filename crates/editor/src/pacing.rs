//! Input that piled up during a slow frame is replayed in steps, as it would have come to a quick one.
//!
//! egui sums up each pass's events. A whole drag within one pass would be no drag, and the letters that follow
//! Ctrl+P would not reach the palette.

use egui::{Event, Key};

/// The passes that a dialog takes to be laid out and to get the keyboard.
const SETTLING: usize = 2;

/// The events of each pass. There is always at least one.
pub fn passes(events: Vec<Event>) -> Vec<Vec<Event>> {
    let mut passes = vec![Vec::new()];
    let mut has_acted = false;
    for event in events {
        let is_button = matches!(event, Event::PointerButton { .. });
        if std::mem::replace(&mut has_acted, is_button || is_command(&event)) {
            passes.extend(vec![Vec::new(); SETTLING + 1]);
        } else if is_button && passes.last().is_some_and(|pass| !pass.is_empty()) {
            passes.push(Vec::new());
        }
        passes.last_mut().expect("there is one from the start").push(event);
    }
    passes
}

/// Whether it is a key that may open or close something.
fn is_command(event: &Event) -> bool {
    let Event::Key { key, modifiers, pressed: true, repeat: false, .. } = event else { return false };
    modifiers.command || matches!(key, Key::Enter | Key::Escape | Key::Tab) || crate::keyboard::is_function_key(*key)
}
