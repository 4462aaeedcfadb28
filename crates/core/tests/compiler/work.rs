//! How much an edit redoes, counted and not timed.

use std::sync::Arc;

use hammerite_core::{BrushId, Edit, FaceId, Map, Owner, Value, Work, World, compile, keys};

use crate::build::{air, at, compiled, map_of, solid};

/// One air brush with `side` × `side` pillars in it, and a room next door, which is brush 2.
fn forest(side: i32) -> Map {
    let pillar = |n: i32| {
        let (x, z) = (n / side * 128 + 32, n % side * 128 + 32);
        solid([x, 0, z], [x + 32, 128, z + 32])
    };
    let rooms = [air([0, 0, 0], [side * 128, 128, side * 128]), air([-128, 0, 0], [0, 128, 128])];
    map_of(rooms.into_iter().chain((0..side * side).map(pillar)))
}

fn after(world: &World, edit: &Edit) -> World {
    compile(&world.map().apply(edit).unwrap(), world)
}

fn set(owner: Owner, key: &str, value: impl Into<Value>) -> Edit {
    Edit::SetProperty { owners: vec![owner], key: key.into(), value: Some(value.into()) }
}

fn shares_every_mesh(a: &World, b: &World) -> bool {
    a.surfaces().zip(b.surfaces()).all(|(a, b)| Arc::ptr_eq(&a.points, &b.points))
}

const DOOR: FaceId = FaceId { brush: BrushId(2), index: 0 };

#[test]
fn a_retexture_recompiles_no_geometry() {
    let (before, floor) = (compiled(&forest(8)), FaceId { index: 3, ..DOOR });
    let world = after(&before, &Edit::SetTexture { faces: vec![floor], texture: "moss".into() });
    assert_eq!(world.work(), Work::default());
    assert!(shares_every_mesh(&before, &world));
    assert_eq!(world.surfaces().filter(|surface| &*surface.look.texture == "moss").count(), 1);
    assert_eq!(world.changes_since(&before).len(), 1);
}

#[test]
fn naming_a_doorway_changes_no_chunk() {
    let before = compiled(&forest(8));
    let world = after(&before, &set(Owner::Face(DOOR), keys::PORTAL_NAME, "gate"));
    assert_eq!((world.work(), world.changes_since(&before)), (Work::default(), vec![]));
    assert_eq!(world.doorways()[0].name.as_deref(), Some("gate"));
}

#[test]
fn opening_a_doorway_rebuilds_no_mesh() {
    let before = compiled(&forest(8));
    let world = after(&before, &set(Owner::Face(DOOR), keys::PORTAL_OPEN, true));
    assert_eq!((world.work(), world.room_count()), (Work::default(), 1));
    assert!(shares_every_mesh(&before, &world));
}

#[test]
fn moving_a_pillar_is_the_same_work_in_a_room_sixteen_times_the_size() {
    let work = |side: i32| {
        let pillar = BrushId(3 + 5 * side as u32 + 5);
        let nudge = Edit::Translate { brushes: vec![pillar], entities: vec![], by: at(8, 0, 8), lock: true };
        let before = compiled(&forest(side));
        let world = after(&before, &nudge);
        (world.work(), world.changes_since(&before).len())
    };
    // Its own six faces, the floor and the ceiling; its own chunk and the room's.
    assert_eq!((work(16).0.faces, work(16).1), (8, 2));
    assert_eq!(work(64), work(16));
}
