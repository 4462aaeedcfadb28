use std::collections::BTreeSet;

use glam::DVec3;
use hammerite_core::dungeon::{CLUSTER_CLASS, GOAL_CLASS, keys};
use hammerite_core::{Edit, Entity, FaceId, Map, Owner, World, compile};
use hammerite_generate::{Recipe, lay_out};

use crate::{any_recipe, built_in};

fn entity<'a>(map: &'a Map, class: &str) -> &'a Entity {
    map.entities.iter().find(|entity| entity.class == class).unwrap()
}

#[test]
fn the_compiler_finds_each_room_and_corridor_apart_and_a_named_doorway_at_each_door() {
    for seed in 0..36 {
        let layout = lay_out(&any_recipe(seed, 14)).unwrap();
        let world = compile(&layout.to_map(), &World::default());
        assert_eq!(world.room_count(), layout.rooms.len() + layout.corridors.len(), "seed {seed}");
        let names: BTreeSet<_> = world.doorways().iter().filter_map(|it| it.name.as_ref()).collect();
        assert_eq!([world.doorway_count(), names.len()], [2 * layout.corridors.len(); 2], "seed {seed}");
        for (room, order) in layout.rooms.iter().zip(layout.orders_on_longest_path()) {
            let found = world.room(world.room_at(room.centre().as_dvec3()).unwrap()).unwrap();
            assert_eq!(found.properties.text(keys::ROOM_TAG), Some(&*layout.room_kind(room).tag));
            assert_eq!(found.properties.number(keys::ORDER), Some(order.into()));
            for (door, number) in room.doors.iter().zip(1..) {
                let at = found.properties.vector(&keys::of_door(number)[0]).unwrap();
                let doorway =
                    world.doorways().iter().find(|it| it.bounds.centre().with_y(it.bounds.min.y) == at).unwrap();
                let corridor =
                    doorway.rooms.into_iter().find(|id| *id != found.id).and_then(|id| world.room(id)).unwrap();
                assert!(doorway.rooms.contains(&found.id));
                assert_eq!(corridor.properties.number(keys::CORRIDOR), Some(door.corridor as f64));
                let (size, style) = (doorway.bounds.size(), &layout.recipe.corridors);
                assert_eq!([size.x + size.z, size.y], [style.width, style.height].map(f64::from), "seed {seed}");
            }
        }
        assert!(world.map().entities.iter().all(|it| world.is_clear(it.position.unwrap())), "seed {seed}");
    }
}

#[test]
fn the_start_and_the_goal_stand_at_the_ends_of_the_longest_path() {
    let layout = lay_out(&built_in("crypt", 4, 12)).unwrap();
    let world = compile(&layout.to_map(), &World::default());
    let order = |class| {
        let room = world.room_at(entity(world.map(), class).position.unwrap()).unwrap();
        world.room(room).unwrap().properties.number(keys::ORDER).unwrap()
    };
    assert_eq!(["info_player_start", GOAL_CLASS].map(order), [0.0, layout.longest_path.len() as f64 - 1.0]);
}

#[test]
fn a_clusters_rectangles_follow_its_bounds_and_its_bounds_and_the_doors_follow_a_move() {
    let map = lay_out(&built_in("crypt", 1, 4)).unwrap().to_map();
    let (cluster, room) = (entity(&map, CLUSTER_CLASS).id, map.brush_ids().next().unwrap());
    let rectangles = |map: &Map| {
        [keys::BOUNDS, keys::EASING, keys::FOG_OF_WAR]
            .map(|key| entity(map, CLUSTER_CLASS).properties.numbers(key).unwrap().to_vec())
    };
    let value = Some(vec![0.0, 0.0, 400.0, 200.0].into());
    let resized = map
        .apply(&Edit::SetProperty { owners: vec![Owner::Entity(cluster)], key: keys::BOUNDS.into(), value })
        .unwrap();
    assert_eq!(rectangles(&resized)[1..], [[-400.0, -200.0, 800.0, 400.0], [-10.0, -5.0, 410.0, 205.0]]);

    let (brushes, entities) = (vec![room], vec![cluster]);
    let turn = Edit::Rotate { brushes, entities, axis: DVec3::Y, degrees: 90.0, about: DVec3::ZERO, lock: true };
    let turned = resized.apply(&turn).unwrap();
    assert_eq!(
        rectangles(&turned),
        [[0.0, -400.0, 200.0, 0.0], [-200.0, -800.0, 400.0, 400.0], [-5.0, -410.0, 205.0, 10.0]]
    );
    let [was, is] =
        [&map, &turned].map(|map| map.brush(room).unwrap().properties.vector(&keys::of_door(1)[0]).unwrap());
    assert_eq!(is, DVec3::new(was.z, was.y, -was.x));
}

