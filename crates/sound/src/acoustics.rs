//! A level, as sound knows it.

use glam::DVec3;
use hammerite_core::{AirGraph, RoomId, World};
use rustc_hash::FxHashMap;

use crate::doors::Doors;
use crate::path::{Place, Search};
use crate::{Heard, reverb_time};

/// How far into rock a point may be, and still count as on the wall.
const ON_THE_WALL: f64 = 1.0 / 64.0;

/// Answers what is heard where. It learns each part of the level when a sound first goes there, so the cost of a
/// question depends on how far the sound travels, and not on the size of the level.
#[derive(Clone, Debug, Default)]
pub struct Acoustics {
    graph: AirGraph,
    doors: Doors,
    reverb_times: FxHashMap<RoomId, f64>,
    search: Search,
}

impl Acoustics {
    /// The acoustics of `world`.
    pub fn new(world: &World) -> Self {
        let mut acoustics = Self::default();
        acoustics.follow(world);
        acoustics
    }

    /// The world that it answers for.
    pub fn world(&self) -> &World {
        self.graph.world()
    }

    /// Takes in an edit. Doors that were opened or shut stay so.
    pub fn follow(&mut self, world: &World) {
        let (map, old) = (world.map(), self.world().map());
        if !map.brush_table().is_same(old.brush_table()) || map.reordered_since(old).next().is_some() {
            self.doors.forget_the_map();
            self.reverb_times = FxHashMap::default();
        }
        self.graph.follow(world);
    }

    /// Learns the whole level now, as a game would while it loads, so that no later question is slower than the rest.
    pub fn prepare(&mut self) {
        for cell in self.world().clone().cells() {
            let node = self.graph.id_of(cell.id);
            for link in 0..self.graph.open(node).links.len() {
                self.doors.at(&self.graph, node, link);
            }
        }
    }

    /// Sets the share of sound that the doorways with this name stop: 0 is open, and 1 lets nothing through.
    pub fn set_blocking(&mut self, doorway: &str, blocking: f64) {
        self.doors.set.insert(doorway.into(), if blocking.is_nan() { 0.0 } else { blocking });
    }

    /// Gives the doorways with this name the blocking that the map has for them again.
    pub fn reset_blocking(&mut self, doorway: &str) {
        self.doors.set.remove(doorway);
    }

    /// The loudest way from `source` to `ear`: that with the least distance over gain. There is none if that is more
    /// than `earshot`, which may be infinite, or if rock parts the two or holds either.
    pub fn trace(&mut self, source: DVec3, ear: DVec3, earshot: f64) -> Option<Heard> {
        if source.distance(ear) > earshot {
            return None;
        }
        let (source, ear) = (self.place(source)?, self.place(ear)?);
        self.search.loudest(&mut self.graph, &mut self.doors, source, ear, earshot)
    }

    /// The reverb time of the room at `point`, in seconds; `None` in rock.
    pub fn reverb_at(&mut self, point: DVec3) -> Option<f64> {
        let world = self.graph.world();
        let id = world.room_at(point)?;
        let work_out = || world.room(id).map_or(0.0, |room| reverb_time(world, &room));
        Some(*self.reverb_times.entry(id).or_insert_with(work_out))
    }

    /// A point on a wall or a ceiling is heard from the air beside it.
    fn place(&mut self, point: DVec3) -> Option<Place> {
        let corner = |bits: u8| DVec3::from_array([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }));
        let mut tried = std::iter::once(point).chain((0..8).map(|bits| point + ON_THE_WALL * corner(bits)));
        tried.find_map(|point| Some(Place { node: self.graph.node_at(point)?, point }))
    }
}
