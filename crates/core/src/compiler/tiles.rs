//! A crowded body is split into tiles, so that an edit redoes a few tiles and not all of it.
//! The tiling depends on the map alone.

use std::sync::Arc;

use glam::{DVec3, IVec3};
use imbl::OrdMap;
use imbl::ordmap::DiffItem;
use smallvec::SmallVec;

use super::bodies::Body;
use super::jobs;
use super::program::{Dirty, Shape};
use crate::geometry::Probe;
use crate::{Bounds, BrushId, Convex, Plane};

const NARROWEST_TILE: i32 = 32;

/// A box with whole-number sides.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    pub min: IVec3,
    pub max: IVec3,
}

impl Region {
    /// The smallest region that holds `bounds`, but for rounding.
    pub fn around(bounds: &Bounds) -> Self {
        let snug = bounds.grown(-Bounds::SLACK);
        let min = snug.min.floor().as_ivec3();
        Self { min, max: snug.max.ceil().as_ivec3().max(min + 1) }
    }

    /// The sides that cut it out of `whole`. The others may miss a body by rounding, so they cut nothing.
    pub fn planes_within(self, whole: &Self) -> impl Iterator<Item = Plane> {
        let low = move |axis| (self.min[axis] > whole.min[axis]).then(|| Plane::across(axis, self.min[axis]).flipped());
        let high = move |axis| (self.max[axis] < whole.max[axis]).then(|| Plane::across(axis, self.max[axis]));
        (0..3).flat_map(move |axis| [low(axis), high(axis)]).flatten()
    }

    pub fn bounds(&self) -> Bounds {
        Bounds { min: self.min.as_dvec3(), max: self.max.as_dvec3() }
    }

    pub fn solid(&self) -> Convex {
        Convex::cuboid(self.min.to_array(), self.max.to_array())
    }

    /// Of two regions that abut, only one holds a point between them.
    pub fn holds(&self, point: DVec3) -> bool {
        self.min.as_dvec3().cmple(point).all() && point.cmplt(self.max.as_dvec3()).all()
    }

    /// Splits the longest side at the roundest number in its middle half, where walls tend to be anyway.
    fn halves(&self) -> (Plane, [Self; 2]) {
        let axis = (self.max - self.min).max_position();
        let quarter = (self.max[axis] - self.min[axis]) / 4;
        let (low, high) = (self.min[axis] + quarter - 1, self.max[axis] - quarter);
        let at = if low < 0 && high >= 0 { 0 } else { high & (-1 << ((low ^ high) as u32).ilog2()) };
        let (mut below, mut above) = (*self, *self);
        (below.max[axis], above.min[axis]) = (at, at);
        (Plane::across(axis, at), [below, above])
    }
}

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
pub enum Tree<T> {
    Leaf(Arc<Tile<T>>),
    Fork(Arc<(Plane, [Tree<T>; 2])>),
}

impl<T> Clone for Tree<T> {
    fn clone(&self) -> Self {
        match self {
            Self::Leaf(tile) => Self::Leaf(tile.clone()),
            Self::Fork(fork) => Self::Fork(fork.clone()),
        }
    }
}

