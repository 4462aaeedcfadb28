//! A crowded body is split into tiles, so that an edit redoes a few tiles and not all of it.
//! The tiling depends on the map alone.

use std::sync::Arc;

use imbl::OrdMap;
use imbl::ordmap::DiffItem;
use smallvec::SmallVec;

use super::bodies::{Body, Remains};
use super::jobs;
use super::program::{Cause, Dirty, Program, Role};
use super::region::Region;
use crate::geometry::Probe;
use crate::{Bounds, BrushId, Plane};

/// Names a tile: its brush, and a 1 followed by the turns that lead to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TileId {
    pub brush: BrushId,
    pub path: u64,
}

#[derive(Debug)]
pub struct Tile<T> {
    pub id: TileId,
    pub bounds: Bounds,
    pub content: T,
}

#[derive(Debug)]
pub struct Tree<T> {
    /// How many corners of the boxes of other brushes are in it.
    crowd: i32,
    node: Node<T>,
}

#[derive(Debug)]
enum Node<T> {
    Leaf(Arc<Tile<T>>),
    Fork(Arc<(Plane, [Tree<T>; 2])>),
}

impl<T> Clone for Tree<T> {
    fn clone(&self) -> Self {
        let node = match &self.node {
            Node::Leaf(tile) => Node::Leaf(tile.clone()),
            Node::Fork(fork) => Node::Fork(fork.clone()),
        };
        Self { node, ..*self }
    }
}

/// Trees are equal only if they are shared.
impl<T> PartialEq for Tree<T> {
    fn eq(&self, other: &Self) -> bool {
        self.crowd == other.crowd && self.has_tiles_of(other)
    }
}

/// The tiles of many bodies, by brush.
pub type Tiling<T> = OrdMap<BrushId, Tree<T>>;

/// The tiles that one tiling has and another lacks.
pub struct TileChanges<T> {
    pub lost: Vec<Arc<Tile<T>>>,
    pub made: Vec<Arc<Tile<T>>>,
}

/// Retiles the brushes in `role` that `dirty` reaches. `finish` fills a tile.
pub fn update<T: Send + Sync>(
    previous: &Tiling<T>,
    program: &Program,
    dirty: &Dirty,
    role: Role,
    finish: fn(Remains) -> T,
) -> (Tiling<T>, TileChanges<T>) {
    let fresh = dirty.new.iter().map(|shape| (shape, None));
    let reached = dirty.reached.iter().map(|(shape, causes)| (shape, Some(causes)));
    let jobs: Vec<_> = fresh.chain(reached).filter(|(shape, _)| shape.role == role).collect();
    let trees = jobs::each(&jobs, dirty.is_large(), |(shape, causes)| {
        let old = causes.and_then(|_| previous.get(&shape.id));
        let tiler = Tiler { body: Body::brush(program, shape), finish, is_shared: dirty.is_large() };
        Some(tiler.retile(shape.id, old, causes.iter().copied().flatten())).filter(|new| Some(new) != old)
    });
    let (mut tiling, mut changes) = (previous.clone(), TileChanges::default());
    for ((shape, _), tree) in jobs.iter().zip(trees) {
        if let Some(tree) = tree {
            changes.note(tiling.insert(shape.id, tree.clone()).as_ref(), Some(&tree));
        }
    }
    for shape in &dirty.old {
        if let Some(stale) = previous.get(&shape.id).filter(|old| tiling.get(&shape.id) == Some(old)) {
            changes.note(Some(stale), None);
            tiling.remove(&shape.id);
        }
    }
    (tiling, changes)
}

pub struct Tiler<'a, T> {
    pub body: Body<'a>,
    pub finish: fn(Remains) -> T,
    /// Whether there is enough to do for more than one thread.
    pub is_shared: bool,
}

