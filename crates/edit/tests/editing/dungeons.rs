//! Generated dungeons: added, checked, walked and explored.

use glam::{DVec3, IVec2, Vec3Swizzles};
use hammerite_core::{Map, World, compile};
use hammerite_edit::DungeonMarks;
use hammerite_edit::play::{Game, Intent, Start, player_start};
use hammerite_edit::problems::Finder;
use hammerite_formats::map_to_text;
use hammerite_generate::{BUILT_IN, Layout, Recipe, lay_out};
use hammerite_material::Library;

use crate::driver::TestEditor;
use crate::walking::FORWARD;

fn laid_out(name: &str, seed: u64, rooms: u32) -> Layout {
    lay_out(&Recipe { seed, rooms: Some(rooms), ..Recipe::built_in(name).unwrap() }).unwrap()
}

fn problems(world: &World, library: &Library) -> Vec<String> {
    let mut finder = Finder::default();
    finder.follow(world, library);
    finder.findings([]).into_iter().map(|finding| finding.problem.message).collect()
}

fn game_in(map: &Map) -> Game {
    Game::new(&compile(map, &World::default()), Start::at(player_start(map).unwrap()).unwrap(), "".as_ref()).unwrap()
}

/// Walks, never jumping, straight to a point of the plan. Gives the height of the feet there.
#[track_caller]
fn walk_to(game: &mut Game, goal: IVec2) -> f64 {
    for _ in 0..2000 {
        let (body, yaw) = (game.player().bounds(), game.player().yaw);
        let left = goal.as_dvec2() - body.centre().xz();
        if left.length() < 6.0 && game.player().is_on_ground() {
            return body.min.y.round();
        }
        let turn = glam::DVec2::X * (yaw - (-left.x).atan2(-left.y));
        game.advance(&Intent { turn, ..FORWARD }, 1.0 / 30.0);
    }
    panic!("stuck at {} on the way to {goal}", game.player().eye());
}

/// Goes down every corridor that has not been `walked`, and comes back. Pillars are never on a door's line.
fn tour(game: &mut Game, layout: &Layout, room: usize, walked: &mut Vec<usize>) {
    for corridor in layout.rooms[room].doors.iter().map(|door| door.corridor) {
        if !walked.contains(&corridor) {
            walked.push(corridor);
            let beyond = cross(game, layout, room, corridor);
            tour(game, layout, beyond, walked);
            cross(game, layout, beyond, corridor);
        }
    }
}

/// From the middle of `room` to the middle of the other that `corridor` joins. Gives that one.
fn cross(game: &mut Game, layout: &Layout, room: usize, corridor: usize) -> usize {
    let (mut ends, mut points) = (layout.corridors[corridor].rooms, layout.corridors[corridor].points.clone());
    if ends[0] != room {
        ends.reverse();
        points.reverse();
    }
    let [from, to] = ends.map(|room| layout.rooms[room].centre().xz());
    let in_line = |middle: IVec2, door: IVec2, next: IVec2| IVec2::select(door.cmpeq(next), door, middle);
    let last = points.len() - 1;
    let [out, back] = [in_line(from, points[0], points[1]), in_line(to, points[last], points[last - 1])];
    let feet = [out].into_iter().chain(points).chain([back, to]).map(|point| walk_to(game, point)).last();
    assert_eq!(feet, Some(layout.rooms[ends[1]].floor.into()));
    ends[1]
}

#[test]
fn over_many_seeds_every_level_is_connected_and_has_no_problem_at_all() {
    let library = Library::default();
    for seed in 0..60 {
        let name = BUILT_IN[seed as usize % 3].0;
        let world = compile(&laid_out(name, seed, 1 + seed as u32 / 3).to_map(), &World::default());
        assert_eq!(problems(&world, &library), [""; 0], "{name}, seed {seed}");
    }
}

/// A change to the generator moves these. Another platform must not.
#[test]
fn a_recipe_and_a_seed_give_the_pinned_file() {
    let digests =
        BUILT_IN.map(|(name, _)| xxhash_rust::xxh3::xxh3_64(map_to_text(&laid_out(name, 7, 30).to_map()).as_bytes()));
    assert_eq!(
        digests.map(|digest| format!("{digest:016x}")),
        ["8239ab241cf8984b", "709126dd8cb233d9", "7e74460db101320d"]
    );
}

