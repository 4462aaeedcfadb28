//! The rock as additive brushes: a shell round the air, and what is left of each solid.
//!
//! A side of such a brush can wear only one look, so a piece is split wherever the wall on it changes.

use std::sync::Arc;

use glam::DVec3;
use hammerite_core::{Bounds, Brush, BrushKind, Convex, Face, GroupId, Look, Plane, Polygon, Side, World};
use rayon::prelude::*;

use crate::boxes::Boxes;
use crate::import::{self, is_hull};
use crate::space::within_world;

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

/// What the blocks are cut from.
pub(super) struct Rock<'a> {
    program: Program<'a>,
    pads: Vec<Convex>,
    pad_boxes: Boxes,
}

impl<'a> Rock<'a> {
    pub fn of(world: &'a World) -> Self {
        // Plugs are too small for Quake's compilers, which close such gaps by rounding.
        let counts = |it: &&Arc<Brush>| it.kind.is_structural() && it.properties.get(import::keys::PLUG).is_none();
        let brushes: Vec<_> =
            world.map().brushes().filter(counts).filter_map(|brush| Some((brush, world.shape(brush.id)?))).collect();
        let program = Program { boxes: Boxes::new(brushes.iter().map(|(_, shape)| shape.bounds())), brushes };
        let pads = pads(world, &program);
        Self { pad_boxes: Boxes::new(pads.iter().map(Convex::bounds)), program, pads }
    }

    /// Every look that a block may wear.
    pub fn looks(&self) -> impl Iterator<Item = &'a Look> {
        self.program.brushes.iter().flat_map(|&(brush, _)| &brush.faces).map(|face| &face.look)
    }

    pub fn blocks(&self) -> impl ParallelIterator<Item = Block> {
        let shell = (0..self.pads.len()).into_par_iter().flat_map_iter(|index| self.shell(index));
        shell.chain((0..self.program.brushes.len()).into_par_iter().flat_map_iter(|index| self.solid(index)))
    }

    /// What is left of a pad outside the air and the earlier pads.
    fn shell(&self, index: usize) -> Vec<Block> {
        let pad = &self.pads[index];
        let earlier = self.pad_boxes.touching(pad.bounds()).into_iter().filter(|&other| other < index);
        let pieces = without(pad, self.program.air_touching(pad, 0).chain(earlier.map(|other| &self.pads[other])));
        pieces.into_iter().flat_map(|piece| self.program.dressed(piece, None)).collect()
    }

    /// What later air leaves of a brush, if that is a solid.
    fn solid(&self, index: usize) -> Vec<Block> {
        let (brush, shape) = self.program.brushes[index];
        if brush.kind != BrushKind::Solid {
            return Vec::new();
        }
        let mut air = self.program.air_touching(shape, index).peekable();
        match air.peek() {
            None => vec![Block::of(brush, shape)],
            Some(_) => {
                without(shape, air).into_iter().flat_map(|piece| self.program.dressed(piece, brush.group)).collect()
            }
        }
    }
}

/// A box round each air brush, and round each entity in the rock, which would otherwise be outside and leak.
fn pads(world: &World, program: &Program) -> Vec<Convex> {
    let air = program.brushes.iter().filter(|(brush, _)| brush.kind == BrushKind::Air && !is_hull(brush));
    let in_no_brush = |&point: &DVec3| {
        let near = program.boxes.touching(Bounds::around([point]));
        !near.into_iter().any(|index| program.brushes[index].1.contains(point))
    };
    let buried = world.map().entities.iter().filter_map(|entity| entity.position).filter(in_no_brush);
    let pad = |bounds: Bounds| {
        let padded = within_world(Bounds { min: bounds.min.floor(), max: bounds.max.ceil() }.grown(SHELL));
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
