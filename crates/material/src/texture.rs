//! A texture that is ready to be drawn and baked.

use std::sync::Arc;

use glam::{DVec3, Vec2, Vec3};
use xxhash_rust::xxh3::Xxh3;

use crate::synthesizer::{Relief, paint_relief};
use crate::{Hotspot, Maps, Params, Picture, names, paint, placeholder, srgb};

/// A colour picture, and all that belongs with it.
#[derive(Clone, Debug)]
pub struct Texture {
    /// The name that it was asked for by.
    pub name: String,
    /// Its colour, in sRGB.
    pub colour: Arc<Picture>,
    /// What it gives off, in sRGB, at any size: `NAME_emission`, or else the specular map's emission.
    pub emission: Option<Arc<Picture>>,
    /// How it takes the light. `None` is flat and matte.
    pub maps: Option<Maps>,
    /// What its maps were painted with.
    pub params: Option<Params>,
    /// Its rectangles, if it is a trim sheet.
    pub hotspots: Vec<Hotspot>,
    /// Why this is a checker, and not what was asked for.
    pub missing: Option<String>,
    /// Why files that belong with it were left out.
    pub warnings: Vec<String>,
    /// The mean linear colour of what is not cut out.
    pub mean_albedo: Vec3,
    /// The mean linear emission.
    pub mean_glow: Vec3,
    /// A hash of what the bake reads: colour and emission.
    pub digest: u64,
    pub(crate) own: OwnMaps,
}

/// The maps that an artist made. They win over painted ones.
#[derive(Clone, Debug, Default)]
pub(crate) struct OwnMaps {
    pub(crate) emission: Option<Arc<Picture>>,
    pub(crate) normal: Option<Arc<Picture>>,
    pub(crate) specular: Option<Arc<Picture>>,
    /// True heights, to paint from in place of brightness.
    pub(crate) relief: Option<Arc<Relief>>,
}

impl Texture {
    pub(crate) fn new(name: &str, colour: Arc<Picture>, own: OwnMaps, params: Option<Params>) -> Self {
        let painted = params.as_ref().map(|params| match &own.relief {
            Some(relief) => paint_relief(&colour, relief, params),
            None => paint(&colour, params),
        });
        let base = painted.or_else(|| (own.normal.is_some() || own.specular.is_some()).then(|| Maps::flat(1, 1)));
        let maps = base.map(|base| Maps {
            normal: own.normal.clone().unwrap_or(base.normal),
            specular: own.specular.clone().unwrap_or(base.specular),
        });
        let emission = own.emission.clone().or_else(|| glow_of(&colour, &maps.as_ref()?.specular));
        let mut hash = Xxh3::new();
        for picture in [Some(&colour), emission.as_ref()].into_iter().flatten() {
            hash.update(&picture.width.to_le_bytes());
            hash.update(picture.bytes());
        }
        Self {
            name: name.to_owned(),
            mean_albedo: mean(&colour, names::is_masked(name)),
            mean_glow: emission.as_ref().map_or(Vec3::ZERO, |emission| mean(emission, false)),
            digest: hash.digest(),
            colour,
            emission,
            maps,
            params,
            hotspots: Vec::new(),
            missing: None,
            warnings: Vec::new(),
            own,
        }
    }

    pub(crate) fn plain(name: &str, colour: Picture) -> Self {
        Self::new(name, Arc::new(colour), OwnMaps::default(), None)
    }

    pub(crate) fn stand_in(name: &str, reason: String) -> Self {
        Self { missing: Some(reason), ..Self::plain(name, placeholder::labelled_checker(name)) }
    }

    /// The same texture with its maps painted afresh, or with none but the artist's.
    pub fn repainted(&self, params: Option<Params>) -> Self {
        let painted = Self::new(&self.name, self.colour.clone(), self.own.clone(), params);
        Self { hotspots: self.hotspots.clone(), missing: self.missing.clone(), ..painted }
    }

    /// Its colour, or its emission where that is brighter.
    pub(crate) fn appearance(&self) -> Picture {
        let (colour, size) = (&self.colour, self.colour.size());
        Picture::from_fn(size.x, size.y, |x, y| {
            let [red, green, blue, alpha] = colour.at(x, y);
            let glow = self.emission.as_ref().map_or([0; 4], |emission| emission.stretched(x, y, size));
            [red.max(glow[0]), green.max(glow[1]), blue.max(glow[2]), alpha]
        })
    }

    /// Whether an artist made the normal map, and the specular map.
    pub fn has_own_maps(&self) -> [bool; 2] {
        [self.own.normal.is_some(), self.own.specular.is_some()]
    }

    /// Whether it is an opening to the sky.
    pub fn is_sky(&self) -> bool {
        names::is_sky(&self.name)
    }

    /// Whether it is cut out by its alpha.
    pub fn is_masked(&self) -> bool {
        names::is_masked(&self.name)
    }

    /// The linear colour at a point, in texels.
    #[inline]
    pub fn albedo(&self, texel: Vec2) -> Vec3 {
        srgb::decode_rgb(self.colour.wrapped(texel))
    }

    /// The linear emission at a point, in texels of the colour picture.
    #[inline]
    pub fn glow(&self, texel: Vec2) -> Vec3 {
        self.emission.as_ref().map_or(Vec3::ZERO, |emission| {
            srgb::decode_rgb(emission.wrapped(texel * emission.size().as_vec2() / self.colour.size().as_vec2()))
        })
    }

    /// The alpha at a point, from 0 to 1.
    #[inline]
    pub fn alpha(&self, texel: Vec2) -> f32 {
        f32::from(self.colour.wrapped(texel)[3]) / 255.0
    }

    /// Whether the eye and light stop at this point.
    #[inline]
    pub fn is_opaque(&self, texel: Vec2) -> bool {
        self.alpha(texel) >= 0.5 || !self.is_masked()
    }
}

/// The light that the specular map's emission stands for, if there is any.
fn glow_of(colour: &Picture, specular: &Picture) -> Option<Arc<Picture>> {
    specular.texels.iter().any(|texel| texel[3] > 0).then(|| {
        Arc::new(Picture::from_fn(colour.width, colour.height, |x, y| {
            let share = f32::from(specular.stretched(x, y, colour.size())[3]) / 255.0;
            srgb::encode_rgb(srgb::decode_rgb(colour.at(x, y)) * share, 255)
        }))
    })
}

fn mean(picture: &Picture, skip_holes: bool) -> Vec3 {
    let seen = picture.texels.iter().filter(|texel| !skip_holes || texel[3] >= 128);
    let (sum, count) =
        seen.fold((DVec3::ZERO, 0u64), |(sum, count), &texel| (sum + srgb::decode_rgb(texel).as_dvec3(), count + 1));
    (sum / count.max(1) as f64).as_vec3()
}
