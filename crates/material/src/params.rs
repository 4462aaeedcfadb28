//! The few numbers that describe a material.

use serde::{Deserialize, Serialize};

/// What the synthesizer needs beside the colour picture. Shares run from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Params {
    /// Units from the highest point of the relief to the lowest.
    pub depth: f32,
    /// The radius, in texels, over which the relief is smoothed.
    pub softness: f32,
    /// Paler is lower, as with light mortar.
    pub inverted: bool,
    /// How much hollows are darkened.
    pub occlusion: f32,
    /// Perceptual smoothness: roughness is (1 - smoothness)².
    pub smoothness: f32,
    /// How much rougher the hollows are than the tops.
    pub wear: f32,
    /// F0: the share of light that is mirrored head-on. Unused for a metal.
    pub reflectance: f32,
    /// The metal that it is made of.
    pub metal: Option<Metal>,
    /// How much water it soaks up. Unused for a metal.
    pub porosity: f32,
    /// How much of its own colour it gives off.
    pub emission: f32,
    /// A second material, set into the first.
    pub inclusion: Option<Inclusion>,
}

/// Veins or flecks of a second material: the texels nearer to `colour` than to `ground`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Inclusion {
    /// Its colour in the picture, in sRGB.
    pub colour: [u8; 3],
    /// The colour of what it is set into.
    pub ground: [u8; 3],
    /// Its smoothness.
    pub smoothness: f32,
    /// Its level in the relief: 0 is the bottom, 1 the top.
    pub height: f32,
    /// The metal that it is made of.
    pub metal: Option<Metal>,
    /// How much of its own colour it gives off.
    pub glow: f32,
}

/// The metals of labPBR. Each one's value is its code in the specular map's green.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Metal {
    Iron = 230,
    Gold,
    Aluminium,
    Chrome,
    Copper,
    Lead,
    Platinum,
    Silver,
    /// Takes its F0 from the colour picture.
    Coloured = 255,
}

impl Metal {
    /// Every metal, in the order of their codes.
    pub const ALL: [Self; 9] = {
        use Metal::*;
        [Iron, Gold, Aluminium, Chrome, Copper, Lead, Platinum, Silver, Coloured]
    };

    /// The lowest green that means a metal, not an F0.
    pub const FIRST_CODE: u8 = Self::Iron as u8;
}

impl Params {
    /// No relief and no gloss: what a texture without maps has.
    pub const FLAT: Self = Self {
        depth: 0.0,
        softness: 0.0,
        inverted: false,
        occlusion: 0.0,
        smoothness: 0.0,
        wear: 0.0,
        reflectance: 0.04,
        metal: None,
        porosity: 0.0,
        emission: 0.0,
        inclusion: None,
    };
    /// Rough and pitted. The default.
    pub const STONE: Self =
        Self { depth: 1.0, softness: 1.0, occlusion: 0.6, smoothness: 0.25, wear: 0.6, porosity: 0.4, ..Self::FLAT };
    /// Deep joints and a dry surface.
    pub const BRICK: Self = Self { depth: 1.5, occlusion: 0.8, smoothness: 0.18, porosity: 0.8, ..Self::STONE };
    /// A shallow grain with a dull sheen.
    pub const WOOD: Self = Self { depth: 0.5, occlusion: 0.4, smoothness: 0.45, porosity: 0.6, ..Self::STONE };
    /// Worn plate in the picture's own colour.
    pub const METAL: Self =
        Self { depth: 0.6, smoothness: 0.62, wear: 0.4, metal: Some(Metal::Coloured), porosity: 0.0, ..Self::STONE };
    /// Stone with veins of gold.
    pub const ORE: Self = Self { depth: 1.5, inclusion: Some(Inclusion::GOLD), ..Self::STONE };

    /// The deepest relief, in units.
    pub const MAX_DEPTH: f32 = 8.0;
    /// The widest smoothing, in texels.
    pub const MAX_SOFTNESS: f32 = 8.0;

    /// Says which number is outside its range, if any is.
    pub fn check(&self) -> Result<(), String> {
        let inclusion = self.inclusion.clone().unwrap_or_default();
        let limits = [
            ("depth", self.depth, Self::MAX_DEPTH),
            ("softness", self.softness, Self::MAX_SOFTNESS),
            ("occlusion", self.occlusion, 1.0),
            ("smoothness", self.smoothness, 1.0),
            ("wear", self.wear, 1.0),
            ("reflectance", self.reflectance, 1.0),
            ("porosity", self.porosity, 1.0),
            ("emission", self.emission, 1.0),
            ("the inclusion's smoothness", inclusion.smoothness, 1.0),
            ("the inclusion's height", inclusion.height, 1.0),
            ("the inclusion's glow", inclusion.glow, 1.0),
        ];
        match limits.iter().find(|(_, value, most)| !(0.0..=*most).contains(value)) {
            Some((name, value, most)) => Err(format!("{name} is {value}, but must be from 0 to {most}")),
            None => Ok(()),
        }
    }
}

impl Inclusion {
    const GOLD: Self = Self {
        colour: [222, 176, 62],
        ground: [104, 100, 96],
        smoothness: 0.75,
        height: 0.9,
        metal: Some(Metal::Gold),
        glow: 0.0,
    };
}

impl Default for Params {
    fn default() -> Self {
        Self::STONE
    }
}

impl Default for Inclusion {
    fn default() -> Self {
        Self::GOLD
    }
}

/// Starting points, by name.
pub const PRESETS: [(&str, Params); 5] = [
    ("stone", Params::STONE),
    ("brick", Params::BRICK),
    ("wood", Params::WOOD),
    ("metal", Params::METAL),
    ("ore", Params::ORE),
];
