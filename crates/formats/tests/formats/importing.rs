//! Other editors' levels. Expected values are worked out by hand from each format's rules, with Z up.

use glam::{DVec2, DVec3};
use hammerite_core::{Brush, BrushKind, Entity, Face, Map, Value};
use hammerite_material::Library;

use crate::levels::{DIALECTS, DOOM3, HAMMER, compiled, imported, quake_box, quake_entity, try_import};

fn ours([x, y, z]: [f64; 3]) -> DVec3 {
    DVec3::new(x, z, -y)
}

fn faces<'a>(map: &'a Map, texture: &'a str) -> impl Iterator<Item = &'a Face> {
    map.brushes().flat_map(|brush| &brush.faces).filter(move |face| &*face.look.texture == texture)
}

#[track_caller]
fn assert_texel(map: &Map, texture: &str, point: [f64; 3], want: [f64; 2]) {
    let face = faces(map, texture).find(|face| face.plane.distance_to(ours(point)).abs() < 1e-9).expect("no such face");
    let got = face.look.uv.texel(&face.plane, ours(point));
    assert!(got.abs_diff_eq(want.into(), 1e-6), "{texture}: {got}");
}

fn world_of(brushes: &str) -> String {
    quake_entity(&[("classname", "worldspawn")], brushes)
}

fn last_brush(text: &str) -> Brush {
    Brush::clone(imported(text).map.brushes().next_back().unwrap())
}

fn entity<'a>(map: &'a Map, class: &str) -> &'a Entity {
    map.entities.iter().find(|entity| entity.class == class).unwrap()
}

#[test]
fn each_dialect_lays_its_texture_to_the_texel() {
    let map = imported(DIALECTS).map;
    assert_texel(&map, "standard", [64.0, 10.0, 20.0], [20.0 / 2.0 + 8.0, 10.0 / 0.5 + 4.0]);
    assert_texel(&map, "!fence", [0.0, 10.0, 20.0], [10.0, -20.0]);
    assert_texel(&map, "valve", [10.0, 64.0, 20.0], [(6.0 + 16.0) / 2.0 + 5.0, -20.0 / 4.0 + 7.0]);
    assert_texel(&map, "quark", [10.0, 0.0, 20.0], [5.0, -20.0]);
    assert_texel(&map, "two words", [10.0, 20.0, 64.0], [10.0, -20.0]);
    let size = Library::default().size("brick").as_dvec2();
    assert_texel(&map, "brick", [192.0, 16.0, 8.0], (DVec2::new(0.75, -0.25) * size).into());
    assert_texel(&map, "brick", [160.0, 16.0, 64.0], (DVec2::new(0.25, 2.5) * size).into());
}

#[test]
fn a_patch_follows_its_curve_and_faces_up() {
    let map = imported(DIALECTS).map;
    let (patch, size) = (map.patches.iter().next().unwrap(), Library::default().size("brick").as_dvec2());
    for (point, texel) in patch.points.iter().zip(&patch.texels) {
        let along = (point.x - 256.0) / 128.0;
        assert!((point.y - 256.0 * along * (1.0 - along)).abs() < 1e-3);
        assert!(texel.abs_diff_eq(DVec2::new(2.0 * along, -point.z / 64.0) * size, 1e-2));
    }
    assert_eq!(patch.triangles.len(), 16, "8 steps round the curve keep within a unit of it, and 1 does along it");
    let mut corners = patch.triangles.iter().map(|triangle| triangle.map(|corner| patch.points[corner as usize]));
    assert!(corners.all(|[a, b, c]| (b - a).cross(c - a).y > 0.0));
}

#[test]
fn doom_3_measures_brushes_from_their_entity_and_fixes_a_patchs_steps() {
    let map = imported(DOOM3).map;
    let brush = map.brushes().next_back().unwrap();
    let bounds = brush.shape().unwrap().bounds();
    assert_eq!(
        (brush.kind, bounds.min, bounds.max),
        (BrushKind::Detail, ours([92.0, 216.0, 300.0]), ours([108.0, 184.0, 332.0]))
    );
    assert_eq!(map.patches.iter().next().unwrap().points.len(), 5 * 3);
    assert_eq!(entity(&map, "light").properties.number("range"), Some(192.0));
}

