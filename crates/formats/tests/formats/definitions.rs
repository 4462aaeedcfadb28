//! Classes and schemas, from FGD and RON.

use std::fs;

use glam::dvec3;
use hammerite_core::{Map, Value};
use hammerite_formats::definitions::{ClassKind, Definitions, FieldKind, Loaded, Tier, definition_files};

pub const GAME: &str = include_str!("samples/game.fgd");
pub const BUILT_IN: &str = include_str!("../../../../assets/definitions.ron");

/// Writes the files, and reads the first.
pub fn read(files: &[(&str, &[u8])]) -> Loaded {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    Definitions::read(&[folder.path().join(files[0].0)])
}

fn error(files: &[(&str, &[u8])]) -> String {
    read(files).errors.first().expect("it was accepted").to_string()
}

#[test]
fn every_key_that_the_code_reads_is_built_in_with_the_same_default() {
    use hammerite_bake::keys::*;
    use hammerite_core::keys::*;
    let Loaded { definitions, errors, .. } = Definitions::read(&[]);
    assert_eq!(errors, []);
    let in_schema = |key| definitions.schemas.iter().flat_map(|it| &it.fields).any(|field| field.key == key);
    for key in
        [ROOM_NAME, ROOM_VOID, PORTAL_NAME, PORTAL_OPEN, UV_LOCK, TERRAIN_CUT, VOLUME_LIQUID, SMOOTH, SHADOW, GLOW]
    {
        assert!(in_schema(key), "{key}");
    }
    let [light, sun] = ["light", hammerite_bake::SUN_CLASS].map(|name| &definitions.classes[name]);
    assert!(
        [COLOR, RADIUS, RANGE, CONE, CONE_INNER, DIRECTION, DYNAMIC, ON, PATTERN]
            .iter()
            .all(|it| light.field(it).is_some())
    );
    assert!([SPREAD, SKY_INTENSITY, AMBIENT].iter().all(|it| sun.field(it).is_some()));
    assert_eq!(light.field(INTENSITY).unwrap().default, Some(hammerite_bake::DEFAULT_INTENSITY.into()));
    assert_eq!(sun.field(INTENSITY).unwrap().default, Some(hammerite_bake::DEFAULT_SUN_INTENSITY.into()));
    assert_eq!(sun.field(SKY_COLOR).unwrap().default, Some(hammerite_bake::DEFAULT_SKY_COLOR.into()));
}

#[test]
fn an_fgd_gives_classes_with_what_they_inherit() {
    let Loaded { definitions, errors, .. } = read(&[("game.fgd", GAME.as_bytes())]);
    assert_eq!(errors, []);
    let (classes, rat) = (&definitions.classes, &definitions.classes["monster_rat"]);
    let own = classes.values().filter(|class| class.source.is_some()).map(|class| (class.name.as_str(), class.kind));
    use ClassKind::*;
    assert!(own.eq([("func_wall", Detail), ("light", Point), ("monster_rat", Point), ("trigger_hurt", Volume)]));
    let keys = rat.fields.iter().map(|field| field.key.as_str());
    assert!(keys.eq(["spawnflags", "health", "targetname", "delay", "mood", "nest", "squeak", "tame", "folder"]));
    assert_eq!((rat.help.as_str(), rat.colour), ("A rat. It says \"eek\".", Some([255, 128, 0])));
    assert_eq!(rat.size, Some([dvec3(-16.0, -24.0, -32.0), dvec3(16.0, 40.0, 8.0)]));
    assert!(rat.model.as_ref().unwrap().ends_with("rat.glb"));
    let light = &classes["light"];
    assert_eq!((light.size.unwrap()[1], light.colour), (dvec3(4.0, 16.0, 8.0), Some([0, 128, 255])));
    assert_eq!(light.fields[0].default, Some(vec![255.0, 240.0, 200.0, 300.0].into()));
    let world = definitions.schemas.last().unwrap();
    assert_eq!((&world.tiers[..], world.fields[0].caption()), (&[Tier::Map][..], "Title"));
}

#[test]
fn fields_have_their_kinds_defaults_and_choices() {
    let loaded = read(&[("game.fgd", GAME.as_bytes())]);
    let field = |key| loaded.definitions.classes["monster_rat"].field(key).unwrap();
    let bits = [(1, "Asleep"), (2, "Large"), (256, "Not on easy")].map(|(bit, label)| (bit, label.into()));
    assert_eq!(field("spawnflags").kind, FieldKind::Bits(bits.into()));
    let moods = [(Value::from(-1.0), "Shy"), ("cross".into(), "Cross"), (0.5.into(), "Wary")];
    assert_eq!(field("mood").kind, FieldKind::Choice(moods.map(|(value, label)| (value, label.into())).into()));
    assert_eq!((&field("nest").kind, field("nest").help.as_str()), (&FieldKind::Target, "Where it runs to"));
    let defaults =
        ["spawnflags", "health", "mood", "tame", "folder", "nest", "squeak"].map(|key| field(key).default.clone());
    assert_eq!(defaults[..5], [2.0.into(), 3.0.into(), (-1.0).into(), 1.0.into(), "sounds\\".into()].map(Some));
    assert_eq!(defaults[5..], [None, None]);
}

