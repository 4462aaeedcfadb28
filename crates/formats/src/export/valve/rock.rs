//! The rock as additive brushes: a shell round the air, and what is left of each solid.
//!
//! A side of such a brush can wear only one look, so a piece is split wherever the wall on it changes.

use std::sync::Arc;

use glam::DVec3;
use hammerite_core::{Bounds, Brush, BrushKind, Convex, Face, GroupId, Look, Plane, Polygon, Side, WORLD_EDGE, World};
use rayon::prelude::*;

use crate::boxes::Boxes;
use crate::import::{self, is_hull};

/// How thick the shell is, in units.
const SHELL: f64 = 16.0;

/// A convex solid and what each of its sides looks like.
pub(super) struct Block {
    pub shape: Convex,
    /// One for each of the shape's planes.
    pub faces: Vec<Face>,
    pub group: Option<GroupId>,
}

impl Block {
    /// A brush as it stands.
    pub fn of(brush: &Brush, shape: &Convex) -> Self {
        let faces = shape.planes().iter().filter_map(|plane| Some(brush.faces[brush.face_on(plane)?].clone()));
        Self { shape: shape.clone(), faces: faces.collect(), group: brush.group }
    }
}

/// The structural brushes, in program order.
struct Program<'a> {
    brushes: Vec<(&'a Arc<Brush>, &'a Convex)>,
    boxes: Boxes,
}

pub(super) fn blocks(world: &World) -> Vec<Block> {
    // Plugs are too small for Quake's compilers, which close such gaps by rounding.
    let counts = |brush: &&Arc<Brush>| brush.kind.is_structural() && brush.properties.get(import::keys::PLUG).is_none();
    let brushes: Vec<_> =
        world.map().brushes().filter(counts).filter_map(|brush| Some((brush, world.shape(brush.id)?))).collect();
    let program = Program { boxes: Boxes::new(brushes.iter().map(|(_, shape)| shape.bounds())), brushes };
    let pads = pads(world, &program);
    let pad_boxes = Boxes::new(pads.iter().map(Convex::bounds));
    let shell = pads.par_iter().enumerate().flat_map_iter(|(index, pad)| {
        let earlier =
            pad_boxes.touching(pad.bounds()).into_iter().filter(|&other| other < index).map(|other| &pads[other]);
        let pieces = without(pad, program.air_touching(pad, 0).chain(earlier));
        pieces.into_iter().flat_map(|piece| program.dressed(piece, None))
    });
    let solids = program.brushes.par_iter().enumerate().filter(|(_, (brush, _))| brush.kind == BrushKind::Solid);
    let solids = solids.flat_map_iter(|(index, (brush, shape))| match program.air_touching(shape, index).next() {
        None => vec![Block::of(brush, shape)],
        Some(_) => {
            let pieces = without(shape, program.air_touching(shape, index));
            pieces.into_iter().flat_map(|piece| program.dressed(piece, brush.group)).collect()
        }
    });
    shell.chain(solids).collect()
}

/// A box round each air brush, and round each entity in the rock, which would otherwise be outside and leak.
fn pads(world: &World, program: &Program) -> Vec<Convex> {
    let air = program.brushes.iter().filter(|(brush, _)| brush.kind == BrushKind::Air && !is_hull(brush));
    let in_no_brush = |&point: &DVec3| {
        let near = program.boxes.touching(Bounds::around([point]));
        !near.into_iter().any(|index| program.brushes[index].1.contains(point))
    };
    let buried = world.map().entities.iter().filter_map(|entity| entity.position).filter(in_no_brush);
    let world_box = Bounds::new(DVec3::splat(1.0 - WORLD_EDGE), DVec3::splat(WORLD_EDGE - 1.0));
    let pad = |bounds: Bounds| {
        let padded = Bounds { min: bounds.min.floor(), max: bounds.max.ceil() }.grown(SHELL).intersection(&world_box);
        Brush::cuboid(BrushKind::Solid, padded, &Look::default()).ok()?.shape().ok()
    };
    air.map(|(_, shape)| shape.bounds()).chain(buried.map(|point| Bounds::around([point]))).filter_map(pad).collect()
}

fn without<'a>(shape: &Convex, cutters: impl Iterator<Item = &'a Convex>) -> Vec<Convex> {
    cutters.fold(vec![shape.clone()], |pieces, cutter| {
        let mut left = Vec::with_capacity(pieces.len());
        for piece in pieces {
            if !(piece.bounds().touches(&cutter.bounds()) && piece.subtract(cutter, &mut left)) {
                left.push(piece);
            }
        }
        left
    })
}

/// What the wall on one side of a piece wears.
enum Worn<'a> {
    /// No wall is there.
    Nothing,
    /// This face, all over.
    One(&'a Face),
    /// Different looks on the two sides of this plane.
    Changes(Plane),
}

impl<'a> Program<'a> {
    fn air_touching(&self, shape: &Convex, from: usize) -> impl Iterator<Item = &'a Convex> {
        let near = self.boxes.touching(shape.bounds()).into_iter().filter(move |&index| index >= from);
        near.map(|index| self.brushes[index]).filter(|(brush, _)| brush.kind == BrushKind::Air).map(|(_, shape)| shape)
    }

    fn dressed(&self, piece: Convex, group: Option<GroupId>) -> Vec<Block> {
        let (mut blocks, mut pending) = (Vec::new(), vec![piece]);
        while let Some(shape) = pending.pop() {
            let worn: Vec<_> = shape.polygons().map(|side| self.worn_on(&side)).collect();
            if let Some(Worn::Changes(plane)) = worn.iter().find(|worn| matches!(worn, Worn::Changes(_))) {
                pending.extend([shape.clone().clipped(plane), shape.clipped(&plane.flipped())].into_iter().flatten());
                continue;
            }
            let seen =
                || worn.iter().filter_map(|worn| if let Worn::One(face) = worn { Some(&face.look) } else { None });
            // Quake takes a brush's contents from its textures, so the unseen sides agree with the seen ones.
            let unseen = seen().find(|look| !look.is_sky()).or(seen().next());
            let unseen = Look {
                hidden: unseen.is_none_or(|look| look.hidden),
                ..Look::textured(unseen.map(|look| look.texture.clone()).unwrap_or_default())
            };
            let face = |(&plane, worn): (&Plane, &Worn)| match worn {
                Worn::One(face) => Face { plane, ..(*face).clone() },
                _ => Face::new(plane, unseen.clone()),
            };
            blocks.push(Block { faces: shape.planes().iter().zip(&worn).map(face).collect(), shape, group });
        }
        blocks
    }

    fn worn_on(&self, side: &Polygon) -> Worn<'a> {
        let mut worn = Worn::Nothing;
        let mut border = None;
        for (brush, shape) in self.boxes.touching(side.bounds()).into_iter().rev().map(|index| self.brushes[index]) {
            let own = brush.kind.seen(side.plane());
            let Some(face) = brush.face_on(&own).map(|index| &brush.faces[index]) else { continue };
            let rim = || shape.planes().iter().filter(|&&plane| plane != own);
            if rim().try_fold(side.clone(), Polygon::clipped).is_none() {
                continue;
            }
            match (&worn, border) {
                (Worn::One(latest), Some(border)) if latest.look != face.look => return Worn::Changes(border),
                (Worn::Nothing, _) => worn = Worn::One(face),
                _ => {}
            }
            match rim().find(|plane| side.side(plane) == Side::Across) {
                Some(plane) => border = border.or(Some(*plane)),
                None => break,
            }
        }
        worn
    }
}
