//! The RON format.

use hammerite_core::{BrushId, Entity, EntityId, GroupId, Map, Value};
use hammerite_formats::{Step, decode_text, map_from_text, map_to_text, read_edits};

use crate::levels::{EVERY_FEATURE, change_at_random, compiled, every_feature};

fn refusal(from: &str, to: &str) -> (usize, String) {
    assert!(EVERY_FEATURE.contains(from));
    let error = map_from_text(&EVERY_FEATURE.replacen(from, to, 1)).unwrap_err();
    (error.line, error.cause)
}

#[test]
fn the_sample_of_format_1_opens_whole_and_saves_unchanged() {
    let map = every_feature();
    assert_eq!(map.brush_ids().map(|id| id.0).collect::<Vec<_>>(), [7, 2, 3, 4]);
    assert_eq!(map.properties.text("message"), Some("a \"quoted\" \\ line\nbreak, брусчатка"));
    assert_eq!(compiled(&map).rooms()[0].name.as_deref(), Some("hall"));
    assert_eq!(compiled(&map).problems(), []);
    assert_eq!(map_to_text(&map), EVERY_FEATURE);
}

#[test]
fn any_map_reads_back_equal_and_is_ron() {
    let (mut map, mut random) = (every_feature(), fastrand::Rng::with_seed(1));
    for round in 0..60 {
        change_at_random(&mut map, &mut random);
        let text: String =
            (0..12).map(|_| if random.bool() { random.char('\0'..'\u{a0}') } else { random.char(..) }).collect();
        let number = Some(f64::from_bits(random.u64(..))).filter(|number| number.is_finite()).unwrap_or(0.0);
        map.properties.set(text.clone(), if round % 2 == 0 { Value::from(text) } else { number.into() });
        let saved = map_to_text(&map);
        assert_eq!(map_from_text(&saved).unwrap().map, map);
        ron::from_str::<ron::Value>(&saved).unwrap();
    }
}

#[test]
fn other_spellings_read_as_the_ron_crate_reads_them() {
    let ron = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    for entity in [
        r#"Entity(id: 0x1f, class: "a\x41\u{e9}\t\'", position: Some((1, -2.5e1, .5,)), group: None,)"#,
        r##"( /* a /* nested */ comment */ id: 1_000, class: r#"raw "\ text"#, // to the end
            position: (+1., 1_0.0, 3E0), properties: {"a": [], "b": [1, 2,], "c": true,})"##,
    ] {
        let map = map_from_text(&format!("#![enable(implicit_some)]\n(format: 1, entities: [{entity}])")).unwrap().map;
        assert_eq!(**map.entities.iter().next().unwrap(), ron.from_str::<Entity>(entity).unwrap());
    }
}

#[test]
fn a_map_saved_on_windows_reads_as_a_clean_one() {
    let crlf = format!("\u{feff}{}", EVERY_FEATURE.replace('\n', "\r\n"));
    for bytes in [crlf.clone().into_bytes(), crlf.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        assert_eq!(map_from_text(&decode_text(&bytes)).unwrap().map, every_feature());
    }
}

#[test]
fn a_lone_carriage_return_ends_a_comment_and_counts_as_a_line() {
    let old_mac = |text: &str| format!("// notes\n{text}").replace('\n', "\r").into_bytes();
    assert_eq!(map_from_text(&decode_text(&old_mac(EVERY_FEATURE))).unwrap().map, every_feature());
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, old_mac("(\nseed: 7, // lucky\n)")).unwrap();
    assert_eq!(hammerite_formats::read_recipe(file.path()).unwrap().seed, 7);
    std::fs::write(&file, old_mac("[\nUndo,\nNothing]")).unwrap();
    assert_eq!(hammerite_formats::read_edits(file.path()).unwrap_err().line, Some(4));
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    for (from, to, line, words) in [
        ("format: 1", "format: 7, novelty: 1", 2, "format 7"),
        ("hidden: true", "shiny: true", 12, "`shiny`"),
        ("class: \"func_door\"", "class: \"func_door\", mass: 3", 36, "`mass`"),
        ("(1, 0, 0, 256)", "(0, 0, 0, 256)", 8, "normal is zero"),
        ("(1, 0, 0, 256)", "(67108865, 1, 0, 256)", 8, "too large"),
        ("(1, 0, 0, 256)", "(1, 0, 0, 256.5)", 8, "floating point"),
        ("128.5", "NaN", 35, "finite"),
        ("128.5", "1e999", 35, "finite"),
        ("kind: Solid", "kind: Wood", 15, "Wood"),
        ("[1.0, -2.5]", &"[".repeat(100_000), 7, "nested"),
        ("        (id: 2,", "<<<<<<< HEAD\n        (id: 2,", 15, "conflict marker"),
    ] {
        let (found_line, cause) = refusal(from, to);
        assert!(found_line == line && cause.contains(words), "{words}: line {found_line}: {cause}");
    }
    assert!(map_from_text("").unwrap_err().cause.contains("end of the file"));
}

#[test]
fn ids_used_twice_are_renumbered_and_members_follow_their_owners() {
    let text = r#"(format: 1,
        brushes: [(id: 3, kind: Air, entity: 2, group: 1, faces: []), (id: 3, kind: Solid, entity: 2, group: 1, faces: [])],
        entities: [(id: 2, class: "first"), (id: 2, class: "second")],
        groups: [(id: 1, name: "first"), (id: 1, name: "second")])"#;
    let loaded = map_from_text(text).unwrap();
    let owners = |map: &Map| -> Vec<_> {
        let names = |(entity, group): (EntityId, GroupId)| {
            [map.entities.get(entity).unwrap().class.clone(), map.groups.get(group).unwrap().name.clone()]
        };
        map.brushes().map(|brush| names(brush.entity.zip(brush.group).unwrap())).collect()
    };
    assert_eq!(owners(&loaded.map), [["first", "first"], ["second", "second"]]);
    assert_eq!(loaded.map.brush_ids().collect::<Vec<_>>(), [BrushId(3), BrushId(6)]);
    assert!(loaded.notes[0].contains("3 is now 6"), "{:?}", loaded.notes);
}

#[test]
fn a_list_of_edits_keeps_its_lines() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("edits.ron");
    std::fs::write(&path, "[\nDelete(brushes: [1]),\n\nUndo, Redo,\n]").unwrap();
    assert!(matches!(read_edits(&path).unwrap()[..], [(2, Step::Edit(_)), (4, Step::Undo), (4, Step::Redo)]));
    std::fs::write(&path, "[\nUndo,\nTranslate(\nbrushes: [1], bye: (1.0, 0.0, 0.0)),\n]").unwrap();
    let error = read_edits(&path).unwrap_err();
    assert!(error.line == Some(4) && error.cause.contains("bye"), "{error}");
}

#[test]
fn a_newer_format_is_named_wherever_it_stands_and_no_value_is_lost_to_a_repeated_key() {
    let newer = map_from_text("(wormholes: [],\nformat: 7)").unwrap_err();
    assert!(newer.line == 2 && newer.cause.contains("format 7"), "{newer}");
    let twice = map_from_text("(format: 1, properties: {\"a\": 1,\n\"a\": 2})").unwrap_err();
    assert!(twice.line == 2 && twice.cause.contains("set twice"), "{twice}");
}