#[test]
fn a_clusters_hills_stay_within_its_easing_rectangle_and_its_shift_moves_them() {
    let heights = |change: fn(&mut Recipe)| {
        let mut recipe = built_in("caves", 2, 12);
        change(&mut recipe);
        let layout = lay_out(&recipe).unwrap();
        let world = compile(&layout.to_map(), &World::default());
        let ground = world.grounds().next().unwrap();
        (ground.terrain().grid().all().iter().map(|post| ground.point(post)).collect::<Vec<_>>(), layout)
    };
    let ((hilly, layout), (plain, _)) = (heights(|_| {}), heights(|it| it.clusters[0].height_noise = None));
    let bounds = layout.clusters[0].bounds.area();
    let rise = |wanted: &dyn Fn(DVec3) -> bool| {
        hilly.iter().zip(&plain).filter(|(at, _)| wanted(**at)).map(|(a, b)| a.y - b.y).fold(0.0, f64::max)
    };
    assert!(rise(&|at| bounds.covers(at)) > 200.0 && rise(&|at| !bounds.easing().covers(at)) < 2.0);
    assert_ne!(heights(|it| it.clusters[0].shift_noise = None).0, hilly);
}

#[test]
fn open_ground_is_moved_ungrouped_and_deleted_with_its_group() {
    let mut map = Map::default();
    let group = lay_out(&built_in("caves", 1, 3)).unwrap().add_to(&mut map);
    let (brushes, entities): (Vec<_>, Vec<_>) =
        (map.brush_ids().collect(), map.entities.iter().map(|it| it.id).collect());
    let ground_after = |edit: Edit| map.apply(&edit).unwrap().terrains.iter().next().map(|it| (it.origin, it.group));
    let (origin, by) = (map.terrains.iter().next().unwrap().origin, DVec3::new(64.0, -128.0, 32.0));
    let moving = |brushes: &[_]| Edit::Translate { brushes: brushes.into(), entities: Vec::new(), by, lock: true };
    assert_eq!(ground_after(moving(&brushes)), Some((origin + by, Some(group))));
    assert_eq!(ground_after(moving(&brushes[1..])), Some((origin, Some(group))));
    assert_eq!(ground_after(Edit::Ungroup { groups: vec![group] }), Some((origin, None)));
    assert_eq!(ground_after(Edit::Delete { brushes, entities, decals: Vec::new(), patches: Vec::new() }), None);
}

#[test]
fn doors_follow_the_walls_of_a_resized_room() {
    let map = lay_out(&built_in("crypt", 3, 8)).unwrap().to_map();
    let [position, edge, _] = keys::of_door(1);
    for room in map.brushes().filter(|brush| brush.properties.get(&position).is_some()) {
        let (was, wall) = (room.properties.vector(&position).unwrap(), room.properties.numbers(&edge).unwrap());
        let by = DVec3::new(16.0, -8.0, 32.0);
        let faces = (0..room.faces.len()).map(|index| FaceId { brush: room.id, index: index as _ }).collect();
        let resized = map.apply(&Edit::MoveFaces { faces, by }).unwrap();
        let now = &resized.brush(room.id).unwrap().properties;
        // A door stays where it is along its wall, because its corridor does.
        let across_the_wall = if wall[0] == wall[2] { by.with_z(0.0) } else { by.with_x(0.0) };
        assert_eq!(now.vector(&position), Some(was + across_the_wall));
        assert_eq!(now.numbers(&edge).unwrap(), [wall[0] + 16.0, wall[1] + 32.0, wall[2] + 16.0, wall[3] + 32.0]);
    }
    assert_eq!(map.brushes().filter(|brush| brush.properties.get(&position).is_some()).count(), 8);
}
