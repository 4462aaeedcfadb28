//! A texture as the bake sees it: blurred to the size of a lightmap texel.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use hammerite_material::{Halving, Library, Picture, Texture, mip_chain, srgb};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// A picture and its smaller copies.
struct Pyramid {
    whole: Arc<Picture>,
    smaller: Vec<Picture>,
}

impl Pyramid {
    fn new(whole: &Arc<Picture>) -> Self {
        Self { whole: whole.clone(), smaller: mip_chain(whole, Halving::Colour) }
    }

    /// Linear colour and alpha, averaged over a square. Both measures are in widths of the picture.
    fn blurred(&self, at: Vec2, width: f32) -> Vec4 {
        let halvings = ((width * self.whole.width as f32 * 0.75).max(1.0) as u32).ilog2() as usize;
        let picture =
            halvings.min(self.smaller.len()).checked_sub(1).map_or(&*self.whole, |level| &self.smaller[level]);
        let tap = |x: f32, y: f32| {
            let texel = picture.wrapped((at + Vec2::new(x, y) * width) * picture.size().as_vec2());
            srgb::decode_rgb(texel).extend(f32::from(texel[3]) / 255.0)
        };
        if picture.texels.len() == 1 {
            return tap(0.0, 0.0);
        }
        (tap(-0.25, -0.25) + tap(0.25, -0.25) + tap(-0.25, 0.25) + tap(0.25, 0.25)) / 4.0
    }
}

pub(crate) struct Paint {
    pub texture: Arc<Texture>,
    colour: Pyramid,
    emission: Option<Pyramid>,
}

impl Paint {
    fn new(texture: Arc<Texture>) -> Self {
        let emission = texture.emission.as_ref().filter(|_| texture.mean_glow != Vec3::ZERO);
        // The lettering of a missing texture's stand-in is not worth blurring.
        let plain = || Arc::new(Picture::filled(1, 1, srgb::encode_rgb(texture.mean_albedo, 255)));
        let colour = if texture.missing.is_some() { plain() } else { texture.colour.clone() };
        Self { colour: Pyramid::new(&colour), emission: emission.map(Pyramid::new), texture }
    }

    pub fn size(&self) -> Vec2 {
        self.texture.colour.size().as_vec2()
    }

    pub fn glows(&self) -> bool {
        self.emission.is_some()
    }

    /// Albedo and alpha round a point, measured in widths of the picture.
    pub fn colour(&self, at: Vec2, width: f32) -> Vec4 {
        self.colour.blurred(at, width)
    }

    /// Emission round a point, measured in widths of the picture.
    pub fn glow(&self, at: Vec2, width: f32) -> Vec3 {
        self.emission.as_ref().map_or(Vec3::ZERO, |emission| emission.blurred(at, width).truncate())
    }
}

/// The paints in use, by the names that the map gives them.
#[derive(Default)]
pub(crate) struct Palette {
    library: Library,
    paints: FxHashMap<Arc<str>, Arc<Paint>>,
}

impl Palette {
    /// Follows `library`, and returns the names whose colour or emission is no longer the same.
    pub fn follow(&mut self, library: &Library) -> FxHashSet<Arc<str>> {
        if self.library.is_same(library) {
            return FxHashSet::default();
        }
        self.library = library.clone();
        self.paints
            .extract_if(|name, paint| library.get(name).digest != paint.texture.digest)
            .map(|entry| entry.0)
            .collect()
    }

    pub fn load<'a>(&mut self, names: impl Iterator<Item = &'a str>) {
        let new: FxHashSet<_> = names.filter(|name| !self.paints.contains_key(*name)).collect();
        let paint = |name: &str| (name.into(), Arc::new(Paint::new(self.library.get(name))));
        self.paints.extend(new.into_par_iter().map(paint).collect::<Vec<_>>());
    }

    /// How brightly a texture glows on the whole; not at all if it was never loaded.
    pub fn mean_glow(&self, name: &str) -> f32 {
        self.paints.get(name).map_or(0.0, |paint| paint.texture.mean_glow.max_element())
    }

    /// A paint that was loaded.
    pub fn get(&self, name: &str) -> &Arc<Paint> {
        &self.paints[name]
    }
}
