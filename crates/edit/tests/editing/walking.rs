use std::path::Path;

use fastrand::Rng;
use glam::{DVec2, DVec3};
use hammerite_core::BrushKind::{Air, Detail, Solid, Volume};
use hammerite_core::sculpting::{Dab, Grid};
use hammerite_core::{Bounds, Brush, Face, Look, Map, Plane, Unobserved, World, compile};
use hammerite_core::{Edit, Terrain, TerrainEdit};
use hammerite_edit::play::{Intent, Obstacles, Player, player_start};

use crate::driver::{Point, at, cuboid};

pub const FORWARD: Intent =
    Intent { walk: DVec2::Y, turn: DVec2::ZERO, run: false, jump: false, crouch: false, operate: false };

struct Walk {
    player: Player,
    obstacles: Obstacles,
}

impl Walk {
    /// In a hall that reaches from the origin 1,024 units toward -Z, which is ahead.
    fn among(brushes: impl IntoIterator<Item = Brush>) -> Self {
        let mut map = Map::default();
        for brush in [cuboid(Air, [-128, 0, -1024], [128, 512, 64])].into_iter().chain(brushes) {
            map.push_brush(brush);
        }
        let mut obstacles = Obstacles::new(&compile(&map, &World::default()));
        let mut walk = Self { player: Player::near(at([0, 40, 0]), &mut obstacles).unwrap(), obstacles };
        walk.go(Intent::default(), 0.5);
        walk
    }

    /// Gives where the feet are afterwards, to the nearest unit.
    fn go(&mut self, intent: Intent, seconds: f64) -> Point {
        self.player.advance(&intent, seconds, &mut self.obstacles);
        let bounds = self.player.bounds();
        bounds.centre().with_y(bounds.min.y).round().as_ivec3().to_array()
    }
}

fn ramp(rise: i64, run: i64) -> Brush {
    let mut ramp = cuboid(Solid, [-128, 0, -1024], [128, 128, -64]);
    ramp.faces.push(Face::new(Plane::new(0, run, rise, -64 * rise).unwrap(), Look::default()));
    ramp
}

#[test]
fn the_player_falls_to_the_floor_and_stops_at_the_far_wall() {
    assert_eq!(Walk::among([]).go(FORWARD, 8.0), [0, 0, -1008]);
}

#[test]
fn a_step_of_18_is_climbed_and_one_of_20_takes_a_jump() {
    let step = |height| Walk::among([cuboid(Detail, [-128, 0, -1024], [128, height, -64])]);
    assert_eq!(step(18).go(FORWARD, 8.0), [0, 18, -1008]);
    assert_eq!(step(20).go(FORWARD, 8.0), [0, 0, -48]);
    let jumped = |height| {
        let mut walk = step(height);
        walk.go(Intent { jump: true, ..FORWARD }, 3.0);
        walk.go(FORWARD, 1.0)[1]
    };
    assert_eq!([jumped(20), jumped(40), jumped(72)], [20, 40, 0]);
}

#[test]
fn a_slope_of_45_degrees_is_walked_up_and_down_and_one_of_60_is_not() {
    let mut walk = Walk::among([ramp(1, 1)]);
    assert_eq!(walk.go(FORWARD, 4.0)[1], 128);
    for _ in 0..240 {
        walk.go(Intent { walk: DVec2::NEG_Y, ..FORWARD }, 1.0 / 60.0);
        assert!(walk.player.is_on_ground());
    }
    assert_eq!(walk.go(Intent::default(), 0.1)[1], 0);
    assert!(Walk::among([ramp(7, 4)]).go(FORWARD, 4.0)[1] < 12);
}

#[test]
fn only_someone_who_crouches_passes_under_a_beam_and_they_cannot_rise_there() {
    let mut walk = Walk::among([cuboid(Solid, [-128, 32, -512], [128, 512, -64])]);
    assert_eq!(walk.go(FORWARD, 2.0)[2], -48);
    walk.go(Intent { crouch: true, ..FORWARD }, 2.0);
    walk.go(Intent::default(), 1.0);
    assert!(walk.player.eye().y < 32.0);
    walk.go(FORWARD, 8.0);
    assert!(walk.player.eye().y > 48.0);
}

#[test]
fn a_clip_brush_stops_the_player_and_another_volume_does_not() {
    let mut volume = cuboid(Volume, [-128, 0, -128], [128, 512, -64]);
    assert_eq!(Walk::among([volume.clone()]).go(FORWARD, 8.0)[2], -1008);
    volume.properties.set("volume/clip", true);
    assert_eq!(Walk::among([volume]).go(FORWARD, 8.0)[2], -48);
}

#[test]
fn sliding_along_a_slanted_wall_of_many_brushes_loses_no_speed_at_their_seams() {
    let slanted = |from: i32, to: i32| {
        let mut wall = cuboid(Detail, [-128, 0, from], [128, 512, to]);
        wall.faces.push(Face::new(Plane::new(-13, 0, -1, -300).unwrap(), Look::default()));
        wall
    };
    let tiles = (0..32).flat_map(|it| {
        [slanted(-32 * it - 32, -32 * it), cuboid(Detail, [-128, 0, -32 * it - 32], [128, 4, -32 * it])]
    });
    let (mut seamed, mut whole) = (Walk::among(tiles), Walk::among([slanted(-1024, 0)]));
    let aslant = Intent { walk: DVec2::ONE, ..FORWARD };
    let (over_seams, smoothly) = (seamed.go(aslant, 6.0), whole.go(aslant, 6.0));
    assert!(smoothly[2] < -700 && over_seams[2].abs_diff(smoothly[2]) < 6, "{over_seams:?} {smoothly:?}");
}

