use std::collections::BTreeSet;

use fastrand::Rng;
use glam::DVec3;
use hammerite_bake::{Quality, bake};
use hammerite_core::BrushKind::{Air, Detail, Solid};
use hammerite_core::{Brush, BrushId, Edit, Entity, FaceId, Map, Owner, Plane, Properties, Severity, Unobserved};
use hammerite_core::{World, compile};
use hammerite_edit::ViewKind;
use hammerite_edit::problems::{Finder, Finding};
use hammerite_material::Library;

use crate::driver::{Point, TestEditor, at, cuboid};

/// Two halls and a passage, with the player's start in the first.
fn sound_level() -> TestEditor {
    let boxes = [[[0, 0, 0], [256, 128, 256]], [[288, 0, 0], [544, 128, 256]], [[256, 0, 96], [288, 96, 160]]];
    let mut editor = TestEditor::with(boxes.map(|[low, high]| cuboid(Air, low, high)));
    place(&mut editor, "info_player_start", [64, 32, 64], Properties::default());
    editor
}

fn place(editor: &mut TestEditor, class: &str, point: Point, properties: Properties) {
    editor.apply("", &Edit::AddEntity(Entity { properties, ..Entity::at(class, at(point)) }));
}

fn build(editor: &mut TestEditor, brush: Brush) {
    editor.apply("", &Edit::AddBrush { brush, place: Default::default() });
}

fn naming(brush: u32, index: u32, name: &str) -> Edit {
    let owners = vec![Owner::Face(FaceId { brush: BrushId(brush), index })];
    Edit::SetProperty { owners, key: "portal/name".into(), value: Some(name.into()) }
}

fn findings(editor: &mut TestEditor) -> Vec<Finding> {
    for _ in 0..2 {
        editor.tick();
        editor.finish_jobs();
    }
    editor.findings().to_vec()
}

#[track_caller]
fn only_finding(editor: &mut TestEditor, words: &str) -> Finding {
    let found = findings(editor);
    assert!(matches!(&found[..], [only] if only.problem.message.contains(words)), "{found:#?}");
    found[0].clone()
}

#[track_caller]
fn assert_found_and_fixed(editor: &mut TestEditor, words: &str, severity: Severity) {
    let Finding { problem, fix } = only_finding(editor, words);
    assert_eq!(problem.severity, severity);
    editor.fix(&fix.unwrap());
    assert_eq!(findings(editor), []);
}

#[test]
fn a_sound_level_and_the_showcase_have_no_problems() {
    assert_eq!(findings(&mut sound_level()), []);
    let showcase = hammerite_formats::map_from_text(include_str!("../../../../maps/showcase.ron")).unwrap().map;
    assert_eq!(findings(&mut TestEditor::on(showcase)), []);
}

#[test]
fn a_gap_or_an_overlap_under_an_eighth_is_a_near_miss_and_one_of_an_eighth_is_not() {
    let alcove = |sixteenths: i64| {
        let (mut editor, mut alcove) = (sound_level(), cuboid(Air, [-64, 0, 64], [0, 96, 192]));
        alcove.faces[0].plane = Plane::new(16, 0, 0, sixteenths).unwrap();
        build(&mut editor, alcove);
        editor
    };
    assert_found_and_fixed(&mut alcove(1), "overlap by only 0.06", Severity::Warning);
    assert_eq!(findings(&mut alcove(2)), []);
    let mut parted = alcove(-1);
    let found = findings(&mut parted);
    assert!(found[0].problem.message.contains("cannot be reached") && found[1].problem.message.contains("gap of 0.06"));
    parted.fix(found[1].fix.as_ref().unwrap());
    assert_eq!((findings(&mut parted), parted.rooms_and_doorways()), (vec![], (4, 3)));
}

#[test]
fn a_pillar_that_stops_just_short_of_the_ceiling_is_a_near_miss() {
    let (mut editor, mut pillar) = (sound_level(), cuboid(Solid, [128, 0, 128], [160, 128, 160]));
    pillar.faces[2].plane = Plane::new(0, 100, 0, 12_795).unwrap();
    build(&mut editor, pillar);
    assert_found_and_fixed(&mut editor, "out of line", Severity::Warning);
}

#[test]
fn a_room_that_is_cut_off_is_found_and_flown_to() {
    let mut editor = sound_level();
    editor.select_brushes(&[3]).keys("Delete");
    let Finding { problem, .. } = only_finding(&mut editor, "brush 2 cannot be reached");
    editor.go_to_problem(&problem);
    let view = *editor.view(ViewKind::Perspective);
    assert!(view.project(at([416, 64, 128])).unwrap().distance(view.size / 2.0) < 1.0 && editor.selected() == [2]);
    editor.keys("Ctrl+Z");
    assert_eq!(findings(&mut editor), []);
}

