//! The walls of a hole: the faces of its brush, where they are under the ground.
//!
//! The compiler makes no wall between two airs, and ground stands in the open air. Where there is rock beyond a face,
//! such as a jacket, the wall is the compiler's own and none is added.

use glam::DVec3;
use hammerite_terrain::Posts;

use super::clip::{Hull, Piece, add_fan, plane_through, split};
use super::ground::Cutter;
use crate::compiler::program::{Program, Role, Shape};
use crate::{Bounds, FaceId, Ground, Map, Polygon, Surface, SurfaceKind};

/// A face is judged by what lies this far beyond it.
const BEYOND: f64 = 1e-4;

/// The level that a ground stands in.
pub struct Setting<'a> {
    pub map: &'a Map,
    pub program: &'a Program,
}

impl Setting<'_> {
    /// The structural brushes that touch `bounds`, in order, each with whether it is open air: air with a sky face,
    /// or that holds the whole terrain. Their cells would not do, since how those are cut depends on far brushes.
    pub(super) fn brushes_round(&self, ground: &Ground, bounds: Bounds) -> Vec<(Hull, bool)> {
        let (inland, mut shapes) = (ground.terrain.footprint().grown(-1.0), Vec::new());
        self.program.index.touching(&bounds, |shape| shapes.extend(shape.role.is_structural().then_some(shape)));
        shapes.sort_unstable_by_key(|shape| shape.order);
        let is_open = |shape: &Shape| {
            let holds_all = shape.bounds().encloses(&inland.intersection(&slab_of(shape.bounds())));
            let has_sky = self.map.brush(shape.id).is_some_and(|it| it.faces.iter().any(|face| face.look.is_sky()));
            shape.role == Role::Air && (holds_all || has_sky)
        };
        shapes.into_iter().map(|shape| (Hull::of(&shape.convex), is_open(shape))).collect()
    }
}

/// Everything at the heights of `bounds`.
fn slab_of(bounds: Bounds) -> Bounds {
    Bounds { min: DVec3::MIN.with_y(bounds.min.y), max: DVec3::MAX.with_y(bounds.max.y) }
}

/// One surface for each face of `cutter` that has earth beyond it.
pub(super) fn surfaces(ground: &Ground, cutter: &Cutter, setting: &Setting) -> Vec<Surface> {
    let (Some(brush), Some(shape)) = (setting.map.brush(cutter.id), setting.program.shapes.get(&cutter.id)) else {
        return Vec::new();
    };
    let reach = cutter.hull.bounds.grown(1.0);
    let round = setting.brushes_round(ground, reach);
    let others = ground.cutters.iter().filter(|other| other.id != cutter.id && other.hull.bounds.touches(&reach));
    let others: Vec<&Hull> = others.map(|other| &other.hull).collect();
    let line = |polygon: Polygon| {
        let (index, plane) = (brush.face_on(polygon.plane())?, polygon.plane().flipped());
        let shift = plane.normal() * BEYOND;
        let whole: Piece = polygon.corners().into_iter().rev().map(|corner| corner - shift).collect();
        let in_air = round.iter().fold(Vec::new(), |pieces, (hull, is_open)| {
            hull.take_from(pieces).into_iter().chain(hull.inside(&whole).filter(|_| *is_open)).collect()
        });
        let mut buried = Vec::new();
        for piece in others.iter().fold(in_air, |pieces, other| other.take_from(pieces)) {
            keep_buried(ground, piece, &mut buried);
        }
        let (mut points, mut triangles) = (Vec::new(), Vec::new());
        buried.iter().filter(|piece| !is_sliver(piece)).for_each(|piece| add_fan(&mut points, &mut triangles, piece));
        (!triangles.is_empty()).then(|| Surface {
            face: FaceId { brush: brush.id, index: index as u32 },
            kind: SurfaceKind::Detail,
            look: brush.faces[index].look.clone(),
            plane,
            normal: plane.normal(),
            points: points.into_iter().map(|point| point + shift).collect(),
            triangles: triangles.into(),
            spots: Default::default(),
        })
    };
    let mut surfaces: Vec<Surface> = shape.convex.polygons().filter_map(line).collect();
    surfaces.sort_by_key(|surface| surface.face);
    surfaces
}

/// Whether it is only what the step beyond a face left of it.
fn is_sliver(piece: &Piece) -> bool {
    let fan = piece[1..].windows(2).map(|pair| (pair[0] - piece[0]).cross(pair[1] - piece[0]).length());
    fan.sum::<f64>() < 8.0 * BEYOND * Bounds::around(piece.iter().copied()).size().length()
}

fn keep_buried(ground: &Ground, piece: Piece, kept: &mut Vec<Piece>) {
    let Bounds { min, max } = ground.terrain.footprint();
    let sides = [(max, DVec3::X), (max, DVec3::Z), (min, DVec3::NEG_X), (min, DVec3::NEG_Z)];
    let within =
        sides.into_iter().try_fold(piece, |piece, (at, out)| split(&piece, plane_through(at.with_y(0.0), out)).behind);
    if let Some((posts, piece)) = within.and_then(|p| Some((ground.posts_under(Bounds::around(p.iter().copied()))?, p)))
    {
        keep_under(ground, posts, piece, kept);
    }
}

/// Halves `posts` only for as long as the ground passes through the piece's heights, so a deep wall stays whole.
fn keep_under(ground: &Ground, posts: Posts, piece: Piece, kept: &mut Vec<Piece>) {
    let (own, earth) = (Bounds::around(piece.iter().copied()), ground.bounds(posts));
    let [wide, deep] = [0, 1].map(|axis| posts.last[axis] - posts.first[axis]);
    if own.max.y <= earth.min.y {
        kept.push(piece);
    } else if own.min.y >= earth.max.y {
    } else if wide.max(deep) == 1 {
        let triangles @ [[corner, ..], _] = ground.triangles_of(posts.first);
        let halves = split(&piece, plane_through(corner, DVec3::new(1.0, 0.0, 1.0).normalize()));
        for ([a, b, c], half) in triangles.into_iter().zip([halves.front, halves.behind]) {
            kept.extend(half.and_then(|half| split(&half, plane_through(a, (b - a).cross(c - a).normalize())).behind));
        }
    } else {
        let (axis, mut before, mut after) = (usize::from(deep > wide), posts, posts);
        before.last[axis] = posts.first[axis].midpoint(posts.last[axis]);
        after.first[axis] = before.last[axis];
        let halves = split(&piece, plane_through(ground.point(after.first), [DVec3::X, DVec3::NEG_Z][axis]));
        for (posts, half) in [(before, halves.behind), (after, halves.front)] {
            half.into_iter().for_each(|half| keep_under(ground, posts, half, kept));
        }
    }
}
