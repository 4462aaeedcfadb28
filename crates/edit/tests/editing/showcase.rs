//! The level that the editor opens with.

use std::path::Path;

use glam::{DVec2, Vec3Swizzles};
use hammerite_core::{World, compile};
use hammerite_edit::Usage;
use hammerite_edit::play::{Game, Intent, Start, player_start};
use hammerite_material::Library;

use crate::walking::FORWARD;

fn showcase() -> World {
    let map = hammerite_formats::map_from_text(include_str!("../../../../maps/showcase.ron")).unwrap().map;
    compile(&map, &World::default())
}

fn walk_to(game: &mut Game, place: DVec2) {
    for _ in 0..300 {
        let way = place - game.player().eye().xz();
        if way.length() < 8.0 {
            return;
        }
        let turn = DVec2::X * (game.player().yaw - f64::atan2(-way.x, -way.y));
        game.advance(&Intent { turn, ..FORWARD }, 1.0 / 30.0);
    }
    panic!("stuck at {} on the way to {place}", game.player().eye());
}

#[test]
fn a_player_can_walk_through_every_room_of_the_showcase() {
    let tour: [(&str, &[[i32; 2]]); 6] = [
        ("courtyard", &[[100, 100], [0, -100]]),
        ("great hall", &[[0, -400]]),
        ("guardroom", &[[280, -400]]),
        ("stair", &[[280, -868]]),
        ("cellar", &[[64, -868], [64, -712], [-64, -712]]),
        ("drain", &[[-64, 0]]),
    ];
    let world = showcase();
    let start = player_start(world.map()).and_then(Start::at).unwrap();
    let mut game = Game::new(&world, start, Path::new("")).unwrap();
    for (name, places) in tour {
        places.iter().for_each(|place| walk_to(&mut game, place.map(f64::from).into()));
        let room = world.room_at(game.player().eye()).and_then(|room| world.room(room)).unwrap();
        assert_eq!(room.name.as_deref(), Some(name));
    }
    assert_eq!(game.take_complaints(), [""; 0]);
}

#[test]
fn the_showcase_needs_only_built_in_textures() {
    let (mut usage, library) = (Usage::default(), Library::default());
    usage.follow(showcase().map());
    assert_eq!(usage.names().find(|name| !library.contains(name)), None);
}
