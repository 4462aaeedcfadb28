//! Names that another program will read as names, whatever the designer typed.

use rustc_hash::FxHashSet;

/// Hands out names that are safe as one word of a text file, and as a file's name on any system.
#[derive(Default)]
pub(super) struct PlainNames(FxHashSet<String>);

impl PlainNames {
    /// A name like `wanted` that has not been given before, in any letter case.
    pub fn give(&mut self, wanted: &str) -> String {
        let plain = plain(wanted);
        let numbered = (2..).map(|number| format!("{plain}_{number}"));
        [plain.clone()].into_iter().chain(numbered).find(|name| self.0.insert(name.to_lowercase())).unwrap_or_default()
    }
}

/// `name` with only letters, digits and `_`, so that it holds no space, option or path.
pub(super) fn plain(name: &str) -> String {
    let plain: String = name.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
    let stem = plain.trim_end_matches(|c: char| c.is_ascii_digit()).to_ascii_lowercase();
    let is_windows_device = plain.len() <= 4 && ["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem.as_str());
    if plain.is_empty() || is_windows_device { plain + "_" } else { plain }
}

/// The words that Godot's importer acts on at the end of a name, or anywhere in it after a `$`.
const GODOT_HINTS: [&str; 14] = [
    "noimp",
    "col",
    "convcol",
    "colonly",
    "convcolonly",
    "occ",
    "occonly",
    "navmesh",
    "vehicle",
    "wheel",
    "rigid",
    "loop",
    "alpha",
    "vcol",
];

/// `name`, changed as little as it takes for Godot to read no hint in it.
pub(super) fn without_godot_hints(name: &str) -> String {
    let mut name = name.replace('$', " ");
    // Godot passes over trailing digits, and turns some punctuation into `_` or drops it before it looks.
    let stem = name.trim_end_matches(|c: char| !c.is_alphabetic());
    let last_word = stem.trim_end_matches(char::is_alphabetic).len();
    let is_hint = GODOT_HINTS.iter().any(|hint| stem[last_word..].eq_ignore_ascii_case(hint));
    if is_hint && last_word > 0 {
        name.insert(last_word, ' ');
    }
    name
}
