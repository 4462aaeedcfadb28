//! What a designer is told about rooms, doorways and the void.

use hammerite_core::{Brush, BrushId, Edit, Entity, EntityId, Map, World, compile, keys};

use crate::build::{air, assert_close, at, compiled, from_planes, map_of, solid};

fn hall() -> Brush {
    air([0, 0, 0], [256, 128, 256])
}

fn next_door() -> Brush {
    air([256, 0, 64], [512, 96, 192])
}

fn counts(brushes: impl IntoIterator<Item = Brush>) -> (usize, usize) {
    let world = compiled(&map_of(brushes));
    (world.room_count(), world.doorway_count())
}

#[test]
fn abutting_divides_and_overlapping_extends() {
    assert_eq!(counts([hall(), next_door()]), (2, 1));
    assert_eq!(counts([hall(), air([240, 0, 64], [512, 96, 192])]), (1, 0));
}

#[test]
fn a_flush_cut_through_a_partition_is_a_passage_and_one_that_sticks_out_joins() {
    let partition = || solid([112, 0, 0], [144, 128, 256]);
    assert_eq!(counts([hall(), partition(), air([112, 0, 96], [144, 96, 160])]), (3, 2));
    assert_eq!(counts([hall(), partition(), air([96, 0, 96], [160, 96, 160])]), (1, 0));
}

#[test]
fn either_face_can_open_a_doorway() {
    for (brush, face) in [(0, 0), (1, 1)] {
        let mut brushes = [hall(), next_door()];
        brushes[brush].faces[face].properties.set(keys::PORTAL_OPEN, true);
        assert_eq!(counts(brushes), (1, 0));
    }
}

#[test]
fn a_doorway_into_its_own_room_is_kept_and_flagged() {
    let way_round = air([200, 0, 150], [300, 96, 400]);
    let world = compiled(&map_of([hall(), next_door(), way_round]));
    assert_eq!((world.room_count(), world.doorway_count()), (1, 1));
    assert!(world.doorways()[0].is_loop());
    assert_close(world.doorways()[0].area, 86.0 * 96.0);
}

#[test]
fn the_latest_brush_that_has_a_name_gives_it() {
    let (mut first, mut second, mut third) = (hall(), next_door(), air([256, 0, 32], [384, 128, 224]));
    first.faces[0].properties.set(keys::PORTAL_NAME, "old");
    second.faces[1].properties.set(keys::PORTAL_NAME, "new");
    second.properties = second.properties.with(keys::ROOM_NAME, "larder").with("room/cold", true);
    third.properties.set(keys::ROOM_NAME, "kitchen");
    let world = compiled(&map_of([first, second, third]));
    assert_eq!(world.doorways()[0].name.as_deref(), Some("new"));
    let room = world.room(world.room_at(at(500, 10, 100)).unwrap()).unwrap();
    assert_eq!((room.name.as_deref(), room.properties.flag("room/cold")), (Some("kitchen"), Some(true)));
}

#[test]
fn a_doorway_across_blocks_is_one_with_four_edges() {
    let world = compiled(&map_of([air([-64, -64, -1500], [0, 64, 1500]), air([0, -64, -1500], [64, 64, 1500])]));
    assert_eq!((world.doorway_count(), world.doorways()[0].outline.len()), (1, 4));
    assert_eq!(world.doorways_touching(hammerite_core::Bounds::new(at(-1, 0, 0), at(1, 1, 1))), world.doorways());
}

#[test]
fn a_sky_wall_makes_only_its_own_room_exterior() {
    for (texture, is_sky) in [("sky_day", true), ("skies/SKY_Night", true), ("skyline", false), ("sky_box/wall", false)]
    {
        let mut yard = hall();
        yard.faces[2].look.texture = texture.into();
        let world = compiled(&map_of([yard, next_door()]));
        assert_eq!(world.rooms().iter().map(|room| room.exterior).collect::<Vec<_>>(), [is_sky, false]);
    }
}

/// A hull, and in it a sealed box of six slabs. The last slab is the lid.
fn additive_box() -> Map {
    let mut hull = air([-512; 3], [512; 3]);
    hull.properties.set(keys::ROOM_VOID, true);
    let slab = |axis: usize, from: i32| {
        let (mut low, mut high) = ([-144; 3], [144; 3]);
        (low[axis], high[axis]) = (from, from + 16);
        solid(low, high)
    };
    map_of([hull, slab(0, -144), slab(0, 128), slab(2, -144), slab(2, 128), slab(1, -144), slab(1, 128)])
}

fn with_light(map: &Map, x: i32) -> Map {
    map.apply(&Edit::AddEntity(Entity::at("light", at(x, 0, 0)))).unwrap()
}

fn drawn_area(world: &World) -> f64 {
    world.surfaces().filter(|surface| world.is_drawn(surface)).map(|surface| surface.area()).sum()
}

#[test]
fn the_outside_is_void_once_an_entity_is_in_the_air() {
    assert_eq!(compiled(&additive_box()).room_count(), 2);
    assert_eq!(compiled(&with_light(&additive_box(), 136)).room_count(), 2);
    let world = compiled(&with_light(&additive_box(), 0));
    assert_eq!((world.room_count(), world.rooms().len(), world.leak()), (1, 2, None));
    assert_close(drawn_area(&world), 6.0 * 256.0 * 256.0);
}

#[test]
fn an_entity_that_is_left_out_of_the_game_keeps_no_room_from_the_void() {
    let both = compiled(&with_light(&with_light(&additive_box(), 0), 300));
    let (owners, key) = (vec![hammerite_core::Owner::Entity(EntityId(9))], keys::EDITOR_IGNORED.into());
    let one = compile(&both.map().apply(&Edit::SetProperty { owners, key, value: Some(true.into()) }).unwrap(), &both);
    assert_eq!([&both, &one].map(|world| (world.room_count(), world.leak())), [(2, Some(EntityId(9))), (1, None)]);
}

#[test]
fn lifting_the_lid_is_a_leak_and_the_outside_is_announced() {
    let sealed = compiled(&with_light(&additive_box(), 0));
    let lift = Edit::Translate { brushes: vec![BrushId(7)], entities: vec![], by: at(0, 32, 0), lock: true };
    let open = compile(&sealed.map().apply(&lift).unwrap(), &sealed);
    assert_eq!(open.leak(), Some(EntityId(8)));
    let changes = open.changes_since(&sealed);
    assert!(open.chunks_of(BrushId(1)).all(|chunk| changes.contains(&chunk.key)));
}

#[test]
fn an_entity_reaches_the_hull_s_rooms_through_doorways() {
    let mut map = additive_box();
    map.push_brush(solid([144, -64, -64], [400, 64, 64]));
    map.push_brush(air([128, -32, -32], [300, 32, 32]));
    let world = compiled(&with_light(&map, 200));
    assert_eq!((world.room_count(), world.doorway_count(), world.leak()), (2, 1, None));
}

#[test]
fn invalid_brushes_take_no_part_and_are_reported() {
    let mut open = hall();
    open.faces.pop();
    let flat = solid([0, 0, 0], [256, 0, 256]);
    let mut empty = solid([0, 0, 0], [64, 64, 64]);
    empty.faces.extend(from_planes(empty.kind, &[[1, 1, 1, 0]]).faces);
    let world =
        compiled(&map_of([next_door(), open, flat, empty, air([0, 0, 0], [131_072, 64, 64]), Brush::default()]));
    assert_eq!(world.room_count(), 1);
    assert_eq!(world.problems().iter().map(|problem| problem.ids[0]).collect::<Vec<_>>(), [2, 3, 4, 5, 6]);
}
