//! Stage two: the rock as convex pieces. Endless rock needs none, so there is only a box of bedrock round each air brush.

use super::bodies::Body;
use super::program::{Dirty, Program, Role, Shape};
use super::tiles::{self, TileChanges, Tiling};
use crate::{Convex, Plane};

pub type Solids = Tiling<Rock>;

/// The pieces of one tile, as bare planes: there are many, and few are ever asked for.
#[derive(Debug)]
pub struct Rock {
    planes: Box<[Plane]>,
    sides: Box<[u16]>,
}

pub fn update<'a>(previous: &Solids, program: &'a Program, dirty: &'a Dirty) -> (Solids, TileChanges<Rock>) {
    let body = |shape: &'a Shape| match shape.role {
        Role::Air => Some(Body::bedrock(program, shape)),
        _ => Some(Body::brush(program, shape)),
    };
    tiles::update(previous, dirty, body, Rock::new)
}

impl Rock {
    fn new(pieces: Vec<Convex>) -> Self {
        let sides: Box<[u16]> = pieces.iter().map(|piece| piece.planes().len() as u16).collect();
        let mut planes = Vec::with_capacity(sides.iter().copied().map(usize::from).sum());
        pieces.iter().for_each(|piece| planes.extend_from_slice(piece.planes()));
        Self { planes: planes.into(), sides }
    }

    pub fn planes(&self) -> &[Plane] {
        &self.planes
    }

    pub fn count(&self) -> usize {
        self.sides.len()
    }

    pub fn pieces(&self) -> impl Iterator<Item = Convex> + '_ {
        let mut planes = self.planes.iter().copied();
        self.sides.iter().filter_map(move |&sides| Convex::within_world(planes.by_ref().take(sides.into())).ok())
    }
}
