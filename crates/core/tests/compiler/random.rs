//! Seeded random programs and edits.

use fastrand::Rng;
use glam::{DVec3, IVec3};
use hammerite_core::{Brush, BrushId, BrushKind, Edit, Entity, Face, FaceId, Look, Map, Owner, Place, Plane};
use hammerite_core::{Value, World, compile, keys};

use crate::build::{air, at, compiled, cuboid, map_of, placed};
use crate::lattice::{Answer, Block, SIDE, solve};
use crate::soundness::{assert_follows, assert_sound};

/// `HAMMERITE_SEEDS=N` makes a longer run of it.
fn seeds(usual: u64) -> impl Iterator<Item = Rng> {
    let count = std::env::var("HAMMERITE_SEEDS").map_or(usual, |count| count.parse().unwrap());
    (0..count).inspect(|seed| println!("seed {seed}")).map(Rng::with_seed)
}

fn block(rng: &mut Rng) -> Block {
    let low = IVec3::from_array([(); 3].map(|()| rng.i32(1..SIDE - 2)));
    let high = (low + IVec3::from_array([(); 3].map(|()| rng.i32(1..=4)))).min(IVec3::splat(SIDE - 1));
    Block { is_air: rng.f32() < 0.7, low, high }
}

fn brush_of(block: &Block, step: i32) -> Brush {
    let [low, high] = [block.low, block.high].map(|corner| ((corner - 4) * step).to_array());
    cuboid(if block.is_air { BrushKind::Air } else { BrushKind::Solid }, low, high)
}

fn measure(world: &World, step: i32) -> Answer {
    let count = |amount: f64, power| {
        let cubes = amount / f64::from(step).powi(power);
        assert!((cubes - cubes.round()).abs() < 1e-3, "{cubes} is not a whole number of cubes");
        cubes.round() as i64
    };
    let size = |id| count(world.room(id).unwrap().volume, 3);
    let mut answer = Answer { rooms: world.rooms().iter().map(|room| size(room.id)).collect(), ..Answer::default() };
    for doorway in world.doorways() {
        let [a, b] = doorway.rooms.map(size);
        answer.doorways.push([count(doorway.area, 2), a.min(b), a.max(b)]);
    }
    for (index, id) in world.map().brush_ids().enumerate() {
        let area = world.chunks_of(id).flat_map(|chunk| &chunk.surfaces).map(|surface| surface.area()).sum();
        answer.walls.extend(Some((index, count(area, 2))).filter(|(_, squares)| *squares > 0));
    }
    answer.rooms.sort();
    answer.doorways.sort();
    answer
}

#[test]
fn boxes_give_the_lattice_s_rooms_doorways_and_walls_however_they_are_turned() {
    for mut rng in seeds(60) {
        let blocks: Vec<_> = (0..rng.usize(2..40)).map(|_| block(&mut rng)).collect();
        let (want, step) = (solve(&blocks), rng.choice([32, 512]).unwrap());
        let turn = [rng.i64(1..4000), rng.i64(-4000..4000), rng.i64(-4000..4000), rng.i64(-4000..4000)];
        let far = [(); 3].map(|()| rng.i64(-120_000..120_000));
        for (turn, offset) in [([1, 0, 0, 0], [0; 3]), (turn, far)] {
            let world = compiled(&map_of(blocks.iter().map(|block| placed(brush_of(block, step), turn, offset))));
            assert_eq!(measure(&world, step), want);
            assert_sound(&world);
        }
    }
}

#[test]
fn boxes_turned_together_by_any_angle_keep_their_rooms_and_doorways() {
    for mut rng in seeds(20) {
        let blocks: Vec<_> = (0..rng.usize(2..20)).map(|_| block(&mut rng)).collect();
        let map = map_of(blocks.iter().map(|block| brush_of(block, 64)));
        let (axis, degrees) = (DVec3::new(rng.f64(), rng.f64(), rng.f64()), rng.f64() * 360.0);
        let brushes = map.brush_ids().collect();
        let turn = Edit::Rotate { brushes, entities: vec![], axis, degrees, about: at(10, 20, 30), lock: true };
        assert_eq!(measure(&compiled(&map.apply(&turn).unwrap()), 64), solve(&blocks));
    }
}

/// A lattice box with corners cut off through lattice points: many planes meet in each line and point.
fn bevelled(rng: &mut Rng, step: i32) -> Brush {
    let mut brush = brush_of(&block(rng), step);
    for _ in 0..rng.usize(0..4) {
        let normal = [(); 3].map(|()| rng.i64(-1..=1));
        let centre = brush.shape().unwrap().centre() / f64::from(step);
        let steps = centre.dot(DVec3::from_array(normal.map(|part| part as f64))).floor() as i64 + 1;
        if let Ok(plane) = Plane::new(normal[0], normal[1], normal[2], steps * i64::from(step)) {
            brush.faces.push(Face::new(plane, Look::textured("bevel")));
        }
    }
    brush
}

fn tumbled(rng: &mut Rng) -> Brush {
    let turn = [rng.i64(1..2000), rng.i64(-2000..2000), rng.i64(-2000..2000), rng.i64(-2000..2000)];
    placed(brush_of(&block(rng), 64), turn, [(); 3].map(|()| rng.i64(-64..64)))
}

#[test]
fn slanted_brushes_give_a_closed_mesh_and_fill_space() {
    for mut rng in seeds(60) {
        let step = rng.choice([32, 512]).unwrap();
        assert_sound(&compiled(&map_of((0..rng.usize(2..40)).map(|_| bevelled(&mut rng, step)))));
        assert_sound(&compiled(&map_of((0..rng.usize(2..16)).map(|_| tumbled(&mut rng)))));
    }
}

