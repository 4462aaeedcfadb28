use fastrand::Rng;
use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};
use hammerite_core::{Brush, BrushId, BrushKind, Edit, World, compile};
use hammerite_sound::{Acoustics, EARSHOT, Heard};

use crate::levels::{block, point, two_halls, world_of};

fn listen(brushes: &[Brush], source: [i32; 3], ear: [i32; 3]) -> Option<Heard> {
    Acoustics::new(&world_of(brushes)).trace(point(source), point(ear), f64::INFINITY)
}

#[test]
fn a_sound_bends_round_both_jambs_and_seems_to_come_from_the_nearer() {
    let heard = listen(&two_halls(&[(96, "door", 0.0)]), [200, 10, 16], [344, 90, 16]).unwrap();
    let flat = 2.0 * 56f64.hypot(80.0) + 32.0;
    assert!((heard.distance - flat.hypot(80.0)).abs() < 0.01, "{heard:?}");
    assert!(heard.direction().xz().normalize().distance(dvec2(-56.0, 80.0).normalize()) < 1e-6);
    assert_eq!(heard.doorways, [Some("door".into()), None]);
}

#[test]
fn a_sound_goes_over_a_low_wall_if_that_is_shorter_than_round_it() {
    let level =
        [block(BrushKind::Air, [[0, 0, 0], [512, 256, 512]]), block(BrushKind::Solid, [[240, 0, 64], [272, 64, 448]])];
    let heard = listen(&level, [140, 16, 200], [372, 16, 300]).unwrap();
    assert!((heard.distance - (2.0 * 100f64.hypot(48.0) + 32.0).hypot(100.0)).abs() < 0.01, "{heard:?}");
}

#[test]
fn nothing_is_heard_through_rock_or_in_it() {
    assert_eq!(listen(&two_halls(&[]), [250, 48, 128], [294, 48, 128]), None);
    assert_eq!(listen(&two_halls(&[(96, "door", 0.0)]), [270, 48, 400], [294, 48, 128]), None);
}

#[test]
fn a_source_on_the_ceiling_is_heard() {
    assert!((listen(&two_halls(&[]), [64, 128, 64], [64, 28, 64]).unwrap().distance - 100.0).abs() < 0.1);
}

#[test]
fn a_longer_open_way_wins_only_when_it_is_louder() {
    let with = |blocking| listen(&two_halls(&[(0, "near", blocking), (256, "far", 0.0)]), [100, 48, 32], [444, 48, 32]);
    let (ajar, shut) = (with(0.25).unwrap(), with(0.75).unwrap());
    assert_eq!((ajar.distance, ajar.gain, ajar.doorways[0].as_deref()), (344.0, 0.75, Some("near")));
    assert_eq!((shut.gain, shut.doorways[0].as_deref()), (1.0, Some("far")));
    assert!((shut.distance - (2.0 * 156f64.hypot(224.0) + 32.0)).abs() < 0.01);
}

#[test]
fn a_game_shuts_and_opens_a_doorway_by_name() {
    let mut acoustics = Acoustics::new(&world_of(&two_halls(&[(96, "door", 0.5)])));
    let gain = |it: &mut Acoustics| it.trace(point([200, 48, 128]), point([350, 48, 128]), EARSHOT).map(|it| it.gain);
    acoustics.set_blocking("door", 1.0);
    assert_eq!(gain(&mut acoustics), None);
    acoustics.set_blocking("door", 0.0);
    assert_eq!(gain(&mut acoustics), Some(1.0));
    acoustics.reset_blocking("door");
    assert_eq!(gain(&mut acoustics), Some(0.5));
}

#[test]
fn earshot_is_measured_along_the_path() {
    let mut acoustics = Acoustics::new(&world_of(&two_halls(&[(448, "door", 0.0)])));
    let (source, ear) = (point([250, 48, 48]), point([294, 48, 48]));
    assert!(acoustics.trace(source, ear, 800.0).is_none());
    assert!(acoustics.trace(source, ear, 840.0).is_some());
}

fn random_point(rng: &mut Rng, world: &World) -> DVec3 {
    let bounds = world.bounds();
    let mut points =
        std::iter::repeat_with(|| bounds.min + bounds.size() * DVec3::new(rng.f64(), rng.f64(), rng.f64()));
    points.find(|&point| world.is_air(point)).unwrap()
}

/// The shortest way in a plan among boxes, by Dijkstra's method over their corners.
fn shortest_in_plan(boxes: &[[DVec2; 2]], from: DVec2, to: DVec2) -> f64 {
    let corners = boxes.iter().flat_map(|&[a, b]| [a, b, dvec2(a.x, b.y), dvec2(b.x, a.y)]);
    let points: Vec<DVec2> = [from, to].into_iter().chain(corners).collect();
    let is_clear = |a: DVec2, b: DVec2| {
        boxes.iter().all(|[low, high]| {
            let (one, other) = ((low + 1e-6 - a) / (b - a), (high - 1e-6 - a) / (b - a));
            one.min(other).max_element().max(0.0) >= one.max(other).min_element().min(1.0)
        })
    };
    let (mut distances, mut left) = (vec![f64::INFINITY; points.len()], Vec::from_iter(0..points.len()));
    distances[0] = 0.0;
    while let Some(at) = (0..left.len()).min_by(|&a, &b| distances[left[a]].total_cmp(&distances[left[b]])) {
        let here = left.swap_remove(at);
        for &next in left.iter().filter(|&&next| is_clear(points[here], points[next])) {
            distances[next] = distances[next].min(distances[here] + points[here].distance(points[next]));
        }
    }
    distances[1]
}