#[test]
fn a_low_doorway_is_too_small_unless_it_is_a_window() {
    let mut editor = sound_level();
    build(&mut editor, cuboid(Air, [256, 0, 16], [288, 48, 80]));
    let found = findings(&mut editor);
    assert!(found.len() == 2 && found[0].problem.message.contains("64 by 48, too small"), "{found:#?}");
    editor.fix(found[0].fix.as_ref().unwrap());
    assert_found_and_fixed(&mut editor, "too small", Severity::Warning);
}

#[test]
fn an_entity_in_rock_is_a_warning_but_the_start_there_is_an_error() {
    let mut editor = sound_level();
    place(&mut editor, "light", [128, 140, 128], Properties::default());
    assert_found_and_fixed(&mut editor, "light 5 is in rock", Severity::Warning);
    build(&mut editor, cuboid(Solid, [32, 0, 32], [96, 64, 96]));
    assert_found_and_fixed(&mut editor, "info_player_start 4 is in rock", Severity::Error);
}

#[test]
fn brushes_that_do_nothing_are_found_but_not_one_that_only_takes_another_away() {
    for brush in [
        cuboid(Air, [9, 9, 9], [20, 20, 20]),
        cuboid(Solid, [0, 300, 0], [9, 400, 9]),
        cuboid(Detail, [0, 300, 0], [9, 400, 9]),
    ] {
        let mut editor = sound_level();
        build(&mut editor, brush);
        assert_found_and_fixed(&mut editor, "brush 5 does nothing", Severity::Warning);
    }
    let mut editor = sound_level();
    build(&mut editor, cuboid(Solid, [140, 40, 140], [150, 50, 150]));
    build(&mut editor, cuboid(Air, [130, 30, 130], [160, 60, 160]));
    only_finding(&mut editor, "brush 5 does nothing");
}

#[test]
fn an_invalid_brush_is_an_error() {
    let (mut map, mut open) = (Map::default(), cuboid(Air, [0, 0, 0], [64, 64, 64]));
    open.faces.pop();
    map.push_brush(open);
    assert_found_and_fixed(&mut TestEditor::on(map), "brush 1", Severity::Error);
}

#[test]
fn a_missing_texture_is_found_until_the_library_has_it() {
    let mut editor = sound_level();
    editor.apply("", &Edit::SetTexture { faces: vec![FaceId { brush: BrushId(2), index: 3 }], texture: "lost".into() });
    assert_eq!(only_finding(&mut editor, "\"lost\" is missing").problem.position.unwrap().y, 0.0);
    editor.textures = editor.textures.with_picture("LOST", hammerite_material::Picture::filled(1, 1, [9; 4]));
    assert_eq!(findings(&mut editor), []);
}

#[test]
fn a_link_is_broken_while_nothing_has_its_name() {
    let mut editor = sound_level();
    place(&mut editor, "relay", [9, 9, 9], Properties::default().with("target", "gate"));
    only_finding(&mut editor, "targets \"gate\"");
    place(&mut editor, "relay", [9, 9, 9], Properties::default().with("targetname", "gate"));
    assert_eq!(findings(&mut editor), []);
    editor.keys("Ctrl+Z");
    assert_found_and_fixed(&mut editor, "targets \"gate\"", Severity::Warning);
}

#[test]
fn a_doorway_name_is_on_exactly_one_doorway() {
    let mut editor = sound_level();
    editor.apply("", &Edit::All(vec![naming(3, 0, "door"), naming(2, 1, "door")]));
    assert_eq!(findings(&mut editor), []);
    editor.apply("", &naming(3, 1, "door"));
    assert_found_and_fixed(&mut editor, "2 doorways are named \"door\"", Severity::Warning);
    editor.apply("", &naming(1, 2, "roof"));
    assert_found_and_fixed(&mut editor, "\"roof\" is on a face of brush 1 that has no doorway", Severity::Warning);
}

#[test]
fn a_start_that_reaches_the_hull_is_a_leak() {
    let mut hull = cuboid(Air, [0, 0, 0], [512, 512, 512]);
    hull.properties.set("room/void", true);
    let mut editor = TestEditor::with([hull]);
    place(&mut editor, "info_player_start", [64, 32, 64], Properties::default());
    assert_eq!(only_finding(&mut editor, "leaks").problem.severity, Severity::Error);
}

