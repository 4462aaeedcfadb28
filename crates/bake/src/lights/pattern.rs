//! How a dynamic light changes without being baked again.

use glam::Vec3;

/// Names one dynamic light, or imported lights that flicker or switch together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Source(pub u64);

/// The built-in patterns, in the letters that [`Modulation::pattern`] describes.
pub const PATTERNS: [(&str, &str); 8] = [
    ("flicker", "mlnmjmomkmnlimmnokmlmpm"),
    ("candle", "mmlmkllmnmlkjkmmnmlmmhklmnm"),
    ("pulse", "mlkigecbaaabcegiklmm"),
    ("slow pulse", "mmmllkkjihhgffeeeeeffghhijkkllmm"),
    ("fast pulse", "mkhecehk"),
    ("strobe", "mmaa"),
    ("slow strobe", "mmmmmmaaaaaa"),
    ("fluorescent", "mmmmmmammmaamammmmmmmmmmamaammm"),
];

/// How many letters of a pattern play in a second.
pub const PATTERN_RATE: f64 = 10.0;
const FULL: f32 = (b'm' - b'a') as f32;

/// The colour, switch and pattern of a dynamic light.
#[derive(Clone, Debug, PartialEq)]
pub struct Modulation {
    /// Linear.
    pub color: Vec3,
    /// Whether it is switched on.
    pub on: bool,
    /// Ten letters a second, from `a` for dark through `m` for full strength to `z`. Empty is steady.
    pub pattern: String,
}

impl Modulation {
    /// The letters of a pattern that is given by name or in letters.
    pub(crate) fn letters(pattern: &str) -> String {
        let pattern = pattern.trim().to_ascii_lowercase();
        let named = PATTERNS.iter().find(|(name, _)| *name == pattern);
        named.map_or(pattern.as_str(), |(_, letters)| letters).chars().filter(char::is_ascii_lowercase).collect()
    }

    /// What the light's slots are multiplied by at some moment.
    pub fn tint(&self, seconds: f64) -> Vec3 {
        let letters = self.pattern.as_bytes();
        let step = (seconds * PATTERN_RATE) as usize % letters.len().max(1);
        let strength = letters.get(step).map_or(1.0, |letter| f32::from(letter.saturating_sub(b'a')) / FULL);
        if self.on { self.color * strength } else { Vec3::ZERO }
    }

    /// Whether the tint changes with time.
    pub fn is_animated(&self) -> bool {
        self.on && self.pattern.as_bytes().windows(2).any(|pair| pair[0] != pair[1])
    }
}
