//! Texture archives.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use glam::{DVec3, Vec2};
use hammerite_core::{BrushKind, Map, Properties, Unobserved};
use hammerite_formats::export::{Format, Level, export};
use hammerite_formats::import::import;
use hammerite_formats::textures::{open_library, wads_named_by};
use hammerite_material::{Library, Picture, Texture};

use crate::levels::{add_entity, compiled, cuboid, quake_entity};

fn palette() -> Vec<u8> {
    (0..=255).flat_map(|index| [index, 255 - index, 7]).collect()
}

/// Textures of 16 by 8 whose texels are 0, 2, 4 and so on, but for the last, which is 255.
pub fn wad(version: u8, names: &[&str]) -> Vec<u8> {
    let mut lump = [&[0; 16][..], [16_u32, 8, 40, 168, 200, 208].map(u32::to_le_bytes).as_flattened()].concat();
    lump.extend((0..127).map(|texel| 2 * texel).chain([255]).chain([0; 42]));
    if version == 3 {
        lump.extend([0, 1].into_iter().chain(palette()));
    }
    let (count, size) = (names.len() as u32, lump.len() as u32);
    let mut wad =
        [format!("WAD{version}").as_bytes(), [count, 12 + size].map(u32::to_le_bytes).as_flattened(), &lump].concat();
    for name in names {
        wad.extend([12, size, size, if version == 3 { 0x43 } else { 0x44 }].map(u32::to_le_bytes).as_flattened());
        wad.extend(name.bytes().chain([0; 16]).take(16));
    }
    wad
}

fn library_of(folder: &Path, bytes: &[u8]) -> Library {
    fs::write(folder.join("set.wad"), bytes).unwrap();
    open_library(None, &[folder.join("set.wad")]).unwrap()
}

#[test]
fn a_wad2_takes_the_palette_beside_it_and_its_fullbrights_glow() {
    let folder = tempfile::tempdir().unwrap();
    let bytes = wad(2, &["WALL", "{fence", "sky1"]);
    assert!(library_of(folder.path(), &bytes).get("wall").missing.as_ref().unwrap().contains("palette.lmp"));
    fs::write(folder.path().join("palette.lmp"), palette()).unwrap();
    let library = library_of(folder.path(), &bytes);
    let (wall, fence) = (library.get("wall"), library.get("!fence"));
    assert_eq!([wall.colour.at(1, 1), wall.colour.at(15, 7)], [[34, 221, 7, 255], [255, 0, 7, 255]]);
    let glow = wall.emission.as_ref().unwrap();
    assert_eq!([glow.at(15, 6), glow.at(0, 7)], [[0, 0, 0, 255], [224, 31, 7, 255]]);
    assert_eq!([fence.colour.at(14, 7)[3], fence.colour.at(15, 7)[3]], [255, 0]);
    assert!(library.contains("sky_sky1"));
}

#[test]
fn a_wad3_has_its_own_palettes_and_no_fullbrights() {
    let folder = tempfile::tempdir().unwrap();
    let wall = library_of(folder.path(), &wad(3, &["wall"])).get("wall");
    assert_eq!((wall.colour.at(0, 7), wall.emission.is_none()), ([224, 31, 7, 255], true));
}

#[test]
fn a_levels_wads_are_found_beside_it_also_after_it_is_saved_elsewhere() {
    let folder = tempfile::tempdir().unwrap();
    let (level, set) = (folder.path().join("level.map"), folder.path().join("set.wad"));
    fs::write(&set, wad(3, &["wall"])).unwrap();
    fs::write(
        &level,
        quake_entity(&[("classname", "worldspawn"), ("wad", "gone.wad;level.map;C:\\Quake\\gfx\\SET.WAD")], ""),
    )
    .unwrap();
    let map = import(&level, &[], &Unobserved).unwrap().map;
    let found = wads_named_by(&map.properties, Some(Path::new("elsewhere/level.ron")));
    assert_eq!(found.iter().map(|wad| fs::read(wad).unwrap()).collect::<Vec<_>>(), [fs::read(set).unwrap()]);
    assert!(wads_named_by(&Properties::default(), Some(&level)).is_empty());
}

#[test]
fn sizes_that_a_wad_only_claims_are_refused() {
    let (folder, mut bytes) = (tempfile::tempdir().unwrap(), wad(3, &["wall"]));
    bytes[28..36].fill(0x7f);
    assert!(library_of(folder.path(), &bytes).get("wall").missing.as_ref().unwrap().contains("4096"));
    bytes[4..8].fill(0x7f);
    fs::write(folder.path().join("set.wad"), bytes).unwrap();
    assert!(open_library(None, &[folder.path().join("set.wad")]).err().unwrap().cause.contains("limit"));
}

/// Exports a room that wears `name`, imports it again, and returns the texture and the texel at one point of a wall.
fn through_a_quake_map(folder: &Path, name: &str, library: &Library) -> [(Arc<Texture>, Vec2); 2] {
    let mut map = Map::default();
    map.push_brush(cuboid(BrushKind::Air, [0; 3], [64; 3], name));
    add_entity(&mut map, "info_player_start", DVec3::splat(32.0));
    let (world, path) = (compiled(&map), folder.join("out.map"));
    export(Level { world: &world, library, light: None, source: None }, Format::Quake, &path, &Unobserved).unwrap();
    let back = import(&path, &[], &Unobserved).unwrap().map;
    let packed = open_library(None, &wads_named_by(&back.properties, Some(&path))).unwrap();
    [(&world, library), (&compiled(&back), &packed)].map(|(world, library)| {
        let hit = world.nearest_surface(DVec3::new(21.3, 1.0, 33.4)).unwrap();
        (library.get(&hit.surface.look.texture), hit.surface.texel(hit.point).as_vec2())
    })
}

#[test]
fn an_exported_wad_shows_the_same_colour_at_the_same_place() {
    let ramp = Picture::from_fn(100, 40, |x, y| [2 * x as u8, 6 * y as u8, 90, if x < 8 { 0 } else { 255 }]);
    for name in ["ramp", "Old Stone/a very long name é", "skylight", "fences/!wire"] {
        let (folder, library) = (tempfile::tempdir().unwrap(), Library::default().with_picture(name, ramp.clone()));
        let [(ours, at), (theirs, there)] = through_a_quake_map(folder.path(), name, &library);
        assert!(theirs.missing.is_none() && theirs.name.len() <= 15 && !theirs.is_sky(), "{}", theirs.name);
        assert_eq!(theirs.colour.size().to_array(), [112, 48]);
        assert!(theirs.albedo(there).abs_diff_eq(ours.albedo(at), 0.04), "{name}");
        assert_eq!(theirs.is_opaque(Vec2::ONE), ours.is_opaque(Vec2::ONE), "{name}");
    }
}

#[test]
fn with_a_palette_beside_it_an_exported_wad_is_quakes_and_only_what_glows_is_fullbright() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("palette.lmp"), palette()).unwrap();
    let glow = Picture::from_fn(16, 16, |x, _| [if x < 8 { 200 } else { 0 }; 4]);
    let library = Library::default().with_picture("lamp", Picture::filled(16, 16, [230, 25, 7, 255]));
    let [_, (theirs, _)] = through_a_quake_map(folder.path(), "lamp", &library.with_picture("lamp_emission", glow));
    assert!(fs::read(folder.path().join("out_textures.wad")).unwrap().starts_with(b"WAD2"));
    assert_eq!([theirs.colour.at(0, 0), theirs.colour.at(15, 0)], [[230, 25, 7, 255], [223, 32, 7, 255]]);
}
