//! Clips decals to the walls that they cover.

use glam::{DMat3, DVec2, DVec3};

use crate::{Bounds, ChunkKey, Decal, Surface, SurfaceKind, World};

/// A surface that turns further than this cosine from a decal would smear it, and is left bare.
const LEAST_FACING: f64 = 0.2;

/// The part of a decal that lies on one triangle of a surface.
#[derive(Clone, Debug, PartialEq)]
pub struct DecalPiece {
    /// The chunk that the surface is in.
    pub chunk: ChunkKey,
    /// The surface's place in that chunk. The piece is lit by that surface's chart.
    pub surface: usize,
    /// A convex polygon, wound like the surface: each corner, and its place in the picture from 0 to 1.
    pub corners: Vec<(DVec3, DVec2)>,
}

impl Decal {
    /// A decal of `size` units lying on a wall at `position`: upright on a wall, and on a floor or ceiling with its
    /// top toward -Z.
    pub fn on_wall(texture: impl Into<String>, position: DVec3, normal: DVec3, size: DVec2) -> Self {
        let top = if normal.y.abs() > 0.9 { DVec3::NEG_Z } else { DVec3::Y };
        let right = top.cross(normal).normalize();
        let (right, up) = (right * size.x / 2.0 + 0.0, normal.cross(right) * size.y / 2.0 + 0.0);
        Self { texture: texture.into(), position, right, up, depth: 8.0, ..Self::default() }
    }

    /// The unit direction that it is seen from; zero if it has no area.
    pub fn normal(&self) -> DVec3 {
        self.right.cross(self.up).normalize_or_zero()
    }

    /// The corners of its picture, anticlockwise from the bottom left.
    pub fn corners(&self) -> [DVec3; 4] {
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| self.position + self.right * x + self.up * y)
    }

    /// The box round all that it can reach.
    pub fn bounds(&self) -> Bounds {
        let half = self.right.abs() + self.up.abs() + (self.normal() * self.depth).abs();
        Bounds::new(self.position - half, self.position + half)
    }

    /// Whether it may lie on `surface`.
    pub fn reaches(&self, surface: &Surface) -> bool {
        let is_drawn = !surface.look.hidden && !surface.look.is_sky() && surface.kind != SurfaceKind::Liquid;
        is_drawn
            && surface.normal.dot(self.normal()) > LEAST_FACING
            && self.bounds().touches(&Bounds::around(surface.points.iter().copied()))
    }

    /// Where `point` is in the picture, from 0 to 1 right and down, if the decal reaches it.
    pub fn picture_at(&self, point: DVec3) -> Option<DVec2> {
        let local = self.to_local()? * (point - self.position);
        (local.abs().max_element() <= 1.0).then(|| in_picture(local))
    }

    /// Its pieces on the walls of `world`.
    pub fn pieces(&self, world: &World) -> Vec<DecalPiece> {
        let mut pieces = Vec::new();
        for chunk in world.chunks_touching(self.bounds()) {
            for (index, surface) in chunk.surfaces.iter().enumerate().filter(|(_, surface)| !world.is_void(surface)) {
                pieces.extend(self.clipped_to(surface).into_iter().map(|corners| DecalPiece {
                    chunk: chunk.key,
                    surface: index,
                    corners,
                }));
            }
        }
        pieces
    }

    /// Its polygons on one surface, as in [`DecalPiece::corners`].
    pub fn clipped_to(&self, surface: &Surface) -> Vec<Vec<(DVec3, DVec2)>> {
        let Some(to_local) = self.to_local().filter(|_| self.reaches(surface)) else { return Vec::new() };
        let local = |point: DVec3| to_local * (point - self.position);
        let clip = |triangle: &[u32; 3]| {
            let corners = triangle.map(|corner| surface.points[corner as usize]).to_vec();
            let sides = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
            let corners = sides.fold(corners, |corners, side| clipped(&corners, |point| 1.0 - local(point).dot(side)));
            (corners.len() >= 3).then(|| corners.into_iter().map(|point| (point, in_picture(local(point)))).collect())
        };
        surface.triangles.iter().filter_map(clip).collect()
    }

    /// Into the space in which it reaches from -1 to 1 on each axis.
    fn to_local(&self) -> Option<DMat3> {
        let axes = DMat3::from_cols(self.right, self.up, self.normal() * self.depth);
        (axes.determinant() > 1e-9).then(|| axes.inverse())
    }
}

fn in_picture(local: DVec3) -> DVec2 {
    DVec2::new(1.0 + local.x, 1.0 - local.y) / 2.0
}

/// The part of a convex polygon where `height` is not negative.
fn clipped(corners: &[DVec3], height: impl Fn(DVec3) -> f64) -> Vec<DVec3> {
    let mut kept = Vec::with_capacity(corners.len() + 1);
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (start, end) = (height(from), height(to));
        kept.extend((start >= 0.0).then_some(from));
        kept.extend((start * end < 0.0).then(|| from.lerp(to, start / (start - end))));
    }
    kept
}
