//! What can be seen from inside the level, found by looking from cell to cell through the openings between them.
//!
//! Each cell keeps one rectangle of the screen that holds all that is seen of it. So the work follows the cells in
//! sight, and not the number of ways to them, and the answer errs only toward drawing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DMat3, DVec2, DVec3};
use hammerite_core::{AirGraph, Bounds, BrushId, ChunkKey, Link, Node, NodeId, Surface, SurfaceKind, World};
use hammerite_material::is_masked;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::camera::NEAR;
use crate::{View, ViewMode};

/// With more cells than this in sight, as over a whole town, looking costs more than it saves.
const MOST_CELLS: usize = 8000;
/// A frame learns no more cells than this. If it needs more it draws everything, and the next goes on learning.
const MOST_LEARNT: usize = 2500;
/// An opening that is nearer than this to the eye, in units, may fill the screen.
const AT_THE_EYE: f64 = 0.01;

/// A rectangle of the screen, in units at one unit from the eye.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Window {
    min: DVec2,
    max: DVec2,
}

impl Window {
    const NONE: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };

    fn is_empty(&self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    fn union(self, other: Self) -> Self {
        if other.is_empty() { self } else { Self { min: self.min.min(other.min), max: self.max.max(other.max) } }
    }

    fn within(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }
}

#[derive(Clone, Copy)]
struct Eye {
    position: DVec3,
    /// From the world to right, up and ahead.
    turn: DMat3,
    /// Room for rounding and for multisampling: two pixels.
    margin: f64,
}

impl Eye {
    /// The rectangle round what is ahead of the eye of a convex polygon.
    fn window_of(&self, corners: impl DoubleEndedIterator<Item = DVec3> + Clone) -> Window {
        const AHEAD: f64 = AT_THE_EYE / 100.0;
        let corners = corners.map(|corner| self.turn * (corner - self.position));
        let (mut window, mut last) = (Window::NONE, corners.clone().next_back().unwrap_or_default());
        for corner in corners {
            let crossing = ((last.z < AHEAD) != (corner.z < AHEAD))
                .then(|| last.lerp(corner, (AHEAD - last.z) / (corner.z - last.z)).with_z(AHEAD));
            for point in crossing.into_iter().chain((corner.z >= AHEAD).then_some(corner)) {
                let at = point.truncate() / point.z;
                window = window.union(Window { min: at - self.margin, max: at + self.margin });
            }
            last = corner;
        }
        window
    }

    fn through(&self, link: &Link, window: Window) -> Window {
        match link.plane.height(self.position) {
            height if height > AT_THE_EYE => Window::NONE,
            height if height > -AT_THE_EYE => window,
            _ => self.window_of(link.rim.iter().map(|edge| edge.start)).within(window),
        }
    }

    fn cone(&self, Window { min, max }: Window) -> Cone {
        let sides = [[1.0, 0.0, -min.x], [-1.0, 0.0, max.x], [0.0, 1.0, -min.y], [0.0, -1.0, max.y]];
        Cone { apex: self.position, inward: sides.map(|side| self.turn.transpose() * DVec3::from_array(side)) }
    }
}

/// What lies behind a window.
struct Cone {
    apex: DVec3,
    inward: [DVec3; 4],
}

impl Cone {
    fn may_hold(&self, bounds: &Bounds) -> bool {
        let (centre, reach) = (bounds.centre() - self.apex, bounds.size() / 2.0 + 0.25);
        self.inward.iter().all(|normal| normal.dot(centre) + normal.abs().dot(reach) >= 0.0)
    }
}

/// What a cell holds.
#[derive(Default)]
struct Contents {
    /// Each with the box round its part in the cell.
    chunks: Vec<(ChunkKey, Bounds)>,
    /// Walls that are hidden or have holes. Through them one sees into the rock, and so into any room.
    gaps: Vec<Bounds>,
}

/// What a view may see.
pub(crate) struct Sight {
    chunks: FxHashSet<ChunkKey>,
    through_gaps: Option<Cone>,
    /// How many cells were looked into.
    pub cells: usize,
}

