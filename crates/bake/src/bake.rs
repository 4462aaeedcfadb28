//! A bake from scratch.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use hammerite_core::{Cancelled, FaceId, Observer, World};
use hammerite_material::Library;
use thiserror::Error;

use crate::{
    Lightmap, Quality, SLOTS,
    progress::Part,
    sheet::chart_of,
    solver::{Solver, packed},
};

/// The most texels that a level may have. A bake of that size takes about 4 GB.
pub const MOST_TEXELS: usize = 24_000_000;

/// How many faces a refusal names.
const NAMED_FACES: usize = 5;

/// A finished bake.
pub struct Bake {
    /// The light.
    pub lightmap: Lightmap,
    /// How many shadow and gather rays it took.
    pub rays: u64,
    /// How many of those were in the thorough gather.
    pub gather_rays: u64,
}

/// Why there is no bake.
#[derive(Clone, Debug, Error, PartialEq)]
pub enum BakeError {
    /// The observer stopped it.
    #[error("the bake was cancelled")]
    Cancelled(#[from] Cancelled),
    /// The level has more than [`MOST_TEXELS`].
    #[error(
        "the level needs {texels} lightmap texels, and the limit is {MOST_TEXELS}. Give a larger lightmap_scale to \
         the faces that take most: {}",
        list(largest)
    )]
    TooLarge {
        /// How many it has.
        texels: usize,
        /// The faces with the most texels, and how many each has.
        largest: Vec<(FaceId, usize)>,
    },
}

fn list(faces: &[(FaceId, usize)]) -> String {
    let describe = |(face, texels): &(FaceId, usize)| format!("face {} of brush {} ({texels})", face.index, face.brush);
    faces.iter().map(describe).collect::<Vec<_>>().join(", ")
}

/// Lights `world` from scratch, on the current thread pool. The result is the same on any number of threads.
pub fn bake(world: &World, library: &Library, quality: Quality, observer: &dyn Observer) -> Result<Bake, BakeError> {
    let mut solver = lit_directly(world, library, quality, &Part::new(observer, 0.02..0.25))?;
    let everything = solver.keys();
    solver.reflect(&everything);
    solver.bounce(&everything, &Part::new(observer, 0.25..0.98))?;
    observer.stage("atlas");
    let (rays, gather_rays) = (solver.rays, solver.gather_rays);
    let (chunks, modulations) = solver.into_chunks();
    let lightmap = packed(chunks, modulations);
    observer.progress(1.0);
    Ok(Bake { lightmap, rays, gather_rays })
}

/// A draft of the light that comes straight from the lamps: the quick way to learn which of them reach a wall.
pub fn direct_light(world: &World, library: &Library, observer: &dyn Observer) -> Result<Lightmap, BakeError> {
    let (chunks, modulations) = lit_directly(world, library, Quality::Draft, observer)?.into_chunks();
    Ok(packed(chunks, modulations))
}

fn lit_directly(
    world: &World,
    library: &Library,
    quality: Quality,
    observer: &dyn Observer,
) -> Result<Solver, BakeError> {
    observer.stage("scene");
    check_size(world)?;
    let mut solver = Solver::new(quality);
    solver.follow(world, library);
    solver.expect_no_edits();
    observer.stage("direct light");
    solver.light_directly(&solver.keys(), observer)?;
    Ok(solver)
}

/// How many texels `world` needs, unless that is too many.
pub(crate) fn check_size(world: &World) -> Result<usize, BakeError> {
    let surfaces = || world.chunks().flat_map(|chunk| &chunk.surfaces).filter(|surface| !world.is_void(surface));
    let sizes = || surfaces().filter_map(|surface| Some((surface.face, chart_of(surface)?.texels())));
    let texels = sizes().map(|size| size.1).sum();
    if texels <= MOST_TEXELS {
        return Ok(texels);
    }
    let mut faces: BTreeMap<FaceId, usize> = BTreeMap::new();
    sizes().for_each(|(face, texels)| *faces.entry(face).or_default() += texels);
    let mut largest: Vec<_> = faces.into_iter().collect();
    largest.sort_by_key(|face| Reverse(face.1));
    largest.truncate(NAMED_FACES);
    Err(BakeError::TooLarge { texels, largest })
}

impl Lightmap {
    /// What a designer should know about this light: darkness, faces out of slots, and textures not found.
    pub fn warnings(&self, library: &Library) -> Vec<String> {
        let crowded: BTreeSet<FaceId> = self.crowded().map(|surface| surface.face).collect();
        let names: BTreeSet<&str> = self.charts().map(|(surface, _)| &*surface.look.texture).collect();
        let missing = names.into_iter().filter(|name| library.get(name).missing.is_some());
        let faces =
            some_of(crowded.into_iter().map(|face| format!("face {} of brush {}", face.index, face.brush)).collect());
        let crowded = faces
            .map(|faces| format!("more than {SLOTS} dynamic lights shine on {faces}; the weakest there became static"));
        let missing = some_of(missing.map(|name| format!("{name:?}")).collect());
        let dark = self.is_dark().then(|| "no light falls anywhere; add a light, or a sun and a sky face".into());
        dark.into_iter()
            .chain(crowded)
            .chain(missing.map(|names| format!("baked in grey, as no texture was found for {names}")))
            .collect()
    }
}

/// The first few of a list that is not empty.
fn some_of(names: Vec<String>) -> Option<String> {
    let more = names.len().saturating_sub(NAMED_FACES);
    let first = names[..names.len() - more].join(", ");
    (!names.is_empty()).then(|| if more == 0 { first } else { format!("{first} and {more} more") })
}
