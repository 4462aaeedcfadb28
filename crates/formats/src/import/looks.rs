//! What the faces and patches of a foreign level look like here.

use glam::{DAffine3, DVec2, DVec4};
use hammerite_core::{Face, Look, Patch, Plane, TexelMap};
use hammerite_material::Library;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::contents::{self, Meaning};
use super::owner::Owner;
use super::source::{self, Flags, Game, Level, Projection, Warning};
use super::{keys, meshes};
use crate::space::from_quake;

/// The size taken for a texture that is laid in whole pictures and cannot be found.
const USUAL_TEXTURE_SIDE: f64 = 256.0;

/// What is known of every texture that the level names.
pub(super) struct Looks<'a> {
    pub game: Game,
    meanings: FxHashMap<(&'a str, u32, u32), Meaning>,
    sizes: FxHashMap<&'a str, DVec2>,
}

impl<'a> Looks<'a> {
    pub fn new(level: &'a Level<'a>, library: impl FnOnce() -> Library, warnings: &mut Vec<Warning>) -> Self {
        let faces = level.entities.iter().flat_map(|entity| &entity.brushes).flat_map(|brush| &brush.faces);
        let patches = level.entities.iter().flat_map(|entity| &entity.patches);
        let uses = faces
            .map(|face| (face.line, face.texture, face.flags, matches!(face.projection, Projection::Repeats(_))))
            .chain(patches.map(|patch| (patch.line, patch.texture, Flags::default(), true)));
        let mut looks = Self { game: level.game, meanings: FxHashMap::default(), sizes: FxHashMap::default() };
        let (mut sized, mut seen) = (Vec::new(), FxHashSet::default());
        for (line, texture, flags, needs_size) in uses {
            let meaning = looks.meanings.entry((texture, flags.contents, flags.surface));
            let meaning = meaning.or_insert_with(|| contents::meaning(level.game, texture, flags));
            if needs_size && !meaning.hidden && seen.insert(texture) {
                sized.push((line, texture, meaning.texture.clone()));
            }
        }
        if let Some(library) = (!sized.is_empty()).then(library) {
            let (found, missing): (Vec<_>, Vec<_>) = sized.into_iter().partition(|(_, _, name)| library.contains(name));
            looks.sizes =
                found.par_iter().map(|(_, texture, name)| (*texture, library.size(name).as_dvec2())).collect();
            warnings.extend(missing.first().map(|(line, texture, _)| {
                let message = format!(
                    "this file lays textures by their size, and those that were not found ({} in all, such as \
                     \"{texture}\") were taken as {USUAL_TEXTURE_SIDE} texels. To align them, add their folder and import again",
                    missing.len()
                );
                Warning::at(*line, message)
            }));
        }
        looks
    }

    pub fn meaning(&self, texture: &'a str, flags: Flags) -> &Meaning {
        &self.meanings[&(texture, flags.contents, flags.surface)]
    }

    fn size(&self, texture: &str) -> DVec2 {
        self.sizes.get(texture).copied().unwrap_or(DVec2::splat(USUAL_TEXTURE_SIDE))
    }

    pub fn texels(&self, face: &source::Face, owner: &Owner) -> TexelMap {
        let mut rows = match face.projection {
            Projection::Texels(rows) => rows,
            Projection::Repeats([u, v]) => [u * self.size(face.texture).x, v * self.size(face.texture).y],
        };
        if let source::Plane::Equation { .. } = face.plane {
            // Doom 3 lays a texture where the brush stands before its entity turns it.
            let turn = owner.frame * DAffine3::from_translation(-owner.frame.translation);
            let TexelMap { u, v } = TexelMap { u: rows[0], v: rows[1] }.moved(&turn);
            rows = [u, v];
        }
        let [u, v] = rows.map(|row: DVec4| from_quake(row.truncate()).extend(row.w));
        TexelMap { u, v }
    }

    /// Its look, but for how the texture is laid.
    pub fn plain(&self, face: &'a source::Face) -> Look {
        let Meaning { texture, hidden, .. } = self.meaning(face.texture, face.flags).clone();
        let lightmap_scale = face.lightmap_scale.filter(|&scale| scale >= 1.0).unwrap_or(Look::DEFAULT_LIGHTMAP_SCALE);
        Look { texture, uv: Default::default(), lightmap_scale, hidden }
    }

    pub fn face(&self, plane: Plane, source: &'a source::Face, owner: &Owner) -> Face {
        let uv = Some(self.texels(source, owner).on(&plane)).filter(|uv| uv.0.iter().all(|part| part.is_finite()));
        let mut face = Face::new(plane, Look { uv: uv.unwrap_or_default(), ..self.plain(source) });
        if self.game == Game::Quake2 && source.flags != Flags::default() {
            let Flags { contents, surface, value } = source.flags;
            face.properties.set(keys::FLAGS, vec![contents.into(), surface.into(), value]);
        }
        face
    }

    pub fn curved(&self, patch: &'a source::Patch) -> Patch {
        let Meaning { texture, hidden, .. } = self.meaning(patch.texture, Flags::default()).clone();
        Patch { look: Look { hidden, ..Look::textured(texture) }, ..meshes::curved(patch, self.size(patch.texture)) }
    }
}