impl Sight {
    pub fn has(&self, key: &ChunkKey, [min, max]: [glam::Vec3; 2]) -> bool {
        let bounds = Bounds { min: min.as_dvec3(), max: max.as_dvec3() };
        self.chunks.contains(key) || self.through_gaps.as_ref().is_some_and(|cone| cone.may_hold(&bounds))
    }
}

#[derive(Default)]
pub(crate) struct Culler {
    graph: AirGraph,
    hidden: FxHashSet<BrushId>,
    contents: FxHashMap<NodeId, Contents>,
}

impl Culler {
    pub fn follow(&mut self, world: &World, hidden: &FxHashSet<BrushId>) {
        if !world.map().is_same(self.graph.world().map()) || !hidden.iter().eq(&self.hidden) {
            self.graph.follow(world);
            (self.hidden, self.contents) = (hidden.clone(), FxHashMap::default());
        }
    }

    /// `None` if everything before the camera must be drawn.
    pub fn look(&mut self, view: &View) -> Option<Sight> {
        let (camera, world) = (view.camera, self.graph.world());
        let half = DVec2::new(view.aspect(), 1.0) * camera.half_height();
        let sees_through_walls = camera.is_orthographic() || view.section.is_some() || view.mode == ViewMode::Wireframe;
        if !view.culling || sees_through_walls || world.is_void_room(world.room_at(camera.position)?) {
            return None;
        }
        // A wall that is nearer than the near plane is cut open.
        if world.nearest_surface(camera.position).is_some_and(|wall| wall.distance <= NEAR * half.extend(1.0).length())
        {
            return None;
        }
        let turn = DMat3::from_diagonal(DVec3::new(1.0, 1.0, -1.0)) * DMat3::from_quat(camera.rotation.inverse());
        let eye = Eye { position: camera.position, turn, margin: 4.0 * half.y / f64::from(view.size[1].max(1)) };
        let windows = self.flood(&eye, Window { min: -half - eye.margin, max: half + eye.margin })?;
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
            self.contents.entry(id).or_insert_with(|| contents_of(node, world, &self.hidden));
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
        let (mut chunks, mut gaps) = (FxHashSet::default(), Window::NONE);
        for (id, &(window, _)) in windows {
            let (cone, contents) = (eye.cone(window), &self.contents[id]);
            chunks.extend(contents.chunks.iter().filter(|(_, bounds)| cone.may_hold(bounds)).map(|(key, _)| *key));
            if contents.gaps.iter().any(|gap| cone.may_hold(gap)) {
                gaps = gaps.union(window);
            }
        }
        Sight { chunks, through_gaps: (!gaps.is_empty()).then(|| eye.cone(gaps)), cells: windows.len() }
    }
}

fn contents_of(cell: &Node, world: &World, hidden: &FxHashSet<BrushId>) -> Contents {
    let (near, mut contents) = (cell.bounds.grown(0.125), Contents::default());
    let is_in_cell = |bounds: &Bounds| {
        let (centre, reach) = (bounds.centre(), bounds.size() / 2.0 + 0.125);
        !bounds.is_empty() && cell.sides.iter().all(|side| side.height(centre) <= side.normal.abs().dot(reach))
    };
    let is_a_side = |wall: &Surface| {
        cell.sides.iter().any(|side| side.normal.dot(wall.normal) < -0.999 && side.height(wall.points[0]).abs() < 0.125)
    };
    for chunk in world.chunks_touching(near) {
        let mut part = Bounds::EMPTY;
        for surface in chunk.surfaces.iter().filter(|surface| surface.kind != SurfaceKind::Wall || is_a_side(surface)) {
            let Some(bounds) = Some(surface.bounds().intersection(&near)).filter(is_in_cell) else { continue };
            part = part.union(&bounds);
            let is_gap = surface.look.hidden || is_masked(&surface.look.texture) || hidden.contains(&chunk.key.brush);
            contents.gaps.extend((surface.kind == SurfaceKind::Wall && is_gap).then_some(bounds));
        }
        contents.chunks.extend((!part.is_empty()).then_some((chunk.key, part)));
    }
    contents
}