#[test]
fn a_byte_order_mark_and_windows_line_ends_change_nothing() {
    for (name, text) in [("a.fgd", GAME), ("a.ron", BUILT_IN)] {
        let fields = |text: &str| {
            let loaded = read(&[(name, text.as_bytes())]);
            assert_eq!(loaded.errors, []);
            loaded
                .definitions
                .classes
                .values()
                .map(|class| (class.help.clone(), class.fields.clone()))
                .collect::<Vec<_>>()
        };
        assert_eq!(fields(&format!("\u{feff}{}", text.replace('\n', "\r\n"))), fields(text));
    }
}

#[test]
fn includes_are_read_once_and_one_that_contains_itself_is_an_error() {
    let base = ("base.fgd", &b"@BaseClass = A [ x(string) ]"[..]);
    let diamond = read(&[
        ("top.fgd", b"@include \"left.fgd\" @include \"base.fgd\" @PointClass base(A) = b []"),
        ("left.fgd", b"@include \"./base.fgd\""),
        base,
    ]);
    assert_eq!((diamond.errors.len(), diamond.files.len(), diamond.definitions.classes["b"].fields.len()), (0, 3, 1));
    assert!(error(&[("a.fgd", b"@include \"a.fgd\"")]).ends_with("a.fgd: includes itself"));
    let ring = error(&[("a.fgd", b"@include \"b.fgd\""), ("b.fgd", b"\n\n@include \"a.fgd\"")]);
    assert!(ring.contains("b.fgd:3: ") && ring.ends_with("a.fgd: includes itself"), "{ring}");
    assert!(error(&[("a.fgd", b"@include \"gone.fgd\"")]).contains("gone.fgd: cannot be read"));
    assert!(error(&[("a.fgd", b"@include \".\"")]).contains("is not an ordinary file"));
}

#[test]
fn faults_name_their_line_and_cause() {
    for (name, text, wanted) in [
        ("a.fgd", "\n@PointClass = a : \"open", "a.fgd:2: this string is never closed"),
        ("a.fgd", "@PointClass = a [\nx(string)\n", "a.fgd:3: expected a property"),
        ("a.fgd", "@PointClass size(1 nan 3) = a []", "a.fgd:1: a size is three numbers"),
        ("a.fgd", "hello", "a.fgd:1: expected `@`, but found `hello`"),
        ("a.fgd", "@PointClass base(Gone) = a []", "Gone, which a inherits from, is not defined"),
        ("a.fgd", "@BaseClass base(B) = A [] @BaseClass base(A) = B [] @PointClass base(A) = c []", "from itself"),
        (
            "a.ron",
            "(schemas: [(title: \"T\", tiers: [Room],\nfields: [(key: \"x\")])])",
            "a.ron:2: \"x\" needs a namespace",
        ),
        (
            "a.ron",
            "(classes: [(name: \"a\", fields: [(key: \"x\", kind: Flag, default: 3)])])",
            "does not fit its kind",
        ),
        ("a.ron", "(classes: [(name: \"a\", fields: [(key: \"x\", range: (2.0, NaN))])])", "holds no number"),
        ("a.ron", "(schemas: [(title: \"T\",\n\ntiers: [Rooms], fields: [])])", "a.ron:3: "),
    ] {
        let found = error(&[(name, text.as_bytes())]);
        assert!(found.contains(wanted), "{found}");
    }
}

#[test]
fn deep_or_vast_inheritance_is_cut_short() {
    let chain: String = (0..5000).map(|at| format!("@PointClass base(c{}) = c{at} []\n", at + 1)).collect();
    assert!(error(&[("a.fgd", chain.as_bytes())]).contains("bases deep"));
    let fields: String = (0..2100).map(|at| format!("k{at}(string) ")).collect();
    let heirs = format!("@BaseClass = A [{fields}] @PointClass base({}) = b []", "A,".repeat(1000));
    assert!(error(&[("a.fgd", heirs.as_bytes())]).contains("inherited fields"));
}

#[test]
fn a_map_uses_the_folder_beside_it_and_then_the_files_that_it_names() {
    let (folder, mut map) = (tempfile::tempdir().unwrap(), Map::default());
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("definitions")).unwrap();
    let found = ["definitions/a.ron", "definitions/b.FGD", "old.fgd", "x/one.fgd", "two.ron"].map(path);
    found[..3].iter().chain([&path("definitions/notes.txt")]).for_each(|path| fs::write(path, "").unwrap());
    map.properties.set("game/definitions", "x\\one.fgd; two.ron;");
    map.properties.set("_tb_def", "external:old.fgd");
    assert_eq!(definition_files(&map, folder.path()), found);
}
