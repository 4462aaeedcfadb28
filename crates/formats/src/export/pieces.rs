//! What is drawn of a level, as flat meshes in a fixed order.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, DVec3};
use hammerite_bake::{Lightmap, LitChart};
use hammerite_core::{Chunk, Decal, Surface, SurfaceKind, TexelMap, World};
use hammerite_material::{Library, Texture};
use rayon::prelude::*;

use super::ground::{self, Earth};

/// How far a decal stands off its wall, in units, so that the two do not flicker.
const DECAL_LIFT: f64 = 0.125;

/// A surface, or the part of a decal that lies on one.
#[derive(Clone)]
pub(super) struct Piece<'a> {
    pub surface: &'a Surface,
    /// With the place in its picture of each point.
    pub decal: Option<(&'a Decal, TexelMap)>,
    pub earth: Option<Arc<Earth<'a>>>,
    pub points: Arc<[DVec3]>,
    pub triangles: Arc<[[u32; 3]]>,
    pub chunk: &'a Chunk,
    pub index: usize,
}

impl<'a> Piece<'a> {
    pub fn texture(&self) -> &'a str {
        let own = self.earth.as_ref().map_or(&*self.surface.look.texture, |earth| earth.texture);
        self.decal.map_or(own, |(decal, _)| &decal.texture)
    }

    /// The opacity of each point, if it is a layer of terrain that is blended over others.
    pub fn opacities(&self) -> Option<&[u8]> {
        self.earth.as_ref()?.opacities.as_deref()
    }

    /// In whole pictures, right and down from the top left.
    pub fn uv(&self, point: DVec3, texture: &Texture) -> DVec2 {
        self.decal.map_or_else(
            || self.surface.texel(point) / texture.colour.size().as_dvec2(),
            |(_, places)| places.texel(point),
        )
    }

    pub fn is_liquid(&self) -> bool {
        self.decal.is_none() && self.surface.kind == SurfaceKind::Liquid
    }

    pub fn chart<'l>(&self, light: &'l Lightmap) -> Option<&'l LitChart> {
        light.chart(self.chunk.key, self.index, self.surface)
    }
}

/// Every surface that is not hidden or in the void, and then the decals on them.
pub(super) fn drawn(world: &World) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    for piece in world.chunks().flat_map(|chunk| drawn_in(chunk, world)) {
        match world
            .ground_of(piece.surface)
            .and_then(|ground| Some((ground, ground::plot_mesh(ground, piece.chunk.key)?)))
        {
            Some((ground, mesh)) => pieces.extend(ground::coats(&piece, ground, &mesh)),
            None => pieces.push(piece),
        }
    }
    for decal in world.map().decals.iter() {
        let under = world.chunks_touching(decal.bounds()).into_iter().flat_map(|chunk| drawn_in(chunk, world));
        pieces.extend(under.filter_map(|under| decal_on(decal, under)));
    }
    pieces
}

fn drawn_in<'a>(chunk: &'a Chunk, world: &'a World) -> impl Iterator<Item = Piece<'a>> {
    let surfaces = chunk.surfaces.iter().enumerate();
    let drawn = surfaces
        .filter(|(_, surface)| !surface.look.hidden && !surface.triangles.is_empty() && !world.is_void(surface));
    drawn.map(move |(index, surface)| Piece {
        surface,
        decal: None,
        earth: None,
        points: surface.points.clone(),
        triangles: surface.triangles.clone(),
        chunk,
        index,
    })
}

fn decal_on<'a>(decal: &'a Decal, under: Piece<'a>) -> Option<Piece<'a>> {
    let (mut points, mut triangles) = (Vec::new(), Vec::new());
    for polygon in decal.clipped_to(under.surface) {
        let first = points.len() as u32;
        triangles.extend((2..polygon.len() as u32).map(|corner| [first, first + corner - 1, first + corner]));
        points.extend(polygon.iter().map(|(point, place)| (point + under.surface.normal * DECAL_LIFT, *place)));
    }
    let corners = triangles.iter().map(|triangle: &[u32; 3]| triangle.map(|corner| points[corner as usize]));
    let area = |[a, b, c]: &[(DVec3, DVec2); 3]| (b.0 - a.0).cross(c.0 - a.0).length_squared();
    let largest = corners.max_by(|a, b| area(a).total_cmp(&area(b)))?;
    let places = TexelMap::through(largest.map(|corner| corner.0), largest.map(|corner| corner.1))?;
    let points = points.into_iter().map(|(point, _)| point).collect();
    Some(Piece { decal: Some((decal, places)), points, triangles: triangles.into(), ..under })
}

/// The textures of `pieces` by name. If some are missing, `warnings` hears of it.
pub(super) fn textures<'a>(
    pieces: &[Piece<'a>],
    library: &Library,
    warnings: &mut Vec<String>,
) -> BTreeMap<&'a str, Arc<Texture>> {
    let names: std::collections::BTreeSet<_> = pieces.iter().map(Piece::texture).collect();
    // The library would draw a labelled checker for each, and an imported level may lack hundreds.
    let grey = |name: &str| {
        let mut grey = Texture::clone(&library.get(""));
        (grey.name, grey.missing) = (name.into(), Some("it was not found".into()));
        Arc::new(grey)
    };
    let find = |name: &str| if name.is_empty() || library.contains(name) { library.get(name) } else { grey(name) };
    let textures: BTreeMap<_, _> = names.into_par_iter().map(|name| (name, find(name))).collect();
    let missing: Vec<_> =
        textures.iter().filter(|(_, texture)| texture.missing.is_some()).map(|(name, _)| format!("{name:?}")).collect();
    if !missing.is_empty() {
        let first = missing[..missing.len().min(5)].join(", ");
        warnings.push(format!("textures that were not found are plain grey ({} in all): {first}", missing.len()));
    }
    textures
}
