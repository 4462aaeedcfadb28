//! The textures that are always there. Each is a function over the unit square, worked out when first needed.

mod dressing;
mod fittings;
mod masonry;
mod nature;
mod noise;
mod plants;
mod wood;

use std::sync::Arc;

use glam::{Vec2, Vec3};
use rayon::prelude::*;

use crate::picture::byte;
use crate::synthesizer::Relief;
use crate::texture::OwnMaps;
use crate::{Hotspot, Inclusion, Metal, Params, Picture, Texture};

/// What a recipe gives at one point.
#[derive(Clone, Copy)]
struct Spot {
    /// In sRGB, from 0 to 1.
    colour: Vec3,
    height: f32,
    alpha: f32,
    /// What it gives off, in sRGB.
    glow: Vec3,
}

impl Spot {
    fn new(colour: Vec3, height: f32) -> Self {
        Self { colour, height, alpha: 1.0, glow: Vec3::ZERO }
    }

    fn glowing(colour: Vec3, height: f32) -> Self {
        Self { glow: colour, ..Self::new(colour, height) }
    }

    /// This, turning into `other` as `share` goes from 0 to 1.
    fn mix(self, other: Self, share: f32) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * share;
        Self {
            colour: blend(self.colour, other.colour, share),
            height: mix(self.height, other.height),
            alpha: mix(self.alpha, other.alpha),
            glow: blend(self.glow, other.glow, share),
        }
    }
}

/// The colour 0xRRGGBB.
const fn hex(rgb: u32) -> Vec3 {
    Vec3::new((rgb >> 16) as f32 / 255.0, (rgb >> 8 & 255) as f32 / 255.0, (rgb & 255) as f32 / 255.0)
}

/// Written out, because glam may fuse its own.
fn blend(from: Vec3, to: Vec3, share: f32) -> Vec3 {
    from + (to - from) * share
}

/// A factor that is 1 for a noise of a half, and spans `strength` over the noise's range.
fn vary(noise: f32, strength: f32) -> f32 {
    1.0 + (noise - 0.5) * strength
}

pub(crate) struct Recipe {
    pub(crate) name: &'static str,
    side: u32,
    params: Option<Params>,
    spot: fn(Vec2) -> Spot,
}

const fn recipe(name: &'static str, side: u32, params: Params, spot: fn(Vec2) -> Spot) -> Recipe {
    Recipe { name, side, params: Some(params), spot }
}

const fn flat(name: &'static str, side: u32, spot: fn(Vec2) -> Spot) -> Recipe {
    Recipe { name, side, params: None, spot }
}

const STONE: Params = Params { depth: 1.6, softness: 0.0, occlusion: 0.5, ..Params::STONE };
const ROUGH: Params = Params { depth: 3.0, smoothness: 0.3, ..STONE };
const SLATE: Params = Params { smoothness: 0.5, ..STONE };
const DULL: Params = Params { depth: 0.7, smoothness: 0.12, ..STONE };
const POLISHED: Params = Params { depth: 0.4, smoothness: 0.72, wear: 0.7, porosity: 0.0, ..STONE };
const WOOD: Params = Params { depth: 0.7, softness: 0.0, ..Params::WOOD };
const METAL: Params = Params { depth: 0.8, softness: 0.0, smoothness: 0.55, ..Params::METAL };
const VEIN: Inclusion = Inclusion {
    colour: [214, 170, 70],
    ground: [104, 100, 96],
    smoothness: 0.7,
    height: 0.9,
    metal: Some(Metal::Gold),
    glow: 0.0,
};