#[test]
fn every_corridor_can_be_walked_both_ways_and_that_lifts_the_fog_and_consumes_the_rooms() {
    for (name, _) in BUILT_IN {
        let layout = laid_out(name, 1, 14);
        let (mut game, mut walked) = (game_in(&layout.to_map()), Vec::new());
        let marks = DungeonMarks::of(game.world());
        let hidden = |game: &Game| marks.clusters.iter().filter(|it| game.exploration().is_hidden(it.id)).count();
        let consumed = |game: &Game| game.map().brush_ids().filter(|&id| game.exploration().is_consumed(id)).count();
        game.advance(&Intent::default(), 0.1);
        assert!(layout.clusters.len() == 2 && hidden(&game) == 1 && consumed(&game) <= 1, "{name}");

        tour(&mut game, &layout, layout.longest_path[0], &mut walked);
        let once = layout.rooms.iter().filter(|room| layout.room_kind(room).consume_once).count();
        assert_eq!((walked.len(), hidden(&game), consumed(&game)), (layout.corridors.len(), 0, once), "{name}");
        assert!(once > 0 && layout.rooms.iter().any(|room| room.floor != 0) && *game.map() == layout.to_map());
        assert_eq!(marks.longest_paths[0].len(), layout.longest_path.len());
    }
}

#[test]
fn the_caves_can_be_walked_out_of_onto_the_open_ground() {
    for seed in 0..4 {
        let layout = laid_out("caves", seed, 8);
        let (mouth, world) =
            (layout.rooms.iter().min_by_key(|it| it.rect.min.x).unwrap(), compile(&layout.to_map(), &World::default()));
        let start = Start::with_eye_at(mouth.centre().as_dvec3() + DVec3::Y * 32.0, 0.0, 0.0);
        let (mut game, outside) =
            (Game::new(&world, start, "".as_ref()).unwrap(), mouth.centre().with_x(mouth.rect.min.x - 1500));
        let feet = walk_to(&mut game, outside.xz());
        assert!((feet - world.ground_height(outside.as_dvec3()).unwrap()).abs() < 16.0);
        assert_eq!(walk_to(&mut game, mouth.centre().xz()), f64::from(mouth.floor));
    }
}

#[test]
fn accepting_adds_one_group_in_one_step_beside_what_is_there_with_names_of_its_own() {
    let mut editor = TestEditor::with_room();
    let mut counts = Vec::new();
    for name in ["crypt", "caves", "crypt"] {
        *editor.recipe_mut() = Recipe { rooms: Some(5), ..Recipe::built_in(name).unwrap() };
        editor.dungeon_layout();
        editor.finish_jobs();
        counts.push(5 + editor.dungeon_layout().unwrap().as_ref().as_ref().unwrap().corridors.len());
        editor.add_dungeon();
        editor.finish_jobs();
    }
    assert_eq!((editor.steps(), editor.map().groups.len()), (3, 3));
    assert_eq!(editor.rooms_and_doorways().0, 1 + counts.iter().sum::<usize>());
    assert!(
        editor.map().brushes().skip(1).all(|it| it.group.is_some())
            && editor.map().entities.iter().all(|it| it.group.is_some())
    );
    assert!(problems(editor.world(), &editor.textures).iter().all(|it| it.starts_with("the room of brush 1 ")));
    assert_eq!(editor.keys("Ctrl+Z Ctrl+Z Ctrl+Z").map(), TestEditor::with_room().map());
}

#[test]
fn a_recipe_is_saved_and_opened_and_never_replaces_a_map() {
    let mut editor = TestEditor::with_room();
    let text = map_to_text(editor.map());
    std::fs::write(editor.path("map.ron"), &text).unwrap();
    editor.save_recipe();
    assert!(editor.choose("map.ron").last_error().contains("is not a recipe"));
    assert_eq!(std::fs::read_to_string(editor.path("map.ron")).unwrap(), text);

    editor.recipe_mut().seed = u64::MAX;
    let saved = editor.recipe_mut().clone();
    editor.save_recipe();
    *editor.choose("mine.ron").recipe_mut() = Recipe::default();
    editor.open_recipe();
    assert_eq!(*editor.choose("mine.ron").recipe_mut(), saved);
}