/// Trees are equal only if they are shared.
impl<T> PartialEq for Tree<T> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Leaf(a), Self::Leaf(b)) => Arc::ptr_eq(a, b),
            (Self::Fork(a), Self::Fork(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

/// The tiles of many bodies, by brush.
pub type Tiling<T> = OrdMap<BrushId, Tree<T>>;

/// The tiles that one tiling has and another lacks.
pub struct TileChanges<T> {
    pub lost: Vec<Arc<Tile<T>>>,
    pub made: Vec<Arc<Tile<T>>>,
}

/// Retiles whatever `dirty` reaches. `body` gives a shape's body, if it has one, and `finish` fills a tile.
pub fn update<'a, T: Send + Sync>(
    previous: &Tiling<T>,
    dirty: &'a Dirty,
    body: impl Fn(&'a Shape) -> Option<Body<'a>> + Sync,
    finish: fn(Vec<Convex>) -> T,
) -> (Tiling<T>, TileChanges<T>) {
    let fresh = dirty.new.iter().map(|shape| (shape, None));
    let reached =
        dirty.reached.iter().filter_map(|(shape, causes)| Some((shape, Some((previous.get(&shape.id)?, causes)))));
    let jobs: Vec<_> = fresh.chain(reached).filter(|(shape, _)| shape.role.is_structural()).collect();
    let trees = jobs::each(&jobs, |(shape, old)| {
        let tiler = Tiler { body: body(shape)?, finish };
        let reaches: SmallVec<[Bounds; 4]> =
            old.iter().flat_map(|(_, causes)| causes.iter()).filter_map(|cause| tiler.body.reach_of(cause)).collect();
        let old = old.map(|(tree, _)| tree);
        Some(tiler.tile(TileId { brush: shape.id, path: 1 }, tiler.body.region(), old, &reaches))
            .filter(|new| Some(new) != old)
    });
    let (mut tiling, mut changes) = (previous.clone(), TileChanges { lost: Vec::new(), made: Vec::new() });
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

struct Tiler<'a, T> {
    body: Body<'a>,
    finish: fn(Vec<Convex>) -> T,
}

impl<T: Send + Sync> Tiler<'_, T> {
    fn tile(&self, id: TileId, region: Region, old: Option<&Tree<T>>, reaches: &[Bounds]) -> Tree<T> {
        let bounds = region.bounds().grown(2.0 * Bounds::SLACK);
        let reaches: SmallVec<[Bounds; 4]> = reaches.iter().filter(|reach| reach.touches(&bounds)).copied().collect();
        if let Some(old) = old.filter(|_| reaches.is_empty()) {
            return old.clone();
        }
        if let Some(pieces) = self.body.pieces(&region, (region.max - region.min).max_element() > NARROWEST_TILE) {
            return Tree::Leaf(Arc::new(Tile { id, bounds, content: (self.finish)(pieces) }));
        }
        let (plane, halves) = region.halves();
        let old = if let Some(Tree::Fork(fork)) = old { Some(&fork.1) } else { None };
        let half = |side: usize| {
            let id = TileId { path: id.path << 1 | side as u64, ..id };
            self.tile(id, halves[side], old.map(|trees| &trees[side]), &reaches)
        };
        let is_much_work = old.is_none() || reaches.len() > 8;
        let (below, above) = if is_much_work { rayon::join(|| half(0), || half(1)) } else { (half(0), half(1)) };
        Tree::Fork(Arc::new((plane, [below, above])))
    }
}

impl<T> Tree<T> {
    /// Visits every tile.
    pub fn each<'a>(&'a self, visit: &mut impl FnMut(&'a Arc<Tile<T>>)) {
        self.touching(&Bounds::EVERYWHERE, visit);
    }

    /// Visits the tiles that may touch `bounds`.
    pub fn touching<'a>(&'a self, bounds: &Bounds, visit: &mut impl FnMut(&'a Arc<Tile<T>>)) {
        match self {
            Self::Leaf(tile) => visit(tile),
            Self::Fork(fork) => {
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
        match self {
            Self::Leaf(tile) => tile,
            Self::Fork(fork) => fork.1[usize::from(!probe.is_behind(&fork.0))].at(probe),
        }
    }

    pub fn get(&self, path: u64) -> Option<&Tile<T>> {
        let turns = (0..path.checked_ilog2()?).rev().map(|bit| (path >> bit & 1) as usize);
        let mut tree = self;
        for turn in turns {
            let Self::Fork(fork) = tree else { return None };
            tree = &fork.1[turn];
        }
        if let Self::Leaf(tile) = tree { Some(tile) } else { None }
    }
}

impl<T> TileChanges<T> {
    pub fn between(old: &Tiling<T>, new: &Tiling<T>) -> Self {
        let mut changes = Self { lost: Vec::new(), made: Vec::new() };
        for item in old.diff(new) {
            match item {
                DiffItem::Add(_, new) => changes.note(None, Some(new)),
                DiffItem::Update { old: (_, old), new: (_, new) } => changes.note(Some(old), Some(new)),
                DiffItem::Remove(_, old) => changes.note(Some(old), None),
            }
        }
        changes
    }

    fn note(&mut self, old: Option<&Tree<T>>, new: Option<&Tree<T>>) {
        match (old, new) {
            _ if old == new => {}
            (Some(Tree::Fork(old)), Some(Tree::Fork(new))) => {
                old.1.iter().zip(&new.1).for_each(|(old, new)| self.note(Some(old), Some(new)));
            }
            _ => {
                old.inspect(|tree| tree.each(&mut |tile| self.lost.push(tile.clone())));
                new.inspect(|tree| tree.each(&mut |tile| self.made.push(tile.clone())));
            }
        }
    }
}
