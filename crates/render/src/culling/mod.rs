//! What can be seen from inside the level, found by looking from cell to cell through the openings between them.
//!
//! Each cell keeps one rectangle of the screen that holds all that is seen of it. So the work follows the cells in
//! sight, and not the number of ways to them, and the answer errs only toward drawing.

mod contents;
mod eye;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec3;
use hammerite_core::{AirGraph, Bounds, BrushId, CellId, ChunkKey, NodeId, World};
use rustc_hash::{FxHashMap, FxHashSet};

use self::contents::{Contents, MARGIN};
use self::eye::{Cone, Eye, Window};
use crate::camera::NEAR;
use crate::{View, ViewMode};

/// With more cells than this in sight, as over a whole town, looking costs more than it saves.
const MOST_CELLS: usize = 8000;
/// A frame learns no more cells than this. If it needs more it draws everything, and the next goes on learning.
const MOST_LEARNT: usize = 2500;
/// After an edit of more chunks than this, it is quicker to learn the cells in sight again than to find the stale ones.
const MOST_FOLLOWED: usize = 256;

/// What a view may see.
pub(crate) struct Sight {
    world: World,
    chunks: FxHashSet<ChunkKey>,
    through_gaps: Option<Cone>,
    /// What is seen of each cell that was looked into.
    pub cells: FxHashMap<CellId, Cone>,
}

impl Sight {
    pub fn has(&self, key: &ChunkKey, [min, max]: [glam::Vec3; 2]) -> bool {
        let bounds = Bounds { min: min.as_dvec3(), max: max.as_dvec3() };
        self.chunks.contains(key) || self.through_gaps.as_ref().is_some_and(|cone| cone.may_hold(&bounds))
    }

    /// For what is in no chunk.
    pub fn has_box(&self, bounds: Bounds) -> bool {
        let cones = self.world.cells_touching(bounds).into_iter().filter_map(|cell| self.cells.get(&cell.id));
        cones.chain(&self.through_gaps).any(|cone| cone.may_hold(&bounds))
    }

    pub fn has_plot(&self, key: &ChunkKey) -> bool {
        self.chunks.contains(key) || self.through_gaps.is_some()
    }
}

#[derive(Default)]
pub(crate) struct Culler {
    graph: AirGraph,
    hidden: FxHashSet<BrushId>,
    contents: FxHashMap<CellId, Contents>,
}

impl Culler {
    /// `changed` has the chunks in which `world` differs from the last.
    pub fn follow(&mut self, world: &World, changed: &[ChunkKey], hidden: &FxHashSet<BrushId>) {
        let old = self.graph.world();
        let is_all_stale = changed.len() > MOST_FOLLOWED
            || !world.map().terrains.is_same(&old.map().terrains)
            || !hidden.iter().eq(&self.hidden);
        if is_all_stale {
            (self.hidden, self.contents) = (hidden.clone(), FxHashMap::default());
        } else if !self.contents.is_empty() {
            let chunks = changed.iter().flat_map(|&key| [old.chunk(key), world.chunk(key)]).flatten();
            let places = chunks.map(|chunk| chunk.bounds.grown(MARGIN)).chain(world.air_changes_since(old));
            places.flat_map(|place| old.cells_touching(place)).for_each(|cell| _ = self.contents.remove(&cell.id));
        }
        self.graph.follow(world);
    }

    /// `None` if everything before the camera must be drawn.
    pub fn look(&mut self, view: &View) -> Option<Sight> {
        let (camera, world) = (view.camera, self.graph.world());
        let sees_through_walls = camera.is_orthographic() || view.section.is_some() || view.mode == ViewMode::Wireframe;
        if !view.culling || sees_through_walls || world.is_void_room(world.room_at(camera.position)?) {
            return None;
        }
        // A wall that is nearer than the corners of the near plane is cut open.
        let (eye, screen) = Eye::of(view);
        let reach = NEAR * DVec3::from((screen.max, 1.0)).length();
        if world.nearest_surface(camera.position).is_some_and(|wall| wall.distance <= reach) {
            return None;
        }
        let windows = self.flood(&eye, screen)?;
        Some(self.sight(&eye, &windows))
    }

    /// Near cells go first, so that a cell's window is mostly whole by the time that it is looked through.
    fn flood(&mut self, eye: &Eye, screen: Window) -> Option<FxHashMap<NodeId, (Window, bool)>> {
        let first = self.graph.node_at(eye.position)?;
        // Each with whether it is waiting to be looked through.
        let mut windows = FxHashMap::from_iter([(first, (screen, true))]);
        let (mut waiting, known) = (BinaryHeap::from([(Reverse(0), first)]), self.contents.len());
        while let Some((_, id)) = waiting.pop() {
            if windows.len() > MOST_CELLS || self.contents.len() > known + MOST_LEARNT {
                return None;
            }
            self.graph.open(id);
            let (node, world) = (self.graph.node(id), self.graph.world());
            self.contents.entry(node.cell).or_insert_with(|| Contents::of(node, world, &self.hidden));
            let (window, is_waiting) = windows.get_mut(&id)?;
            let window = std::mem::take(is_waiting).then_some(*window)?;
            for (link, seen) in node.links.iter().map(|it| (it, eye.through(it, window))).filter(|it| !it.1.is_empty())
            {
                let (beyond, is_waiting) = windows.entry(link.to).or_insert((Window::NONE, false));
                let grown = beyond.union(seen);
                if std::mem::replace(beyond, grown) != grown && !std::mem::replace(is_waiting, true) {
                    waiting.push((Reverse(link.rim[0].start.distance_squared(eye.position) as u64), link.to));
                }
            }
        }
        Some(windows)
    }

    fn sight(&self, eye: &Eye, windows: &FxHashMap<NodeId, (Window, bool)>) -> Sight {
        let (mut chunks, mut cells, mut gaps) = (FxHashSet::default(), FxHashMap::default(), Window::NONE);
        for (&id, &(window, _)) in windows {
            let (cone, contents) = (eye.cone(window), &self.contents[&self.graph.cell_of(id)]);
            chunks.extend(contents.chunks.iter().filter(|(_, bounds)| cone.may_hold(bounds)).map(|(key, _)| *key));
            if contents.gaps.iter().any(|gap| cone.may_hold(gap)) {
                gaps = gaps.union(window);
            }
            cells.insert(self.graph.cell_of(id), cone);
        }
        Sight {
            world: self.graph.world().clone(),
            chunks,
            through_gaps: (!gaps.is_empty()).then(|| eye.cone(gaps)),
            cells,
        }
    }
}