#[test]
fn hammers_displacements_visgroups_hidden_objects_and_outputs_arrive() {
    let map = try_import("level.VMF", HAMMER).unwrap().map;
    let patch = map.patches.iter().next().unwrap();
    // Rows start at (64, 0) and advance clockwise, towards (0, 0).
    let peak = patch.points.iter().position(|point| *point == ours([48.0, 48.0, 21.0])).expect("the peak is elsewhere");
    assert_eq!((patch.texels[peak], patch.triangles.len()), (DVec2::new(48.0 * 4.0 + 8.0, -96.0), 32));
    let [_, sky, clip] = &map.brushes().collect::<Vec<_>>()[..] else { panic!("a displaced brush is no brush") };
    assert!(sky.faces[0].look.is_sky() && sky.faces[0].look.lightmap_scale == 32.0);
    let inner = map.groups.get(sky.group.unwrap()).unwrap();
    assert_eq!([&inner.name, &map.groups.get(inner.group.unwrap()).unwrap().name], ["inner", "outer"]);
    assert_eq!(
        (clip.kind, map.groups.get(clip.group.unwrap()).unwrap().properties.flag("editor/hidden")),
        (BrushKind::Volume, Some(true))
    );
    let relay = entity(&map, "logic_relay");
    assert_eq!(relay.properties.text("output/OnTrigger#2"), Some("lamp,TurnOn,,0,-1"));
    assert!(relay.forward().abs_diff_eq(ours([0.0, 0.75_f64.sqrt(), -0.5]), 1e-9));
    let spot = &entity(&map, "light_spot").properties;
    assert_eq!(
        (spot.vector("color"), spot.vector("direction"), spot.number("cone")),
        (Some(DVec3::X), Some(DVec3::NEG_Y), Some(80.0))
    );
}

#[test]
fn classes_textures_and_flags_decide_what_a_brush_is() {
    use BrushKind::{Detail, Solid, Volume};
    for (class, texture, flags, kind, hidden, liquid) in [
        ("worldspawn", "wall", "", Solid, false, false),
        ("func_group", "eclipse", "", Solid, false, false),
        ("worldspawn", "skip", "", Solid, true, false),
        ("worldspawn", "common/caulk", " 0 4 0", Solid, true, false),
        ("worldspawn", "CLIP", "", Volume, true, false),
        ("worldspawn", "hint", "", Volume, true, false),
        ("worldspawn", "*water0", "", Volume, false, true),
        ("worldspawn", "e1u1/muck", " 16 0 0", Volume, false, true),
        ("worldspawn", "e1u1/wall", " 134217728 0 0", Detail, false, false),
        ("func_detail", "wall", "", Detail, false, false),
        ("func_door", "wall", "", Detail, false, false),
        ("func_rotating", "origin", "", Volume, true, false),
        ("trigger_once", "wall", "", Volume, false, false),
    ] {
        let brush = quake_box([0.0; 3], [8.0; 3], texture).replace(" 1 1\n", &format!(" 1 1{flags}\n"));
        let brush = last_brush(&quake_entity(&[("classname", class)], &brush));
        let got = (brush.kind, brush.faces[0].look.hidden, brush.properties.flag("volume/liquid").is_some());
        assert_eq!((got, brush.faces[0].look.is_sky()), ((kind, hidden, liquid), false), "{class} {texture}");
    }
    assert_eq!(&*last_brush(&world_of(&quake_box([0.0; 3], [8.0; 3], "SKY4"))).faces[0].look.texture, "sky_SKY4");
}

#[test]
fn every_key_is_kept_as_it_was_spelled() {
    let keys = [
        ("classname", "light"),
        ("origin", "1 2 3"),
        ("targetname", "7"),
        ("code", "007"),
        ("_color", "1 0.5 0"),
        ("wait", "1"),
        ("wait", "2"),
    ];
    let imported = imported(&(DIALECTS.to_owned() + &quake_entity(&keys, "")));
    assert_eq!(
        [imported.map.properties.text("wad"), imported.map.properties.text("message")],
        [Some("C:\\wads\\"), Some("say \\\"hi\\\"")]
    );
    let light = entity(&imported.map, "light");
    assert_eq!(light.position, Some(ours([1.0, 2.0, 3.0])));
    let want: [(&str, Value); 4] = [
        ("targetname", "7".into()),
        ("code", "007".into()),
        ("_color", vec![1.0, 0.5, 0.0].into()),
        ("wait#2", 1.0.into()),
    ];
    want.iter().for_each(|(key, value)| assert_eq!(light.properties.get(key), Some(value)));
    assert_eq!(light.properties.number("light"), Some(300.0));
}