impl<T: Send + Sync> Tiler<'_, T> {
    /// The body's tiles, given those that it had before `causes`.
    pub fn retile<'c>(
        &self,
        brush: BrushId,
        old: Option<&Tree<T>>,
        causes: impl Iterator<Item = &'c Cause>,
    ) -> Tree<T> {
        let causes: SmallVec<_, 4> = causes.filter(|cause| self.body.yields_to(&cause.shape)).collect();
        self.tile(TileId { brush, path: 1 }, self.body.region(), old, &causes)
    }

    fn tile(&self, id: TileId, region: Region, old: Option<&Tree<T>>, causes: &[&Cause]) -> Tree<T> {
        let Some(old) = old else { return self.survey(id, region) };
        let (body, bounds) = (&self.body, region.roomy_bounds());
        let causes: SmallVec<_, 4> =
            causes.iter().copied().filter(|c| body.reach_of(&c.shape).touches(&bounds)).collect();
        let crowd = old.crowd + causes.iter().map(|c| c.sign * body.corners_in(&region, &c.shape)).sum::<i32>();
        match &old.node {
            _ if causes.is_empty() => old.clone(),
            Node::Fork(fork) if crowd > body.most_corners(&region) => {
                let new = self.fork(id, region, Some(&fork.1), &causes);
                if new.halves() == Some(&fork.1) { old.clone() } else { new }
            }
            Node::Leaf(_) if crowd <= body.most_corners(&region) && !body.is_changed_by(&region, &causes) => {
                Tree { crowd, ..old.clone() }
            }
            _ => self.survey(id, region),
        }
    }

    fn survey(&self, id: TileId, region: Region) -> Tree<T> {
        let Some((crowd, remains)) = self.body.carve(&region) else { return self.fork(id, region, None, &[]) };
        let tile = Tile { id, bounds: region.roomy_bounds(), content: (self.finish)(remains) };
        Tree { crowd, node: Node::Leaf(Arc::new(tile)) }
    }

    fn fork(&self, id: TileId, region: Region, old: Option<&[Tree<T>; 2]>, causes: &[&Cause]) -> Tree<T> {
        let (plane, halves) = region.halves();
        let half = |side: usize| {
            let id = TileId { path: id.path << 1 | side as u64, ..id };
            self.tile(id, halves[side], old.map(|trees| &trees[side]), causes)
        };
        let (below, above) = jobs::both(self.is_shared, || half(0), || half(1));
        Tree { crowd: below.crowd + above.crowd, node: Node::Fork(Arc::new((plane, [below, above]))) }
    }
}

impl<T> Tree<T> {
    fn has_tiles_of(&self, other: &Self) -> bool {
        match (&self.node, &other.node) {
            (Node::Leaf(a), Node::Leaf(b)) => Arc::ptr_eq(a, b),
            (Node::Fork(a), Node::Fork(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }

    fn halves(&self) -> Option<&[Self; 2]> {
        if let Node::Fork(fork) = &self.node { Some(&fork.1) } else { None }
    }

    /// Its tile, if it has only one.
    pub fn only(&self) -> Option<&Tile<T>> {
        if let Node::Leaf(tile) = &self.node { Some(tile) } else { None }
    }

    /// Visits every tile.
    pub fn each<'a>(&'a self, visit: &mut impl FnMut(&'a Arc<Tile<T>>)) {
        self.touching(&Bounds::EVERYWHERE, visit);
    }

    /// Visits the tiles that may touch `bounds`.
    pub fn touching<'a>(&'a self, bounds: &Bounds, visit: &mut impl FnMut(&'a Arc<Tile<T>>)) {
        match &self.node {
            Node::Leaf(tile) => visit(tile),
            Node::Fork(fork) => {
                let (axis, at) = (fork.0.nearest_axis(), fork.0.d() as f64);
                if bounds.min[axis] <= at + Bounds::SLACK {
                    fork.1[0].touching(bounds, visit);
                }
                if bounds.max[axis] >= at - Bounds::SLACK {
                    fork.1[1].touching(bounds, visit);
                }
            }
        }
    }

    /// The tile that `probe` is in, if it is in the body at all.
    pub fn at(&self, probe: &impl Probe) -> &Tile<T> {
        match &self.node {
            Node::Leaf(tile) => tile,
            Node::Fork(fork) => fork.1[usize::from(!probe.is_behind(&fork.0))].at(probe),
        }
    }

    pub fn get(&self, path: u64) -> Option<&Tile<T>> {
        let mut turns = (0..path.checked_ilog2()?).rev().map(|bit| (path >> bit & 1) as usize);
        turns.try_fold(self, |tree, turn| Some(&tree.halves()?[turn]))?.only()
    }
}

impl<T> Default for TileChanges<T> {
    fn default() -> Self {
        Self { lost: Vec::new(), made: Vec::new() }
    }
}

impl<T> TileChanges<T> {
    pub fn between(old: &Tiling<T>, new: &Tiling<T>) -> Self {
        let mut changes = Self::default();
        for item in old.diff(new) {
            match item {
                DiffItem::Add(_, new) => changes.note(None, Some(new)),
                DiffItem::Update { old: (_, old), new: (_, new) } => changes.note(Some(old), Some(new)),
                DiffItem::Remove(_, old) => changes.note(Some(old), None),
            }
        }
        changes
    }

    pub fn note(&mut self, old: Option<&Tree<T>>, new: Option<&Tree<T>>) {
        match (old.and_then(Tree::halves), new.and_then(Tree::halves)) {
            _ if old.zip(new).is_some_and(|(old, new)| old.has_tiles_of(new)) => {}
            (Some(old), Some(new)) => old.iter().zip(new).for_each(|(old, new)| self.note(Some(old), Some(new))),
            _ => {
                old.inspect(|tree| tree.each(&mut |tile| self.lost.push(tile.clone())));
                new.inspect(|tree| tree.each(&mut |tile| self.made.push(tile.clone())));
            }
        }
    }
}