pub(crate) static RECIPES: &[Recipe] = &[
    flat("wall", 256, |at| fittings::measured(at, hex(0xB4B0A6))),
    flat("floor", 256, |at| fittings::measured(at, hex(0x868C92))),
    flat("ceiling", 256, |at| fittings::measured(at, hex(0xC6C8C8))),
    flat("accent", 256, |at| fittings::measured(at, hex(0xCE8646))),
    recipe("brick", 256, STONE, |at| masonry::brick(at, [hex(0x9A5440), hex(0xB87456)], hex(0xA0968A))),
    recipe("brick_pale", 256, STONE, |at| masonry::brick(at, [hex(0xB8A07A), hex(0xD2BE9A)], hex(0x8E8678))),
    recipe("brick_dark", 256, STONE, |at| masonry::brick(at, [hex(0x54484A), hex(0x726060)], hex(0x484442))),
    recipe("stone_blocks", 512, STONE, |at| masonry::ashlar(at, [hex(0x989488), hex(0xB2AA9A)])),
    recipe("stone_dark", 512, STONE, |at| masonry::ashlar(at, [hex(0x5A5E64), hex(0x727476)])),
    recipe("sandstone", 512, STONE, |at| masonry::ashlar(at, [hex(0xBEA078), hex(0xD6BE98)])),
    recipe("stone_smooth", 256, DULL, |at| masonry::rendered(at, hex(0xB6AE9E), 0.3)),
    recipe("stone_trim", 256, STONE, masonry::moulding),
    recipe("rubble", 512, ROUGH, |at| masonry::laid_stones(at, [6, 10], [hex(0x7E7A74), hex(0xA89A84)], 0.012)),
    recipe("cobble", 256, ROUGH, |at| masonry::laid_stones(at, [7, 7], [hex(0x6C6E72), hex(0x989084)], 0.035)),
    recipe("flagstone", 512, STONE, masonry::flagstone),
    recipe("tiles_checker", 256, POLISHED, masonry::checker),
    recipe("tiles_blue", 256, POLISHED, |at| masonry::glazed(at, 8, [hex(0x3A7088), hex(0x62A0AA)])),
    recipe("tiles_terracotta", 256, STONE, |at| masonry::glazed(at, 4, [hex(0xA65E40), hex(0xC27E56)])),
    recipe("marble", 256, POLISHED, |at| masonry::marble(at, hex(0xDAD6CC), hex(0x94908C))),
    recipe("marble_green", 256, POLISHED, |at| masonry::marble(at, hex(0x30503F), hex(0x86A490))),
    recipe("plaster", 256, DULL, |at| masonry::rendered(at, hex(0xD4CAB6), 0.14)),
    recipe("plaster_red", 256, DULL, |at| masonry::rendered(at, hex(0xA45646), 0.2)),
    recipe("plaster_blue", 256, DULL, |at| masonry::rendered(at, hex(0x62809A), 0.2)),
    recipe("concrete", 256, DULL, |at| masonry::rendered(at, hex(0x989894), 0.3)),
    recipe("concrete_panels", 512, STONE, masonry::panels),
    recipe("roof_tiles", 256, STONE, |at| masonry::roof(at, [hex(0x8E4E3A), hex(0xB06C4A)])),
    recipe("roof_slate", 256, SLATE, |at| masonry::roof(at, [hex(0x566070), hex(0x7A8490)])),
    recipe("half_timber", 512, DULL, dressing::half_timber),
    recipe("planks", 256, WOOD, |at| wood::planks(at, [hex(0x90683E), hex(0xB48A58)])),
    recipe("planks_dark", 256, WOOD, |at| wood::planks(at, [hex(0x523826), hex(0x725034)])),
    recipe("parquet", 256, WOOD, wood::parquet),
    recipe("timber", 256, WOOD, |at| wood::timber(at, hex(0x684830), 0.0)),
    recipe("crate", 256, WOOD, wood::packing_crate),
    recipe("door", 256, WOOD, |at| dressing::bound_boards(at, hex(0x6C4A30), [0.2, 0.8])),
    recipe("barrel", 128, WOOD, |at| dressing::bound_boards(at, hex(0x94703F), [0.25, 0.75])),
    recipe("books", 256, STONE, dressing::books),
    recipe("metal_plate", 256, METAL, |at| fittings::plate(at, hex(0x848C94))),
    recipe("metal_tread", 256, METAL, fittings::tread),
    recipe("metal_rust", 256, STONE, fittings::rusty),
    recipe("iron", 256, METAL, |at| fittings::brushed(at, hex(0x4A4C52))),
    recipe("brass", 256, METAL, |at| fittings::brushed(at, hex(0xC29C52))),
    recipe("hazard", 256, DULL, fittings::hazard),
    recipe(fittings::TRIM_SHEET, 512, STONE, fittings::trim_sheet),
    recipe("carpet", 256, DULL, fittings::carpet),
    flat("!banner_red", 256, |at| dressing::banner(at, hex(0x962C28))),
    flat("!banner_blue", 256, |at| dressing::banner(at, hex(0x2E4A84))),
    recipe("!grate", 256, METAL, fittings::grate),
    flat("lamp_warm", 128, |at| fittings::lamp(at, hex(0xFFE2B0))),
    flat("lamp_cool", 128, |at| fittings::lamp(at, hex(0xD2E8FF))),
    flat("stained_glass", 256, fittings::stained_glass),
    flat("window_lit", 128, dressing::lit_window),
    flat("rose_window", 512, dressing::rose_window),
    flat("!flame", 128, dressing::flame),
    recipe("rock", 512, ROUGH, nature::rock),
    recipe("ore", 512, Params { inclusion: Some(VEIN), ..ROUGH }, nature::ore),
    recipe("dirt", 256, DULL, |at| nature::soil(at, [hex(0x5C4834), hex(0x846A4C)], 0.5)),
    recipe("sand", 256, DULL, |at| nature::soil(at, [hex(0xC4AC80), hex(0xDAC69C)], 0.0)),
    recipe("grass", 256, DULL, nature::grass),
    recipe("water", 256, Params { smoothness: 0.9, wear: 0.0, ..POLISHED }, nature::water),
    recipe("lava", 256, STONE, nature::lava),
    flat("!moss", 256, nature::moss),
    flat("!soot", 128, |at| dressing::stain(at, hex(0x141210))),
    flat("!damp", 128, |at| dressing::stain(at, hex(0x343E2C))),
    flat("!straw", 256, plants::straw),
    flat("!ivy", 512, plants::ivy),
    flat("!foliage", 256, plants::foliage),
    flat("!pine", 256, plants::pine),
    recipe("bark", 256, STONE, plants::bark),
    flat("sky_day", 256, |at| nature::sky(at, hex(0x5C92D6), hex(0xF6F4F0), 0.0)),
    flat("sky_dusk", 256, |at| nature::sky(at, hex(0x4C5690), hex(0xF2A678), 0.0)),
    flat("sky_night", 512, |at| nature::sky(at, hex(0x101A38), hex(0x35425F), 1.0)),
];