#[test]
fn among_pillars_in_one_room_the_path_is_the_shortest() {
    let (mut rng, mut excesses) = (Rng::with_seed(9), Vec::new());
    for _ in 0..12 {
        let (mut brushes, mut boxes) = (vec![block(BrushKind::Air, [[0, 0, 0], [1200, 256, 1200]])], Vec::new());
        for _ in 0..24 {
            let (x, z) = (2 * rng.i32(8..480), 2 * rng.i32(8..480));
            let corners = [[x, 0, z], [x + 2 * rng.i32(8..100) + 1, 256, z + 2 * rng.i32(8..100) + 1]];
            brushes.push(block(BrushKind::Solid, corners));
            boxes.push(corners.map(|corner| point(corner).xz()));
        }
        let world = world_of(&brushes);
        let mut acoustics = Acoustics::new(&world);
        for _ in 0..40 {
            let (source, ear) = (random_point(&mut rng, &world), random_point(&mut rng, &world));
            let shortest = shortest_in_plan(&boxes, source.xz(), ear.xz()).hypot(source.y - ear.y);
            match acoustics.trace(source, ear, f64::INFINITY) {
                Some(heard) => excesses.push(heard.distance / shortest - 1.0),
                None => assert!(shortest.is_infinite()),
            }
        }
    }
    excesses.sort_by(f64::total_cmp);
    let [least, most_often, worst] = [0, excesses.len() * 99 / 100, excesses.len() - 1].map(|index| excesses[index]);
    println!("excess: least {least:.1e}, 99th percentile {most_often:.1e}, worst {worst:.1e}");
    assert!(least > -1e-6 && most_often < 1e-3 && worst < 0.02);
}

/// Overlapping boxes at all angles.
fn tangle(rng: &mut Rng) -> World {
    let mut world = World::default();
    for number in 1..=40 {
        let (low, size) = ([(); 3].map(|()| rng.i32(0..500)), [(); 3].map(|()| rng.i32(60..300)));
        let kind = if rng.f64() < 0.65 { BrushKind::Air } else { BrushKind::Solid };
        let brush = block(kind, [low, [0, 1, 2].map(|axis| low[axis] + size[axis])]);
        let axis = DVec3::new(rng.f64(), rng.f64(), rng.f64());
        let turn = Edit::Rotate {
            brushes: vec![BrushId(number)],
            entities: Vec::new(),
            axis,
            degrees: 90.0 * rng.f64(),
            about: point(low),
            lock: true,
        };
        let edit = Edit::All(vec![Edit::AddBrush { brush, place: Default::default() }, turn]);
        world = compile(&world.map().apply(&edit).unwrap(), &world);
    }
    world
}

#[test]
fn in_a_tangle_no_path_enters_rock_and_it_is_as_long_either_way() {
    let (mut rng, mut differences) = (Rng::with_seed(4), Vec::new());
    for _ in 0..4 {
        let world = tangle(&mut rng);
        let mut acoustics = Acoustics::new(&world);
        for _ in 0..60 {
            let (source, ear) = (random_point(&mut rng, &world), random_point(&mut rng, &world));
            let (there, back) =
                (acoustics.trace(source, ear, f64::INFINITY), acoustics.trace(ear, source, f64::INFINITY));
            assert_eq!(there.is_some(), world.room_at(source) == world.room_at(ear));
            let Some((there, back)) = there.zip(back) else { continue };
            differences.extend((there.path.len() > 2).then(|| (there.distance / back.distance - 1.0).abs()));
            for (leg, share) in there.path.windows(2).flat_map(|leg| (0..32).map(move |it| (leg, f64::from(it) / 32.0)))
            {
                let at = leg[0].lerp(leg[1], share);
                let cells = world.cells_touching(hammerite_core::Bounds::new(at, at).grown(0.01));
                assert!(cells.iter().any(|cell| cell.shape.planes().iter().all(|side| side.distance_to(at) < 0.001)));
            }
        }
    }
    differences.sort_by(f64::total_cmp);
    let [most_often, worst] = [differences.len() * 95 / 100, differences.len() - 1].map(|index| differences[index]);
    println!("difference: 95th percentile {most_often:.1e}, worst {worst:.1e}");
    assert!(differences.len() > 100 && most_often < 2e-3 && worst < 0.03);
}

#[test]
fn after_edits_it_answers_as_a_fresh_one_does() {
    let mut rng = Rng::with_seed(2);
    let mut world = tangle(&mut rng);
    let mut followed = Acoustics::new(&world);
    followed.prepare();
    for _ in 0..25 {
        let by = point([(); 3].map(|()| rng.i32(-60..60)));
        let edit = Edit::Translate { brushes: vec![BrushId(rng.u32(1..=40))], entities: Vec::new(), by, lock: true };
        world = compile(&world.map().apply(&edit).unwrap(), &world);
        followed.follow(&world);
        let mut fresh = Acoustics::new(&world);
        for _ in 0..6 {
            let (source, ear) = (random_point(&mut rng, &world), random_point(&mut rng, &world));
            assert_eq!(followed.trace(source, ear, EARSHOT), fresh.trace(source, ear, EARSHOT));
        }
    }
}
