//! Input that piled up during a slow frame is replayed in steps, as it would have come to a quick one.
//!
//! egui sums up each pass's events. A whole drag within one pass would be no drag, and the letters that follow
//! Ctrl+P would not reach the palette.

use egui::{Event, Key};

/// The passes that a dialog takes to be laid out and to get the keyboard.
const SETTLING: usize = 2;

#[derive(Default)]
pub struct Pacing {
    /// The passes that the last button or command needs before another event is heard.
    owed: usize,
}

impl Pacing {
    /// The events of each of a frame's passes. There is always at least one.
    pub fn passes(&mut self, events: Vec<Event>) -> Vec<Vec<Event>> {
        if events.is_empty() {
            self.owed = self.owed.saturating_sub(1);
        }
        let (mut passes, mut pass) = (Vec::new(), Vec::new());
        for event in events {
            let is_button = matches!(event, Event::PointerButton { .. });
            if !pass.is_empty() && (is_button || self.owed > 0) {
                passes.push(std::mem::take(&mut pass));
            }
            passes.extend(vec![Vec::new(); self.owed]);
            self.owed = if is_button || is_command(&event) { SETTLING } else { 0 };
            pass.push(event);
        }
        passes.push(pass);
        passes
    }
}

/// Whether it is a key that may open or close something.
fn is_command(event: &Event) -> bool {
    let Event::Key { key, modifiers, pressed: true, repeat: false, .. } = event else { return false };
    modifiers.command || matches!(key, Key::Enter | Key::Escape | Key::Tab) || crate::keyboard::is_function_key(*key)
}
