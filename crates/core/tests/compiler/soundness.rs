//! What must hold of every compiled world, whatever is in it.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use glam::DVec3;
use hammerite_core::{BrushKind, CellId, Convex, Map, SurfaceKind, World};

use crate::build::compiled;

#[track_caller]
pub fn assert_sound(world: &World) {
    assert_closed(world);
    assert_fills_space(world);
    assert_rooms_follow_portals(world);
    assert_eq!(world.doorway_count(), world.doorways().len());
}

/// Every edge has its opposite, no triangle is turned over, and the walls enclose the air's volume.
#[track_caller]
fn assert_closed(world: &World) {
    let (mut edges, mut volume, mut area) = (BTreeMap::<_, i32>::new(), 0.0, 0.0);
    let origin = world.bounds().centre();
    for surface in world.surfaces().filter(|surface| surface.kind == SurfaceKind::Wall) {
        assert!(world.room_of(surface).is_some(), "a wall faces no room");
        for [a, b, c] in surface.corners() {
            assert!((b - a).cross(c - a).dot(surface.normal) > -1e-4, "a triangle is turned over");
            volume -= (a - origin).dot((b - a).cross(c - a)) / 6.0;
            for edge in [[a, b], [b, c], [c, a]] {
                let [from, to] = edge.map(|point| point.to_array().map(f64::to_bits));
                *edges.entry((from.min(to), from.max(to))).or_default() += from.cmp(&to) as i32;
            }
        }
        area += surface.area();
    }
    assert_eq!(edges.values().filter(|&&balance| balance != 0).count(), 0, "edges without their opposite");
    let air: f64 = world.rooms().iter().map(|room| room.volume).sum();
    assert!((volume - air).abs() <= 1e-7 * area + 1e-9 * air, "the walls hold {volume}, and the cells {air}");
}

/// How deep `point` is within `solid`; negative outside.
fn depth(solid: &Convex, point: DVec3) -> f64 {
    solid.planes().iter().map(|plane| -plane.distance_to(point)).fold(f64::MAX, f64::min)
}

/// Points in and around each brush are in one cell if the program says air, and otherwise in one solid.
#[track_caller]
fn assert_fills_space(world: &World) {
    let structural = world.map().brushes().filter(|brush| brush.kind.is_structural());
    let program: Vec<_> = structural.filter_map(|brush| Some((brush.kind, brush.shape().ok()?))).collect();
    let (solids, mut rng): (Vec<_>, _) = (world.solids().collect(), Rng::with_seed(1));
    assert_eq!(solids.len(), world.solid_count());
    for index in 0..if program.is_empty() { 0 } else { 300 } {
        let (kind, shape) = &program[index % program.len()];
        let bounds = shape.bounds().grown(if *kind == BrushKind::Air { 15.0 } else { 0.0 });
        let point = bounds.min + bounds.size() * DVec3::new(rng.f64(), rng.f64(), rng.f64());
        let holder = program.iter().rev().find(|(_, shape)| depth(shape, point) > 0.0).map(|(kind, _)| *kind);
        let is_air = holder == Some(BrushKind::Air);
        let cells = world.cells().filter(|cell| depth(cell.shape, point) > 0.0).count();
        let rocks = solids.iter().filter(|(_, solid)| depth(solid, point) > 0.0).count();
        assert_eq!((world.is_air(point), cells), (is_air, usize::from(is_air)), "at {point}");
        let needs_rock = (holder.is_some() || *kind == BrushKind::Air) && point.abs().max_element() < 131_072.0;
        assert!(rocks + cells <= 1 && (rocks + cells == 1 || !needs_rock), "{rocks} solids at {point}");
    }
}

/// Walking from cell to cell through everything but doorways finds the same rooms.
#[track_caller]
fn assert_rooms_follow_portals(world: &World) {
    let (mut seen, mut rooms) = (BTreeSet::<CellId>::new(), 0);
    for start in world.cells().map(|cell| cell.id) {
        let mut pending = Vec::from_iter(seen.insert(start).then_some(start));
        rooms += pending.len();
        while let Some(cell) = pending.pop() {
            assert_eq!(world.room_of_cell(cell), world.room_of_cell(start));
            let open = world.portals_of(cell).into_iter().filter(|portal| !portal.is_doorway);
            pending.extend(open.map(|portal| portal.to).filter(|&next| seen.insert(next)));
        }
    }
    // A portal that is partly doorway and partly open can only part what is joined; both sides must then be one room.
    let loops = world.doorways().iter().any(|doorway| doorway.is_loop());
    assert!(rooms == world.rooms().len() || (loops && rooms > world.rooms().len()), "{rooms} rooms by walking");
}

/// `world` came from `previous` by an edit: it equals a fresh compile, and knows what changed.
#[track_caller]
pub fn assert_follows(previous: &World, world: &World, map: &Map) {
    let fresh = compiled(map);
    assert_eq!(world.rooms(), fresh.rooms());
    assert_eq!(world.doorways(), fresh.doorways());
    assert_eq!((world.room_count(), world.doorway_count()), (fresh.room_count(), fresh.doorway_count()));
    assert_eq!(world.digest(), fresh.digest());
    assert_eq!(world.leak(), fresh.leak());
    let changes = world.changes_since(previous);
    for key in previous.chunks().chain(world.chunks()).map(|chunk| chunk.key).filter(|key| !changes.contains(key)) {
        let shown = |world: &World| {
            world
                .chunk(key)
                .map(|chunk| chunk.surfaces.iter().map(|s| (s.clone(), world.is_void(s))).collect::<Vec<_>>())
        };
        assert!(shown(previous) == shown(world), "{key:?} changed unannounced");
    }
}
