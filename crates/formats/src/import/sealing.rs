//! Plugs the pinholes between an imported level and the outside, and finds the way out through a real hole.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec3;
use hammerite_core::{
    Brush, BrushKind, Cancelled, CellId, Convex, Entity, EntityId, Group, Look, Map, Observer, Plane, Polygon,
    Properties, World, compile_observed,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Warning, keys};

/// An opening narrower than this, in units, is a flaw of rounding and not a hole.
const PINHOLE: f64 = 1.0 / 8.0;
const PLUG_LAYER: &str = "Pinhole plugs";
const PLUG_DEPTH: f64 = 1.0 / 16.0;

/// A way from an entity to the outside of a level.
#[derive(Clone, Debug, PartialEq)]
pub struct Leak {
    /// The entity.
    pub entity: EntityId,
    /// Its class, id and position, for a message.
    pub name: String,
    /// A line through the air, from the entity out through the hole.
    pub path: Vec<DVec3>,
}

/// Compiles `map`, with its pinholes plugged.
pub(super) fn seal(mut map: Map, warnings: &mut Vec<Warning>, observer: &impl Observer) -> Result<World, Cancelled> {
    let world = compile_observed(&map, &World::default(), observer)?;
    observer.stage("sealing");
    let plugs = if world.leak().is_some() { plugs(&world) } else { Vec::new() };
    let Some(first) = plugs.first().map(Convex::centre) else { return Ok(world) };
    let message = format!(
        "gaps to the outside under 1/8 unit wide were closed by the brushes of the layer \"{PLUG_LAYER}\": {}, the first at {:.0},{:.0},{:.0}",
        plugs.len(),
        first.x,
        first.y,
        first.z
    );
    warnings.push(Warning { line: None, message });
    add_plugs(&mut map, &plugs);
    compile_observed(&map, &world, observer)
}

/// The cells that reach the hull's own faces.
fn rim(world: &World) -> Vec<CellId> {
    let hulls =
        world.map().brushes().filter(|brush| brush.properties.flag(hammerite_core::keys::ROOM_VOID) == Some(true));
    let planes: Vec<Plane> = hulls.flat_map(|hull| &hull.faces).map(|face| face.plane).collect();
    let is_on_rim = |shape: &Convex| shape.planes().iter().any(|plane| planes.contains(plane));
    world.cells().filter(|cell| is_on_rim(cell.shape)).map(|cell| cell.id).collect()
}

/// The entities that must be inside, each with the cell that it is in.
fn occupants(world: &World) -> impl Iterator<Item = (&Entity, DVec3, CellId)> {
    let counted = world
        .map()
        .entities
        .iter()
        .filter(|entity| entity.properties.flag(hammerite_core::keys::EDITOR_IGNORED) != Some(true));
    counted.filter_map(|entity| Some((&**entity, entity.position?, world.cell_at(entity.position?)?.id)))
}

fn is_wide(opening: &Polygon) -> bool {
    let corners = opening.corners();
    let is_wide_from = |(&a, &b): (&DVec3, &DVec3)| {
        corners
            .iter()
            .any(|&corner| (corner - a).cross(b - a).length_squared() >= PINHOLE * PINHOLE * a.distance_squared(b))
    };
    corners.iter().zip(corners.iter().cycle().skip(1)).all(is_wide_from)
}

/// Solids that close every pinhole. There are none if the level has a real hole.
fn plugs(world: &World) -> Vec<Convex> {
    let mut pending = rim(world);
    let mut outside: FxHashSet<CellId> = pending.iter().copied().collect();
    while let Some(cell) = pending.pop() {
        for portal in world.portals_of(cell) {
            if !outside.contains(&portal.to) && is_wide(&portal.polygon) {
                outside.insert(portal.to);
                pending.push(portal.to);
            }
        }
    }
    let mut inside = FxHashSet::default();
    pending.extend(occupants(world).map(|(_, _, cell)| cell).filter(|&cell| inside.insert(cell)));
    if pending.iter().any(|cell| outside.contains(cell)) {
        return Vec::new();
    }
    let mut plugs = Vec::new();
    while let Some(cell) = pending.pop() {
        for portal in world.portals_of(cell) {
            if outside.contains(&portal.to) {
                plugs.extend(
                    world
                        .cell(cell)
                        .zip(world.cell(portal.to))
                        .and_then(|(inner, outer)| plug(inner.shape, outer.shape, *portal.polygon.plane())),
                );
            } else if inside.insert(portal.to) {
                pending.push(portal.to);
            }
        }
    }
    plugs
}