#[test]
fn a_fifth_dynamic_light_is_found_and_a_bake_goes_stale_and_is_good_again_after_undo() {
    let mut editor = sound_level();
    let path = editor.path("level.ron");
    let map = editor.map().clone();
    editor.file.save_as(&path, &map).unwrap();
    let add_light_and_bake = |editor: &mut TestEditor, number: i32| {
        place(editor, "light", [40 * number, 64, 128], Properties::default().with("dynamic", true));
        let lightmap = bake(editor.world(), &editor.textures, Quality::Draft, &Unobserved).unwrap().lightmap;
        hammerite_formats::light_file::write(&path, editor.world(), &editor.textures, &lightmap).unwrap();
        hammerite_edit::problems::crowded_light(lightmap.crowded())
    };
    let crowded: Vec<bool> = (1..=5).map(|number| add_light_and_bake(&mut editor, number).is_some()).collect();
    assert_eq!(crowded, [false, false, false, false, true]);
    let is_stale = |editor: &mut TestEditor| findings(editor).iter().any(|it| it.problem.message.contains("is stale"));
    assert!(!is_stale(&mut editor));
    build(&mut editor, cuboid(Solid, [300, 0, 0], [332, 32, 32]));
    assert!(is_stale(&mut editor));
    editor.keys("Ctrl+Z");
    assert!(!is_stale(&mut editor));
}

fn random_edit(rng: &mut Rng, map: &Map) -> Edit {
    let mut point = |reach: i32| [rng.i32(0..reach) * 32, rng.i32(0..2) * 32, rng.i32(0..reach) * 32];
    let (low, size) = (point(12), point(4));
    let brushes: Vec<BrushId> = rng.choice(map.brush_ids().collect::<Vec<_>>()).into_iter().collect();
    let entities = rng.choice(map.entities.iter()).map(|entity| entity.id).into_iter().collect();
    match rng.u32(0..12) {
        0..5 => {
            let kind = if rng.u32(0..4) == 0 { Solid } else { Air };
            Edit::AddBrush {
                brush: cuboid(kind, low, [0, 1, 2].map(|it| low[it] + size[it] + 32)),
                place: Default::default(),
            }
        }
        5 | 6 => Edit::Translate { brushes, entities: vec![], by: at(size) - DVec3::new(32.0, 0.0, 32.0), lock: true },
        7 => Edit::Translate { brushes, entities: vec![], by: DVec3::X / 16.0, lock: true },
        8 => Edit::Delete { brushes, entities: vec![], decals: vec![], patches: vec![] },
        9 => naming(brushes.first().map_or(0, |id| id.0), rng.u32(0..6), ["a", "b"][rng.usize(0..2)]),
        10 => Edit::AddEntity(Entity::at(["info_player_start", "light"][rng.usize(0..2)], at(low) + 16.0)),
        _ => Edit::Translate { brushes: vec![], entities, by: at(size) - DVec3::new(32.0, 0.0, 32.0), lock: true },
    }
}

/// The groups of rooms with no start in them, by giving joined rooms one label.
fn islands_in(world: &World) -> usize {
    let mut labels: Vec<usize> = (0..world.rooms().len()).collect();
    for doorway in world.doorways() {
        let [from, to] = doorway.rooms.map(|room| labels[world.room_index(room).unwrap()]);
        labels.iter_mut().filter(|label| **label == from).for_each(|label| *label = to);
    }
    let starts = world.map().entities.iter().filter(|entity| entity.class == "info_player_start");
    let entered: Vec<_> = starts.map(|it| Some(labels[world.room_index(world.room_at(it.position?)?)?])).collect();
    let apart: BTreeSet<usize> = labels.iter().copied().filter(|&label| !entered.contains(&Some(label))).collect();
    entered.first().copied().flatten().map_or(0, |_| apart.len())
}

#[test]
fn after_any_edits_the_list_is_that_of_a_fresh_look() {
    let (library, mut islands) = (Library::default(), 0);
    for seed in 0..6 {
        let (mut rng, mut followed) = (Rng::with_seed(seed), Finder::default());
        let mut world = if seed == 0 { World::default() } else { sound_level().world().clone() };
        for step in 0..120 {
            let Ok(map) = world.map().apply(&random_edit(&mut rng, world.map())) else { continue };
            world = compile(&map, &world);
            let mut fresh = Finder::default();
            [&mut fresh, &mut followed].into_iter().for_each(|finder| finder.follow(&world, &library));
            let (got, want) = (followed.findings([]), fresh.findings([]));
            let odd: Vec<_> = got.iter().chain(&want).filter(|it| !got.contains(it) || !want.contains(it)).collect();
            assert!(got == want, "seed {seed}, step {step}: {odd:#?}");
            let unreached = want.iter().filter(|it| it.problem.message.contains("reached")).count();
            assert_eq!(unreached, islands_in(&world), "seed {seed}, step {step}");
            islands += unreached;
        }
    }
    assert!(islands > 200, "{islands}");
}