fn random_edit(rng: &mut Rng, map: &Map, step: i32) -> Edit {
    let ids: Vec<BrushId> = map.brush_ids().collect();
    let [brush, other] = [(); 2].map(|()| ids[rng.usize(..ids.len())]);
    let (brushes, face) = (vec![brush], FaceId { brush, index: rng.u32(..6) });
    let by = at(rng.i32(-1..=1), rng.i32(-1..=1), rng.i32(-1..=1)) * f64::from(step);
    let set =
        |owner, key: &str, on| Edit::SetProperty { owners: vec![owner], key: key.into(), value: Some(Value::Bool(on)) };
    match rng.u32(..12) {
        0 if ids.len() > 3 => Edit::Delete { brushes, entities: vec![], decals: vec![], patches: vec![] },
        1 => Edit::AddBrush { brush: bevelled(rng, step), place: Place::Before(other) },
        2 => Edit::Reorder { brushes, place: Place::After(other) },
        3 => {
            let kinds = [BrushKind::Air, BrushKind::Solid, BrushKind::Detail, BrushKind::Detail, BrushKind::Volume];
            Edit::SetKind { brushes, kind: rng.choice(kinds).unwrap() }
        }
        4 => {
            Edit::SetTexture { faces: vec![face], texture: rng.choice(["sky_day", "!grate", "brick"]).unwrap().into() }
        }
        5 => set(Owner::Face(face), keys::PORTAL_OPEN, rng.u8(..4) > 0),
        6 => set(Owner::Brush(brush), keys::ROOM_VOID, rng.bool()),
        7 => Edit::AddEntity(Entity::at("light", by * f64::from(rng.i32(0..4)) + 7.0)),
        8 => Edit::All((0..3).map(|_| random_edit(rng, map, step)).collect()),
        _ => Edit::Translate { brushes, entities: map.entities.iter().map(|e| e.id).take(1).collect(), by, lock: true },
    }
}

fn edit_at_random(rng: &mut Rng, mut history: Vec<Map>, step: i32) {
    let mut world = compiled(&history[0]);
    for _ in 0..30 {
        let last = history.last().unwrap();
        if history.len() > 1 && rng.u8(..4) == 0 {
            history.pop();
        } else {
            history.extend(last.apply(&random_edit(rng, last, step)));
        }
        let map = history.last().unwrap();
        let next = compile(map, &world);
        assert_follows(&world, &next, map);
        world = next;
    }
    assert_sound(&world);
}

#[test]
fn any_edits_and_undos_end_in_the_world_of_a_fresh_compile() {
    // Seed 75 rebuilds a doorway with the same planes, and corners that differ in their last bit.
    for mut rng in seeds(16).chain([Rng::with_seed(75)]) {
        let step = rng.choice([32, 512]).unwrap();
        let map = map_of((0..rng.usize(4..40)).map(|_| bevelled(&mut rng, step)));
        edit_at_random(&mut rng, vec![map], step);
    }
}

/// A hull that is crowded enough to be tiled, with sealed pockets in it.
fn crowded_hull(rng: &mut Rng) -> Map {
    let mut hull = air([-256; 3], [256; 3]);
    hull.properties.set(keys::ROOM_VOID, true);
    let solids = (0..70).map(|_| Brush { kind: BrushKind::Solid, ..bevelled(rng, 64) });
    let mut map = map_of([hull].into_iter().chain(solids));
    for position in [at(5, 5, 5), at(-70, 70, 5), at(250, 250, 250)].into_iter().take(rng.usize(1..=3)) {
        map = map.apply(&Edit::AddEntity(Entity::at("light", position))).unwrap();
    }
    map
}

#[test]
fn edits_in_a_crowded_hull_end_in_the_world_of_a_fresh_compile() {
    for mut rng in seeds(6) {
        let map = crowded_hull(&mut rng);
        edit_at_random(&mut rng, vec![map], 64);
    }
}

#[test]
fn pockets_that_open_to_the_void_and_close_again_are_announced() {
    for mut rng in seeds(3) {
        let mut hull = air([-256; 3], [256; 3]);
        hull.properties.set(keys::ROOM_VOID, true);
        let corner = |n: i32, more: i32| [n % 5, n / 5 % 5, n / 25].map(|part| (part + more) * 64 - 160);
        let cubes = (0..125).filter(|&n| n != 62 && rng.u8(..4) > 0).map(|n| air(corner(n, 0), corner(n, 1)));
        let map = map_of([hull].into_iter().chain(cubes.map(|cube| Brush { kind: BrushKind::Solid, ..cube })));
        let mut world = compiled(&map.apply(&Edit::AddEntity(Entity::at("light", at(0, 0, 0)))).unwrap());
        for _ in 0..40 {
            let brushes = vec![BrushId(rng.u32(2..=map.brushes().count() as u32))];
            let by = at(rng.i32(-1..=1) * 64, rng.i32(-1..=1) * 64, 0);
            let map = world.map().apply(&Edit::Translate { brushes, entities: vec![], by, lock: true }).unwrap();
            let next = compile(&map, &world);
            assert_follows(&world, &next, &map);
            world = next;
        }
    }
}

#[test]
fn edits_among_many_doorways_keep_the_count() {
    for mut rng in seeds(4) {
        let corner =
            |n: i32, more: i32| [n % 6 - 3 + more, n / 6 % 4 - 2 + more, n / 24 - 3 + more].map(|part| part * 64);
        edit_at_random(&mut rng, vec![map_of((0..144).map(|n| air(corner(n, 0), corner(n, 1))))], 32);
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let map = crowded_hull(&mut Rng::with_seed(1));
    let digest = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| compiled(&map).digest())
    };
    assert_eq!(digest(1), digest(5));
}