pub(crate) fn find(key: &str) -> Option<&'static Recipe> {
    RECIPES.iter().find(|recipe| recipe.name == key)
}

impl Recipe {
    /// `params` are a designer's, in place of the recipe's own.
    pub(crate) fn make(&self, mut own: OwnMaps, params: Option<Option<Params>>) -> Texture {
        let (side, params) = (self.side, params.unwrap_or_else(|| self.params.clone()));
        let centre = |index: u32| (Vec2::new((index % side) as f32, (index / side) as f32) + 0.5) / side as f32;
        let spots: Vec<Spot> = (0..side * side).into_par_iter().map(|index| (self.spot)(centre(index))).collect();
        let picture = |texel: &dyn Fn(&Spot) -> [u8; 4]| {
            Arc::new(Picture { width: side, height: side, texels: spots.iter().map(texel).collect() })
        };
        let colour = picture(&|spot| spot.colour.extend(spot.alpha).to_array().map(byte));
        if own.emission.is_none() && spots.iter().any(|spot| spot.glow != Vec3::ZERO) {
            own.emission = Some(picture(&|spot| spot.glow.extend(1.0).to_array().map(byte)));
        }
        own.relief = Some(Arc::new(Relief::new(side, spots.iter().map(|spot| spot.height))));
        Texture { hotspots: self.hotspots(), ..Texture::new(self.name, colour, own, params) }
    }

    fn hotspots(&self) -> Vec<Hotspot> {
        if self.name == fittings::TRIM_SHEET { fittings::trim_hotspots(self.side) } else { Vec::new() }
    }
}