/// Runs, jumps and crouches at random. Gives the box that the walk covered.
fn wander(world: &World, start: DVec3, seed: u64, seconds: u32) -> Bounds {
    let (mut rng, mut obstacles) = (Rng::with_seed(seed), Obstacles::new(world));
    let Some(mut player) = Player::near(start, &mut obstacles) else { return Bounds::EMPTY };
    let mut covered = Bounds::EMPTY;
    for _ in 0..seconds {
        let mut intent = Intent { run: rng.bool(), jump: rng.f64() < 0.25, crouch: rng.f64() < 0.1, ..FORWARD };
        let from = player.bounds().centre();
        intent.turn.x = (rng.f64() - 0.5) * 0.08;
        for _ in 0..60 {
            let before = player.bounds().centre();
            player.advance(&intent, 1.0 / 60.0, &mut obstacles);
            let (bounds, room) = (player.bounds(), world.room_at(player.bounds().centre()));
            assert!(bounds.corners().into_iter().all(|corner| world.is_air(corner)), "in rock at {bounds:?}");
            assert!(!world.is_under_ground(bounds.centre().with_y(bounds.min.y + 0.5)), "under ground at {bounds:?}");
            assert!(room.is_some_and(|room| !world.is_void_room(room)) && bounds.contains(player.eye()));
            assert!(before.distance(bounds.centre()) < 60.0, "thrown from {before} to {bounds:?}");
        }
        if from.distance(player.bounds().centre()) < 32.0 {
            assert!(can_leave(&player, &mut obstacles), "stuck at {:?}", player.bounds());
            player.yaw += 1.0 + 4.0 * rng.f64();
        }
        covered = covered.union(&player.bounds());
    }
    covered
}

fn can_leave(player: &Player, obstacles: &mut Obstacles) -> bool {
    (0..16).any(|turn| {
        let mut other = player.clone();
        other.yaw = f64::from(turn) * std::f64::consts::FRAC_PI_4;
        other.advance(&Intent { jump: turn >= 8, ..FORWARD }, 0.3, obstacles);
        other.bounds().centre().distance(player.bounds().centre()) > 4.0
    })
}

/// `WALK=level.map` walks that level in place of the showcase, and for longer.
#[test]
fn long_walks_in_a_real_level_never_enter_rock_or_stick() {
    let (map, seconds) = match std::env::var_os("WALK") {
        Some(path) => (hammerite_formats::import::import(Path::new(&path), &[], &Unobserved).unwrap().map, 300),
        None => (hammerite_formats::map_from_text(include_str!("../../../../maps/showcase.ron")).unwrap().map, 40),
    };
    let world = compile(&map, &World::default());
    let places = map.entities.iter().step_by(map.entities.len().div_ceil(10)).filter_map(|entity| entity.position);
    let starts = player_start(&map).and_then(|start| start.position).into_iter().chain(places);
    let walks: Vec<Bounds> = starts.zip(0..).map(|(start, seed)| wander(&world, start, seed, seconds)).collect();
    let far_ranging = walks.iter().filter(|covered| covered.size().max_element() > 400.0).count();
    println!(
        "{} walks of {seconds} s, {far_ranging} of which went far",
        walks.iter().filter(|it| !it.is_empty()).count()
    );
    assert!(far_ranging >= 3);
}

#[test]
fn long_walks_over_hills_never_go_under_ground_or_stick() {
    let (mut rng, terrain) = (Rng::with_seed(5), Terrain::new(DVec3::ZERO, Grid::new([49, 49], 1000).unwrap()));
    let map = Map::default().apply(&Edit::Terrain(TerrainEdit::Add(Box::new(terrain)))).unwrap();
    let hill = |_| Dab {
        centre_mm: (rng.i64(0..48_000), rng.i64(0..48_000)),
        radius_mm: rng.u32(2000..9000),
        strength_mm: rng.i32(500..3500),
        ..Dab::default()
    };
    let (terrain, dabs) = (map.terrains.iter().next().unwrap().id, (0..40).map(hill).collect());
    let hills = map.apply(&Edit::Terrain(TerrainEdit::Stroke { terrain, masks: Vec::new(), dabs })).unwrap();
    let covered = wander(&compile(&hills, &World::default()), at([768, 700, -768]), 1, 120);
    assert!(covered.size().x > 500.0 && covered.min.y > -1.0 && covered.min.y < 100.0, "{covered:?}");
}

#[test]
fn long_walks_over_rubble_never_enter_rock_or_stick() {
    for seed in 0..4 {
        let (mut rng, mut map) = (Rng::with_seed(seed), Map::default());
        map.push_brush(cuboid(Air, [0, 0, 0], [512, 400, 512]));
        for _ in 0..40 {
            let centre = at([rng.i32(0..512), rng.i32(-30..20), rng.i32(0..512)]);
            let turn = glam::DQuat::from_scaled_axis(DVec3::new(rng.f64(), rng.f64(), rng.f64()) * 2.0);
            let stone = cuboid(Solid, [-60, -24, -40], [60, 24, 40]);
            map.push_brush(
                stone.transformed(&glam::DAffine3::from_rotation_translation(turn, centre), DVec3::ZERO, true).unwrap(),
            );
        }
        assert!(wander(&compile(&map, &World::default()), at([256, 300, 256]), seed, 90).size().max_element() > 300.0);
    }
}