/// A thin plate over the opening between two cells. It lies in the outer one, so it takes nothing from the level.
fn plug(inner: &Convex, outer: &Convex, outward: Plane) -> Option<Convex> {
    let back = outward.pushed(PLUG_DEPTH).ok()?;
    inner.planes().iter().filter(|&&plane| plane != outward).chain([&back]).try_fold(outer.clone(), Convex::clipped)
}

/// Adds `plugs` to `map`, in a layer of their own.
fn add_plugs(map: &mut Map, plugs: &[Convex]) {
    let group = map.new_id();
    map.groups.set(Group {
        id: group,
        name: PLUG_LAYER.into(),
        layer: true,
        properties: Properties::default().with(keys::PLUG, true),
        group: None,
    });
    for plug in plugs {
        let mut brush =
            Brush::new(BrushKind::Solid, plug.planes().iter().copied(), &Look { hidden: true, ..Look::default() });
        brush.properties.set(keys::PLUG, true);
        map.push_brush(Brush { group: Some(group), ..brush });
    }
}

impl Leak {
    /// The shortest way from any entity to the outside, by wide openings where there is a choice.
    pub fn find(world: &World) -> Option<Self> {
        world.leak()?;
        let rim: FxHashSet<CellId> = rim(world).into_iter().collect();
        let mut search = Search::default();
        occupants(world)
            .for_each(|(entity, position, cell)| search.reach(Step { cell, at: position, from: Err(entity) }, 0));
        while let Some((index, cost)) = search.nearest() {
            let Step { cell, at, .. } = search.steps[index];
            if rim.contains(&cell) {
                return Some(search.leak(index, world));
            }
            for portal in world.portals_of(cell) {
                let middle = portal.polygon.centre();
                let length = (middle.distance(at) * 16.0) as u64 + if is_wide(&portal.polygon) { 0 } else { 1 << 32 };
                search.reach(Step { cell: portal.to, at: middle, from: Ok(index) }, cost + length);
            }
        }
        None
    }
}

#[derive(Clone, Copy)]
struct Step<'a> {
    cell: CellId,
    /// Where the way enters the cell.
    at: DVec3,
    /// The step before, or the entity at the start.
    from: Result<usize, &'a Entity>,
}

#[derive(Default)]
struct Search<'a> {
    steps: Vec<Step<'a>>,
    best: FxHashMap<CellId, u64>,
    queue: BinaryHeap<Reverse<(u64, usize)>>,
}

impl<'a> Search<'a> {
    fn reach(&mut self, step: Step<'a>, cost: u64) {
        let best = self.best.entry(step.cell).or_insert(u64::MAX);
        if cost < *best {
            *best = cost;
            self.queue.push(Reverse((cost, self.steps.len())));
            self.steps.push(step);
        }
    }

    fn nearest(&mut self) -> Option<(usize, u64)> {
        let mut waiting = std::iter::from_fn(|| self.queue.pop());
        waiting
            .find(|Reverse((cost, index))| self.best[&self.steps[*index].cell] == *cost)
            .map(|Reverse((cost, index))| (index, cost))
    }

    fn leak(&self, mut index: usize, world: &World) -> Leak {
        let mut path = Vec::from_iter(world.cell(self.steps[index].cell).map(|cell| cell.shape.centre()));
        let entity = loop {
            path.push(self.steps[index].at);
            match self.steps[index].from {
                Ok(before) => index = before,
                Err(entity) => break entity,
            }
        };
        path.reverse();
        let [x, y, z] = path[0].to_array();
        Leak { entity: entity.id, name: format!("{} {} at {x},{y},{z}", entity.class, entity.id), path }
    }
}
