//! Stage two: the rock as convex pieces. They are what is left of the solid brushes, and of the bedrock near air.

use super::bodies::{Body, Remains};
use super::jobs;
use super::program::{Dirty, Program, Role};
use super::tiles::{self, TileChanges, Tiler, Tiling, Tree};
use crate::{Bounds, BrushId, Convex, Plane};

#[derive(Clone, Debug, Default)]
pub struct Solids {
    brushes: Tiling<Rock>,
    bedrock: Option<Tree<Rock>>,
}

/// The pieces of one tile, as bare planes: there are many, and few are ever asked for.
#[derive(Debug)]
pub struct Rock {
    brush: BrushId,
    planes: Box<[Plane]>,
    sides: Box<[u16]>,
}

/// Also returns how many tiles were carved.
pub fn update(previous: &Solids, program: &Program, dirty: &Dirty) -> (Solids, usize) {
    let bedrock = || {
        let tiler = Tiler { body: Body::bedrock(program), finish: Rock::new, is_shared: dirty.is_large() };
        let causes: Vec<_> = previous.bedrock.iter().flat_map(|_| dirty.causes()).collect();
        (!program.shapes.is_empty()).then(|| tiler.retile(BrushId(0), previous.bedrock.as_ref(), causes.iter()))
    };
    let brushes = || tiles::update(&previous.brushes, program, dirty, Role::Solid, Rock::new);
    let (bedrock, (brushes, mut changes)): (_, (_, TileChanges<_>)) = jobs::both(dirty.is_large(), bedrock, brushes);
    changes.note(previous.bedrock.as_ref(), bedrock.as_ref());
    (Solids { brushes, bedrock }, changes.made.len())
}

impl Solids {
    pub fn all(&self) -> Vec<&Rock> {
        self.near(self.brushes.keys().copied(), &Bounds::EVERYWHERE)
    }

    /// The tiles of the bedrock and of `brushes` that may touch `bounds`.
    pub fn near(&self, brushes: impl IntoIterator<Item = BrushId>, bounds: &Bounds) -> Vec<&Rock> {
        let mut found = Vec::new();
        for tree in self.bedrock.iter().chain(brushes.into_iter().filter_map(|id| self.brushes.get(&id))) {
            tree.touching(bounds, &mut |tile| found.push(&tile.content));
        }
        found
    }
}

impl Rock {
    fn new(Remains { brush, pieces }: Remains) -> Self {
        let sides: Box<[u16]> = pieces.iter().map(|piece| piece.planes().len() as u16).collect();
        let mut planes = Vec::with_capacity(sides.iter().copied().map(usize::from).sum());
        pieces.iter().for_each(|piece| planes.extend_from_slice(piece.planes()));
        Self { brush, planes: planes.into(), sides }
    }

    pub fn planes(&self) -> &[Plane] {
        &self.planes
    }

    pub fn count(&self) -> usize {
        self.sides.len()
    }

    pub fn pieces(&self) -> impl Iterator<Item = (BrushId, Convex)> + '_ {
        let mut planes = self.planes.iter().copied();
        let piece = move |&sides: &u16| Convex::within_world(planes.by_ref().take(sides.into())).ok();
        self.sides.iter().filter_map(piece).map(|piece| (self.brush, piece))
    }
}