#[test]
fn trenchbrooms_layers_and_groups_nest_and_an_omitted_layer_takes_no_part() {
    let group = |kind, name, id, more: (&str, &str)| {
        let keys = [("classname", "func_group"), ("_tb_type", kind), ("_tb_name", name), ("_tb_id", id), more];
        quake_entity(&keys, &quake_box([0.0; 3], [8.0; 3], name))
    };
    let text = [
        world_of(""),
        group("_tb_group", "lamp", "2", ("_tb_layer", "1")),
        group("_tb_layer", "spares", "1", ("_tb_layer_omit_from_export", "1")),
        group("_tb_group", "loop", "3", ("_tb_group", "3")),
        quake_entity(&[("classname", "light"), ("origin", "32 32 32"), ("_tb_group", "2")], ""),
    ];
    let imported = imported(&text.concat());
    let groups: Vec<_> = imported.map.groups.iter().collect();
    let shapes: Vec<_> = groups.iter().map(|group| (&*group.name, group.layer, group.group)).collect();
    assert_eq!(shapes, [("lamp", false, Some(groups[1].id)), ("spares", true, None), ("loop", false, None)]);
    let kinds: Vec<_> = imported.map.brushes().skip(1).map(|brush| brush.kind).collect();
    assert_eq!(kinds, [BrushKind::Volume, BrushKind::Volume, BrushKind::Solid]);
    assert_eq!((entity(&imported.map, "light").group, imported.summary.leak), (Some(groups[0].id), None));
}

#[test]
fn one_bad_brush_never_stops_an_import() {
    let good = quake_box([0.0; 3], [8.0; 3], "{good");
    let bad = [
        good.replacen("( 8 0 1 )", "( 8 x 1 )", 1),
        quake_box([0.0; 3], [8.0, 8.0, 0.0], "flat"),
        good.replacen("( 8 0 1 )", "( 8 0 0 )", 1),
    ];
    let imported = imported(&world_of(&(bad.concat() + &good)));
    let lines: Vec<_> = imported.summary.warnings.iter().map(|warning| warning.line.unwrap()).collect();
    assert_eq!(lines, [4, 11, 19, 20], "{:#?}", imported.summary.warnings);
    assert_eq!((imported.map.brushes().count(), compiled(&imported.map).problems().len()), (4, 2));
}

#[test]
fn a_face_whose_alignment_is_not_a_number_keeps_its_brush() {
    let level = world_of(&quake_box([0.0; 3], [8.0; 3], "wall"));
    for broken in ["-nan(ind) 0 0 1 1", "[ 1.#INF 0 0 0 ] [ 0 0 -1 0 ] 0 1 1", "0 0"] {
        let damaged = imported(&level.replacen("0 0 0 1 1", broken, 1));
        assert_eq!((&damaged.map, damaged.summary.warnings.len()), (&imported(&level).map, 1), "{broken}");
    }
    let [whole, damaged] =
        [HAMMER, &HAMMER.replace("[1 0 0 8]", "[nan 0 0 8]")].map(|it| try_import("a.vmf", it).unwrap());
    assert_eq!(damaged.summary.brushes, whole.summary.brushes);
    assert!(damaged.summary.warnings.iter().any(|warning| warning.message.contains("alignment reset")));
}

#[test]
fn a_file_that_cannot_be_read_is_refused_with_its_line() {
    let cut = &DIALECTS[..DIALECTS.find("valve").unwrap()];
    for (name, text, line, words) in [
        ("a.map", cut, 9, "end of the file"),
        ("a.map", "", 1, "begins an entity"),
        ("a.map", "{\n\"classname\" \"never closed\n}\n", 2, "quote"),
        ("a.map", "{\n{\n<<<<<<< HEAD\n}\n}", 3, "conflict marker"),
        ("a.vmf", &"a{".repeat(100_000), 1, "nested"),
        ("a.vmf", "versioninfo { }", 1, "no `world`"),
    ] {
        let error = try_import(name, text).unwrap_err();
        assert!(error.line == Some(line) && error.cause.contains(words), "{error}");
    }
}

#[test]
fn files_as_people_save_them_read_as_clean_ones() {
    let clean = DIALECTS.replace("say", "café");
    let latin1: Vec<u8> = clean.chars().map(|c| c as u8).collect();
    let others = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.replace(" ) ( ", "\t)(\t"),
    ];
    for bytes in others.map(String::into_bytes).into_iter().chain([latin1]) {
        assert_eq!(try_import("É 1.MAP", bytes).unwrap().map, imported(&clean).map);
    }
}
