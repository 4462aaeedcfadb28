use std::sync::Arc;

use glam::{DVec2, Vec2};
use hammerite_material::{Hotspot, Library, Params, Picture, Rgba, Shelf, Source, best_hotspot};

const RED: Rgba = [255, 0, 0, 255];
const BLUE: Rgba = [0, 0, 255, 255];

fn shelf(pictures: &[(&str, Rgba)]) -> Shelf {
    let mut shelf = Shelf::new("test");
    for &(name, texel) in pictures {
        let source = Source::new(u32::from_le_bytes(texel).into(), move || Ok(Picture::filled(4, 4, texel)));
        shelf.add_picture(name, None, source);
    }
    shelf
}

fn colour(library: &Library, name: &str) -> Rgba {
    library.get(name).colour.at(0, 0)
}

#[test]
fn names_match_in_any_case_and_script() {
    let library = Library::new(vec![shelf(&[("Old Town/Кирпич 2", RED), ("0451", BLUE)])]);
    assert_eq!(colour(&library, "old town/КИРПИЧ 2"), RED);
    assert_eq!(colour(&library, "OLD TOWN\\кирпич 2"), RED);
    assert_eq!(colour(&library, "0451"), BLUE);
}

#[test]
fn earlier_shelves_win_and_built_in_textures_come_last() {
    let library = Library::new(vec![shelf(&[("a", RED)]), shelf(&[("a", BLUE), ("brick", BLUE), ("set/cobble", RED)])]);
    assert_eq!([colour(&library, "a"), colour(&library, "brick")], [RED, BLUE]);
    assert_eq!(library.get("cobble").digest, Library::default().get("cobble").digest);
    assert_eq!(colour(&library.with_picture("A", Picture::filled(1, 1, BLUE)), "a"), BLUE);
}

#[test]
fn imported_names_find_files_that_spell_them_out() {
    let files = ["star_lava1_fbr", "pack/plus_0button", "brace_fence", "sky5_fbr", "{vine"];
    let library = Library::new(vec![shelf(&files.map(|file| (file, RED)))]);
    for name in ["*LAVA1", "+0button", "!fence", "sky_5", "sky_sky5", "!vine", "other/game/+0button"] {
        assert_eq!(colour(&library, name), RED, "{name}");
    }
    assert!(library.get("!fence").is_masked() && library.get("sky_5").is_sky());
}

#[test]
fn a_missing_or_broken_picture_is_a_labelled_checker_with_a_reason() {
    let mut broken = Shelf::new("test");
    broken.add_picture("torn", None, Source::new(1, || Err("it ends early".into())));
    broken.add_picture("empty", None, Source::new(1, || Ok(Picture::filled(0, 0, RED))));
    let library = Library::new(vec![broken]);
    assert_eq!(library.get("torn").missing.as_deref(), Some("it ends early"));
    assert!(library.get("empty").missing.is_some());
    assert!(library.get("absent").missing.as_ref().is_some_and(|reason| reason.contains("absent")));
    assert_ne!(library.get("absent").colour, library.get("astray").colour, "the label is the name");
    assert_eq!(library.get("").missing, None);
}

#[test]
fn a_change_reloads_only_what_it_reached() {
    let before = Library::new(vec![shelf(&[("a", RED), ("b", RED), ("c", RED)])]);
    let loaded = ["a", "b", "c", "d"].map(|name| before.get(name));
    assert!(before.with_shelves(vec![shelf(&[("a", RED), ("b", RED), ("c", RED)])]).is_same(&before));
    let after =
        before.with_shelves(vec![shelf(&[("a", RED), ("b", BLUE), ("c", RED), ("c_emission", RED), ("d", RED)])]);
    assert!(Arc::ptr_eq(&loaded[0], &after.get("a")));
    assert_eq!([colour(&after, "b"), colour(&after, "d"), colour(&before, "b")], [BLUE, RED, RED]);
    assert_ne!(after.get("c").digest, loaded[2].digest);
}

#[test]
fn an_emission_picture_wins_over_the_specular_maps_emission() {
    let pack =
        [("lamp", [255, 255, 255, 255]), ("lamp_s", [0, 10, 0, 127]), ("dull", RED), ("dull_s", [0, 10, 0, 255])];
    let library = Library::new(vec![shelf(&pack)]);
    assert!((library.get("lamp").glow(Vec2::ZERO).x - 0.5).abs() < 0.01);
    assert_eq!(library.get("dull").emission, None);
    let paired = library.with_picture("lamp_emission", Picture::filled(1, 1, BLUE));
    assert_eq!(paired.get("lamp").glow(Vec2::new(-3.0, 9.0)), glam::Vec3::Z);
    let names: Vec<_> =
        paired.listings().iter().filter(|each| each.folder != "built-in").map(|each| &each.name).collect();
    assert_eq!(names, ["dull", "lamp"]);
}

#[test]
fn an_artists_map_wins_over_a_painted_one() {
    let library = Library::new(vec![shelf(&[("tile", RED), ("tile_n", [100, 28, 255, 9])])]);
    let tried = library.with_trial("tile", Some(Params::METAL));
    let maps = tried.get("tile").maps.clone().unwrap();
    assert_eq!((maps.normal.at(0, 0), maps.specular.at(0, 0)[1]), ([100, 228, 255, 9], 255));
    assert_eq!(tried.without_trial("tile").get("tile").maps, library.get("tile").maps);
}

/// The step across the picture's border is no larger than the largest inside it.
#[test]
fn built_in_textures_tile() {
    let library = Library::default();
    assert!(library.listings().len() >= 30);
    for listing in library.listings() {
        let picture = &library.get(&listing.name).colour;
        let side = picture.width;
        for turned in [false, true] {
            let at = |along, line| if turned { picture.at(along, line) } else { picture.at(line, along) }[1];
            let step = |line: u32| -> u32 {
                (0..side).map(|along| u32::from(at(along, line).abs_diff(at(along, (line + 1) % side)))).sum()
            };
            let inside = (0..side - 1).map(step).max().unwrap();
            assert!(step(side - 1) <= inside + inside / 4, "{} has a seam", listing.name);
        }
    }
}

#[test]
fn the_hotspot_of_the_nearest_shape_is_chosen() {
    let spot = |width, height, rotate, alternative| Hotspot {
        min: DVec2::ZERO,
        max: DVec2::new(width, height),
        rotate,
        reflect: false,
        alternative,
    };
    let sheet = [
        spot(256.0, 256.0, false, false),
        spot(256.0, 32.0, true, false),
        spot(64.0, 64.0, false, false),
        spot(9.0, 9.0, false, true),
    ];
    let best = |width, height, alternative| {
        let fit = best_hotspot(&sheet, DVec2::new(width, height), alternative, 7).unwrap();
        (sheet.iter().position(|each| *each == fit.hotspot).unwrap(), fit.turned)
    };
    assert_eq!([best(300.0, 280.0, false), best(9.0, 9.0, false)], [(0, false), (2, false)]);
    assert_eq!([best(400.0, 40.0, false), best(40.0, 400.0, false)], [(1, false), (1, true)]);
    assert_eq!(best(300.0, 280.0, true), (3, false));
    assert_eq!(best_hotspot(&[], DVec2::ONE, false, 0), None);
}
