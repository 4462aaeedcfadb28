//! From egui's keys to the editor's shortcuts, and to flying.

use egui::Key;
use glam::DVec3;
use hammerite_edit::{Editor, Modifiers, Shortcut};

/// Flying keys go by their place on the keyboard, not by their letter.
const FLYING: [(Key, DVec3); 6] = [
    (Key::D, DVec3::X),
    (Key::A, DVec3::NEG_X),
    (Key::Q, DVec3::Y),
    (Key::X, DVec3::NEG_Y),
    (Key::W, DVec3::Z),
    (Key::S, DVec3::NEG_Z),
];

/// The keys that are down, each by its place on the keyboard.
#[derive(Default)]
pub struct Keyboard {
    flying: Vec<Key>,
    /// The one that went down last, until it comes up. Further presses of it are repeats.
    held: Option<Key>,
}

impl Keyboard {
    pub fn press(&mut self, editor: &mut Editor, key: Key, place: Key, modifiers: egui::Modifiers) {
        // egui goes by letters, and takes a key for held for ever if Shift came up before it did.
        let is_held = self.held.replace(place) == Some(place);
        if FLYING.iter().any(|(flying, _)| *flying == place) && !modifiers.command && !modifiers.alt {
            if !self.flying.contains(&place) {
                self.flying.push(place);
            }
            return;
        }
        // With Shift, or on some layouts without it, a digit's key types something else.
        let key = if place.name().parse::<u8>().is_ok() && key != Key::Minus { place } else { key };
        match shortcut(key, modifiers) {
            Some(shortcut) if is_held => editor.key_held(&shortcut),
            Some(shortcut) => editor.key(&shortcut),
            None => {}
        }
    }

    pub fn release(&mut self, place: Key) {
        self.flying.retain(|held| *held != place);
        self.held.take_if(|held| *held == place);
    }

    /// Right, up and forward, if any flying key is down.
    pub fn flight(&self) -> Option<DVec3> {
        FLYING.iter().filter(|(key, _)| self.flying.contains(key)).map(|(_, way)| *way).reduce(|all, way| all + way)
    }
}

/// The key combination that a press stands for. A modifier key alone is none.
pub fn shortcut(key: Key, modifiers: egui::Modifiers) -> Option<Shortcut> {
    let name = match key {
        Key::OpenBracket | Key::CloseBracket | Key::Comma | Key::Period | Key::Slash => key.symbol_or_name(),
        Key::OpenCurlyBracket => "[",
        Key::CloseCurlyBracket => "]",
        _ => key.name(),
    };
    let is_modifier = ["Shift", "Control", "Alt", "Super"].iter().any(|modifier| name.starts_with(modifier));
    (!is_modifier).then(|| Shortcut { modifiers: convert(modifiers), key: name.into() })
}

pub fn convert(modifiers: egui::Modifiers) -> Modifiers {
    Modifiers { ctrl: modifiers.command, shift: modifiers.shift, alt: modifiers.alt }
}

/// Whether a key means nothing to a text field, so that it works while one has the keyboard.
pub fn outranks_typing(key: Key, modifiers: egui::Modifiers) -> bool {
    is_function_key(key) || modifiers.command && matches!(key, Key::S | Key::O | Key::P | Key::Q | Key::N)
}

pub fn is_function_key(key: Key) -> bool {
    key.name().strip_prefix('F').is_some_and(|number| number.parse::<u8>().is_ok())
}
