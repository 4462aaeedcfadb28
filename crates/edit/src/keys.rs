//! Key combinations, written as people write them: `Ctrl+Shift+Z`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The modifier keys that are held. `ctrl` is Cmd on macOS.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Modifiers {
    /// Ctrl, or Cmd on macOS.
    pub ctrl: bool,
    /// Shift.
    pub shift: bool,
    /// Alt, or Option on macOS.
    pub alt: bool,
}

impl Modifiers {
    /// No modifier.
    pub const NONE: Self = Self { ctrl: false, shift: false, alt: false };
    /// Ctrl alone.
    pub const CTRL: Self = Self { ctrl: true, ..Self::NONE };
    /// Shift alone.
    pub const SHIFT: Self = Self { shift: true, ..Self::NONE };
    /// Alt alone.
    pub const ALT: Self = Self { alt: true, ..Self::NONE };
}

/// One key with its modifiers.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shortcut {
    /// What is held.
    pub modifiers: Modifiers,
    /// The key's name: `A`, `1`, `F9`, `PageUp`, `Left`, `[`.
    pub key: String,
}

/// Text that names no key combination.
#[derive(Debug, thiserror::Error)]
#[error("\"{0}\" is not a key combination such as Ctrl+Shift+Z")]
pub struct BadShortcut(String);

impl FromStr for Shortcut {
    type Err = BadShortcut;

    fn from_str(text: &str) -> Result<Self, BadShortcut> {
        let mut parts = text.split('+').map(str::trim);
        let key = parts.next_back().filter(|key| !key.is_empty()).ok_or_else(|| BadShortcut(text.into()))?;
        let mut modifiers = Modifiers::NONE;
        for part in parts {
            match part.to_ascii_lowercase().as_str() {
                "ctrl" | "cmd" => modifiers.ctrl = true,
                "shift" => modifiers.shift = true,
                "alt" => modifiers.alt = true,
                _ => return Err(BadShortcut(text.into())),
            }
        }
        Ok(Self { modifiers, key: if key.len() == 1 { key.to_ascii_uppercase() } else { key.into() } })
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Modifiers { ctrl, shift, alt } = self.modifiers;
        let command = if cfg!(target_os = "macos") { "Cmd+" } else { "Ctrl+" };
        for (held, name) in [(ctrl, command), (alt, "Alt+"), (shift, "Shift+")] {
            if held {
                f.write_str(name)?;
            }
        }
        f.write_str(&self.key)
    }
}

impl TryFrom<String> for Shortcut {
    type Error = BadShortcut;

    fn try_from(text: String) -> Result<Self, BadShortcut> {
        text.parse()
    }
}

impl From<Shortcut> for String {
    fn from(shortcut: Shortcut) -> Self {
        shortcut.to_string()
    }
}
