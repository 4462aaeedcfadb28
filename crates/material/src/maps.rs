//! Normal and specular maps, and how they differ from a labPBR pack's.

use std::sync::Arc;

use crate::{Params, Picture, Rgba, specular_texel};

/// A normal texel with no tilt, no occlusion and full height.
pub const FLAT_NORMAL: Rgba = [128, 128, 255, 255];

/// How a texture takes the light.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maps {
    /// The normal's x (right) and y (up), occlusion (255 is none) and height.
    pub normal: Arc<Picture>,
    /// Smoothness, F0 or a metal's code, porosity (to 64) and emission (0 is none).
    pub specular: Arc<Picture>,
}

impl Maps {
    /// The maps of a texture that has none.
    pub fn flat(width: u32, height: u32) -> Self {
        Self {
            normal: Arc::new(Picture::filled(width, height, FLAT_NORMAL)),
            specular: Arc::new(Picture::filled(width, height, specular_texel(&Params::FLAT, 0.0))),
        }
    }

    /// Turns a pack's normal map, whose green points down, into ours, or ours into a pack's.
    pub fn flip_green(normal: &Picture) -> Picture {
        // Mirrored about 128, so that flat stays flat.
        normal.map(|[x, y, occlusion, height]| [x, (256 - u16::from(y)).min(255) as u8, occlusion, height])
    }

    /// Turns a pack's specular map into ours. There emission runs to 254 and 255 is none, which cannot be filtered.
    pub fn specular_from_pack(specular: &Picture) -> Picture {
        let emission = |packed: u8| if packed == 255 { 0 } else { rescale(packed, 254, 255) };
        specular.map(|[smoothness, f0, porosity, packed]| [smoothness, f0, porosity, emission(packed)])
    }

    /// The normal and specular pictures as a labPBR pack has them.
    pub fn to_pack(&self) -> [Picture; 2] {
        let packed = |emission: u8| if emission == 0 { 255 } else { rescale(emission, 255, 254) };
        let specular = self.specular.map(|[smoothness, f0, porosity, glow]| [smoothness, f0, porosity, packed(glow)]);
        [Self::flip_green(&self.normal), specular]
    }
}

fn rescale(value: u8, from: u16, to: u16) -> u8 {
    ((u16::from(value) * to + from / 2) / from) as u8
}
