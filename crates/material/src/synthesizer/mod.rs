//! Paints a normal and a specular map from a colour picture.
//!
//! The relief follows brightness, and every neighbourhood wraps round the picture's edges. Only operations that
//! IEEE 754 rounds exactly are used, so the bytes are the same on every platform.

mod relief;

use std::sync::Arc;

pub(crate) use relief::Relief;

use crate::picture::byte;
use crate::{FLAT_NORMAL, Inclusion, Maps, Metal, Params, Picture, Rgba};

const TEXELS_PER_UNIT: f32 = 4.0;
/// How far round a texel its surroundings can shade it.
const OCCLUSION_RADIUS: usize = 6;

/// Paints the maps of `colour`, which tile as it does.
pub fn paint(colour: &Picture, params: &Params) -> Maps {
    paint_relief(colour, &Relief::from_brightness(colour, params), params)
}

/// The specular texel of a material at the top of its relief, giving off `emission` of its colour.
pub fn specular_texel(params: &Params, emission: f32) -> Rgba {
    let [f0, porosity] = substance(params, params.metal);
    [byte(params.smoothness), f0, porosity, byte(emission)]
}

/// Paints the maps of a picture whose heights are known.
pub(crate) fn paint_relief(colour: &Picture, relief: &Relief, params: &Params) -> Maps {
    let relief = relief.blurred(params.softness.clamp(0.0, Params::MAX_SOFTNESS));
    let surroundings = relief.box_blurred(OCCLUSION_RADIUS);
    let normal = Picture::from_fn(colour.width, colour.height, |x, y| {
        if is_transparent(colour.at(x, y)) || params.depth <= 0.0 {
            return FLAT_NORMAL;
        }
        let height = relief.at(x, y);
        let slope = relief.slope(x, y) * (params.depth * TEXELS_PER_UNIT);
        let scale = 0.5 / (1.0 + slope.length_squared()).sqrt();
        let shade = ((surroundings.at(x, y) - height) * 3.0).clamp(0.0, 1.0) * params.occlusion;
        // Rows count down, and the normal's y points up.
        [byte(0.5 - slope.x * scale), byte(0.5 + slope.y * scale), byte(1.0 - shade), byte(height)]
    });
    let ground = specular_texel(params, params.emission);
    let specular = Picture::from_fn(colour.width, colour.height, |x, y| {
        let texel = colour.at(x, y);
        match &params.inclusion {
            _ if is_transparent(texel) => specular_texel(&Params::FLAT, 0.0),
            Some(inclusion) if inclusion.share_of(texel) > 0.5 => {
                let [f0, porosity] = substance(params, inclusion.metal);
                [byte(inclusion.smoothness), f0, porosity, byte(inclusion.glow)]
            }
            _ => {
                let smoothness = params.smoothness * (1.0 - params.wear * (1.0 - relief.at(x, y)));
                [byte(smoothness), ground[1], ground[2], ground[3]]
            }
        }
    });
    Maps { normal: Arc::new(normal), specular: Arc::new(specular) }
}

/// The specular map's green and blue.
fn substance(params: &Params, metal: Option<Metal>) -> [u8; 2] {
    match metal {
        Some(metal) => [metal as u8, 0],
        None => [byte(params.reflectance).min(Metal::FIRST_CODE - 1), (params.porosity.min(1.0) * 64.0 + 0.5) as u8],
    }
}

fn is_transparent(texel: Rgba) -> bool {
    texel[3] < 128
}

impl Inclusion {
    /// 0 for a texel of the ground and 1 for one of the inclusion, with a short ramp between.
    #[inline]
    fn share_of(&self, texel: Rgba) -> f32 {
        let distance = |to: [u8; 3]| {
            let [red, green, blue] = [0, 1, 2].map(|channel| i32::from(texel[channel]) - i32::from(to[channel]));
            // Hue counts for more than brightness, so that a pale spot of the ground is not taken for ore.
            (red * red + green * green + blue * blue + 3 * ((red - green).pow(2) + (green - blue).pow(2))) as f32
        };
        let (from_ground, from_colour) = (distance(self.ground), distance(self.colour));
        ((from_ground / (from_ground + from_colour + 1.0) - 0.3) * 2.5).clamp(0.0, 1.0)
    }
}
