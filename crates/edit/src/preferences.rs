//! The designer's own settings, which outlast the session.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use glam::DVec2;
use hammerite_formats::{FileError, decode_text, read_limited, save_atomically};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Action, Editor, Shortcut};

const FILE: &str = "preferences.ron";
const LARGEST_SETTINGS_FILE: u64 = 1 << 20;
const RADIANS_PER_POINT: f64 = 0.0035;
const RECENT_FILES: usize = 10;

/// What the Preferences and Keys dialogs set, and the recent files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// Units a second.
    pub fly_speed: f64,
    /// A factor on how far the view turns with the mouse.
    pub look_speed: f64,
    /// Whether moving the mouse up looks down.
    pub invert_look: bool,
    /// The 3D view's vertical field of view, in degrees.
    pub field_of_view: f64,
    /// A factor on the size of the whole interface.
    pub interface_scale: f32,
    /// Folders and WADs that every map finds textures in.
    pub texture_paths: Vec<PathBuf>,
    /// The keys of the actions that were rebound, by action id.
    pub keys: BTreeMap<String, Vec<Shortcut>>,
    /// Maps that were opened or saved, the latest first.
    pub recent: Vec<PathBuf>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            fly_speed: 512.0,
            look_speed: 1.0,
            invert_look: false,
            field_of_view: 60.0,
            interface_scale: 1.0,
            texture_paths: Vec::new(),
            keys: BTreeMap::new(),
            recent: Vec::new(),
        }
    }
}

/// A key that cannot be given to an action.
#[derive(Debug, thiserror::Error)]
#[error("{0} flies the camera, so it cannot be given to an action.")]
pub struct ReservedKey(Shortcut);

impl Preferences {
    /// The saved [`Preferences::texture_paths`], for an import that runs before there is an editor to load them.
    pub(crate) fn saved_texture_paths(folders: &hammerite_formats::Folders) -> Vec<PathBuf> {
        let bytes = read_limited(&folders.config.join(FILE), LARGEST_SETTINGS_FILE).unwrap_or_default();
        ron::from_str::<Self>(&decode_text(&bytes)).unwrap_or_default().texture_paths
    }

    /// The range of [`Preferences::fly_speed`].
    pub const FLY_SPEEDS: RangeInclusive<f64> = 64.0..=8192.0;
    /// The range of [`Preferences::look_speed`].
    pub const LOOK_SPEEDS: RangeInclusive<f64> = 0.2..=3.0;
    /// The range of [`Preferences::field_of_view`].
    pub const FIELDS_OF_VIEW: RangeInclusive<f64> = 30.0..=110.0;

    /// How far the view turns, in radians, when the mouse moves by some points.
    pub fn turn_for(&self, by: DVec2) -> DVec2 {
        by * DVec2::new(1.0, if self.invert_look { -1.0 } else { 1.0 }) * RADIANS_PER_POINT * self.look_speed
    }

    /// The keys that run `action`.
    pub fn shortcuts(&self, action: &Action) -> Vec<Shortcut> {
        self.keys.get(action.id).cloned().unwrap_or_else(|| action.default_shortcuts())
    }

    /// Makes `shortcut` the one key of `action`, and gives the action that had it.
    pub fn bind(&mut self, action: &Action, shortcut: Shortcut) -> Result<Option<&'static Action>, ReservedKey> {
        if !shortcut.modifiers.ctrl
            && !shortcut.modifiers.alt
            && ["W", "A", "S", "D", "Q", "X"].contains(&&*shortcut.key)
        {
            return Err(ReservedKey(shortcut));
        }
        let owner = Action::all().find(|other| other.id != action.id && self.shortcuts(other).contains(&shortcut));
        if let Some(owner) = owner {
            let left = self.shortcuts(owner).into_iter().filter(|other| *other != shortcut).collect();
            self.keys.insert(owner.id.into(), left);
        }
        self.keys.insert(action.id.into(), vec![shortcut]);
        Ok(owner)
    }

    /// Leaves `action` with no key.
    pub fn unbind(&mut self, action: &Action) {
        self.keys.insert(action.id.into(), Vec::new());
    }

    /// A file edited by hand must not make the editor unusable.
    fn within_ranges(mut self) -> Self {
        let within = |value: f64, range: RangeInclusive<f64>| value.max(*range.start()).min(*range.end());
        self.fly_speed = within(self.fly_speed, Self::FLY_SPEEDS);
        self.look_speed = within(self.look_speed, Self::LOOK_SPEEDS);
        self.field_of_view = within(self.field_of_view, Self::FIELDS_OF_VIEW);
        self.interface_scale = within(self.interface_scale.into(), 0.5..=3.0) as f32;
        self
    }
}

impl Editor {
    /// Reads a RON file of the user's settings folder. A damaged one is reported, and gives `None` as a missing one does.
    pub fn read_setting<T: DeserializeOwned>(&mut self, name: &str) -> Option<T> {
        let path = Some(self.folders.config.join(name)).filter(|path| path.exists())?;
        let parse = |bytes: Vec<u8>| {
            ron::from_str(&decode_text(&bytes))
                .map_err(|error| FileError::new(&path, error.code).at_line(error.span.start.line))
        };
        let read = read_limited(&path, LARGEST_SETTINGS_FILE).and_then(parse);
        read.map_err(|error| self.refuse(format!("{error}. The defaults are used instead."))).ok()
    }

    /// Writes a RON file in the user's settings folder. A failure is reported.
    pub fn write_setting(&mut self, name: &str, value: &impl Serialize) {
        let path = self.folders.config.join(name);
        let text = ron::ser::to_string_pretty(value, Default::default()).map_err(|error| FileError::new(&path, error));
        if let Err(error) = text.and_then(|text| save_atomically(&path, text.as_bytes())) {
            self.refuse(error);
        }
    }

    /// Keeps the preferences for later sessions.
    pub fn save_preferences(&mut self) {
        self.write_setting(FILE, &self.preferences.clone());
    }

    /// Flies faster by some notches of the wheel, or slower if they are negative.
    pub fn change_fly_speed(&mut self, notches: f64) {
        self.preferences.fly_speed = (self.preferences.fly_speed * 1.25f64.powf(notches)).round();
        self.preferences = self.preferences.clone().within_ranges();
        self.save_preferences();
    }

    pub(crate) fn load_preferences(&mut self) {
        self.preferences = self.read_setting::<Preferences>(FILE).unwrap_or_default().within_ranges();
    }

    pub(crate) fn note_recent(&mut self, path: &Path) {
        // The settings file holds only Unicode paths.
        let Some(path) = std::path::absolute(path).ok().filter(|path| path.to_str().is_some()) else { return };
        let recent = &mut self.preferences.recent;
        if recent.first() != Some(&path) {
            recent.retain(|other| *other != path);
            recent.insert(0, path);
            recent.truncate(RECENT_FILES);
            self.save_preferences();
        }
    }
}
