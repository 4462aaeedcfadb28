//! Damaged files give an error or a level, and never a panic. `HAMMERITE_FUZZ_ROUNDS` sets how many are tried.

use std::panic::{AssertUnwindSafe, catch_unwind};

use hammerite_core::Map;
use hammerite_formats::export::{Format, Preset};
use hammerite_formats::textures::{open_library, read_hotspots};
use hammerite_formats::{decode_text, map_from_text, map_to_text, read_edits};
use hammerite_material::Library;

use crate::exporting::exported;
use crate::levels::{DIALECTS, DOOM3, EVERY_FEATURE, HAMMER, compiled, try_import};

const NUMBERS: [&str; 16] = [
    "0",
    "-1",
    "1",
    "3",
    "255",
    "0.000001",
    "1e-300",
    "1e300",
    "-1e308",
    "131071",
    "67108863",
    "2147483647",
    "4294967295",
    "9223372036854775807",
    "0.5",
    "100000",
];
const SCRAPS: [&str; 14] = ["{", "}", "(", ")", "[", "]", "\"", "\\", "/*", "//", "\n", "é", "\0", "r#"];

fn damaged(sample: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for _ in 0..random.u8(1..5) {
        let start = random.usize(..=bytes.len());
        let end = bytes.len().min(start + random.usize(..60));
        let digits = start + bytes[start..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
        let number =
            digits..digits + bytes[digits..].iter().take_while(|&&byte| byte.is_ascii_digit() || byte == b'.').count();
        let (range, with) = match random.u8(..12) {
            0 => (start..end, Vec::new()),
            1 => (start..start, bytes[start..end].to_vec()),
            2 => (start..start, SCRAPS[random.usize(..SCRAPS.len())].into()),
            3 => (start..end.min(start + 1), vec![random.u8(..)]),
            _ => (number, NUMBERS[random.usize(..NUMBERS.len())].into()),
        };
        bytes.splice(range, with);
    }
    bytes
}

/// `read` says whether the file was accepted. Some must be and some must not, or the damage tests little.
fn fuzz(sample: &[u8], read: impl Fn(&[u8]) -> bool) {
    let rounds = std::env::var("HAMMERITE_FUZZ_ROUNDS").map_or(150, |rounds| rounds.parse().unwrap());
    let accepted = (0..rounds).filter(|&seed| {
        let bytes = damaged(sample, &mut fastrand::Rng::with_seed(seed));
        catch_unwind(AssertUnwindSafe(|| read(&bytes)))
            .unwrap_or_else(|_| panic!("seed {seed}:\n{}", decode_text(&bytes)))
    });
    assert!((1..rounds as usize).contains(&accepted.count()));
}

/// Whatever opens can be saved and opened again. One in eight is also compiled and exported, which is slower.
fn use_fully(map: &Map) {
    let text = map_to_text(map);
    assert_eq!(map_from_text(&text).unwrap().map, *map);
    if !xxhash_rust::xxh3::xxh3_64(text.as_bytes()).is_multiple_of(8) {
        return;
    }
    let world = &compiled(map);
    static LIBRARY: std::sync::LazyLock<Library> = std::sync::LazyLock::new(|| {
        let names = ["brick", "cobble", "rock", "planks", "sand", "grass", "lamp_warm"];
        names.into_iter().fold(Library::default(), |all, name| {
            all.with_picture(name, hammerite_material::Picture::filled(1, 1, [9; 4]))
        })
    });
    for format in [Format::Gltf(Preset::Godot), Format::Quake] {
        exported(world, &LIBRARY, None, format);
    }
}

#[test]
fn maps() {
    fuzz(EVERY_FEATURE.as_bytes(), |bytes| {
        map_from_text(&decode_text(bytes)).map(|loaded| use_fully(&loaded.map)).is_ok()
    });
}

#[test]
fn foreign_levels() {
    for (name, sample) in [("a.map", DIALECTS), ("a.map", DOOM3), ("a.vmf", HAMMER)] {
        fuzz(sample.as_bytes(), |bytes| try_import(name, bytes).map(|imported| use_fully(&imported.map)).is_ok());
    }
}

#[test]
fn lists_of_edits() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let sample = "[Translate(brushes: [2], by: (1.0, 2.0, 3.0)), Undo,\nScale(brushes: [7], by: (2.0, 1.0, 1.0), about: (0.0, 0.0, 0.0))]";
    fuzz(sample.as_bytes(), |bytes| {
        std::fs::write(file.path(), bytes).unwrap();
        read_edits(file.path()).is_ok()
    });
}

#[test]
fn wads() {
    let file = tempfile::Builder::new().suffix(".wad").tempfile().unwrap();
    fuzz(&crate::wads::wad(3, &["wall", "{fence"]), |bytes| {
        std::fs::write(file.path(), bytes).unwrap();
        open_library(None, &[file.path().into()]).is_ok_and(|library| library.get("!fence").missing.is_none())
    });
}

#[test]
fn definitions() {
    use crate::definitions::{BUILT_IN, GAME, read};
    for (name, sample) in [("a.fgd", GAME), ("a.ron", BUILT_IN)] {
        fuzz(sample.as_bytes(), |bytes| read(&[(name, bytes)]).errors.is_empty());
    }
}

#[test]
fn models() {
    use crate::props::{SIGN, export_beside, signs, write_sign};
    let folder = tempfile::tempdir().unwrap();
    let path = write_sign(folder.path(), b"");
    let more = r#""type": "VEC2"}, {"componentType": 5121, "count": 3, "type": "SCALAR", "sparse": {"count": 1,
        "indices": {"bufferView": 0, "byteOffset": 0, "componentType": 5123}, "values": {"bufferView": 0}}}"#;
    let uses = r#""TEXCOORD_0": 1, "NORMAL": 0, "COLOR_0": 0}, "indices": 2"#;
    let sparse = SIGN.replace(r#""type": "VEC2"}"#, more).replace(r#""TEXCOORD_0": 1}"#, uses);
    for sample in [SIGN, &sparse] {
        fuzz(sample.as_bytes(), |bytes| {
            std::fs::write(&path, bytes).unwrap();
            hammerite_formats::props::read_model(&path).map(|_| export_beside(folder.path(), &signs())).is_ok()
        });
    }
}

#[test]
fn hotspots() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fuzz(
        b"Rectangles { rectangle { min \"0 0\" max \"64 32\" rotate 1 } rectangle { min \"8 32\" max \"16 64\" } }",
        |bytes| {
            std::fs::write(file.path(), bytes).unwrap();
            read_hotspots(file.path()).is_ok()
        },
    );
}
