use std::fs;

use glam::dvec2;
use hammerite_material::{Params, Picture, paint};
use image::{DynamicImage, ImageBuffer, Luma, Rgb};

use super::*;

fn folder() -> (tempfile::TempDir, impl Fn() -> Library) {
    let folder = tempfile::tempdir().unwrap();
    let paths = [folder.path().to_owned()];
    (folder, move || open_library(None, &paths).unwrap())
}

#[test]
fn pictures_of_any_depth_size_and_format_are_found_in_subfolders() {
    let (folder, open) = folder();
    fs::create_dir(folder.path().join("Old Town")).unwrap();
    let deep = DynamicImage::from(ImageBuffer::from_pixel(3, 5, Luma([0x8080u16])));
    deep.save(folder.path().join("Old Town/壁 v1.2.PNG")).unwrap();
    for name in ["0451.tga", "photo.jpeg"] {
        ImageBuffer::from_pixel(3, 5, Rgb([128u8; 3])).save(folder.path().join(name)).unwrap();
    }
    fs::copy(folder.path().join("photo.jpeg"), folder.path().join("misnamed.png")).unwrap();
    for name in ["old town/壁 V1.2", "0451", "PHOTO", "misnamed"] {
        assert_eq!(*open().get(name).colour, Picture::filled(3, 5, [128, 128, 128, 255]), "{name}");
    }
}

#[test]
fn a_broken_file_is_named_and_costs_only_its_own_part() {
    let (folder, open) = folder();
    fs::write(folder.path().join("torn.png"), b"\x89PNG\r\n\x1a\n").unwrap();
    save_picture(&folder.path().join("good.png"), &Picture::filled(2, 2, [9; 4])).unwrap();
    save_picture(&folder.path().join("vast.png"), &Picture::filled(crate::limits::PICTURE_SIDE + 1, 1, [9; 4]))
        .unwrap();
    fs::write(folder.path().join("good.material"), "(\n depth: deep)").unwrap();
    assert!(open().get("torn").missing.as_ref().unwrap().contains("torn.png"));
    assert!(open().get("vast").missing.as_ref().unwrap().contains("16384"));
    let good = open().get("good");
    assert!(good.missing.is_none() && good.warnings[0].contains("good.material:2"), "{:?}", good.warnings);
    assert!(open_library(None, &[folder.path().join("absent")]).is_err());
}

#[test]
fn a_file_that_changes_is_read_again() {
    let (folder, open) = folder();
    let (path, paths) = (folder.path().join("a.png"), [folder.path().to_owned()]);
    save_picture(&path, &Picture::filled(1, 1, [1; 4])).unwrap();
    let library = open();
    assert_eq!(library.size("a").x, 1);
    assert!(library.with_shelves(find_shelves(None, &paths).0).is_same(&library));
    save_picture(&path, &Picture::from_fn(9, 9, |x, y| [x as u8, y as u8, 0, 255])).unwrap();
    assert_eq!(library.with_shelves(find_shelves(None, &paths).0).size("a").x, 9);
}

#[test]
fn saved_parameters_and_saved_maps_give_the_maps_that_were_painted() {
    let colour = Picture::from_fn(16, 16, |x, y| [(x * y) as u8, (x * 9) as u8, 0, 255]);
    let maps = paint(&colour, &Params::ORE);
    for labpbr in [None, Some(false), Some(true)] {
        let (folder, open) = folder();
        save_picture(&folder.path().join("ore.png"), &colour).unwrap();
        match labpbr {
            Some(labpbr) => drop(save_maps(folder.path(), "ore", &maps, labpbr).unwrap()),
            None => save_params(&params_path(&folder.path().join("ore.png")), &Params::ORE).unwrap(),
        }
        assert_eq!(open().get("ore").maps.as_ref(), Some(&maps));
    }
}

#[test]
fn hotspots_are_read_with_or_without_quotes() {
    let (folder, _) = folder();
    let read = |text: &str| {
        fs::write(folder.path().join("trim.rect"), text).unwrap();
        read_hotspots(&folder.path().join("trim.rect"))
    };
    let text = "\u{feff}Rectangles\r\n{ // trims\r\nrectangle { min \"0 0\" max \"512 32\" rotate 1 }\r\n\
                \"rectangle\"{\"min\" \"8 32\" \"max\" \"16 64\" \"alt\" \"1\" reflect 0}}";
    let found: Vec<_> = read(text).unwrap().iter().map(|it| (it.max, it.rotate, it.reflect, it.alternative)).collect();
    assert_eq!(found, [(dvec2(512.0, 32.0), true, false, false), (dvec2(16.0, 64.0), false, false, true)]);
    assert_eq!(read("Rectangles {\nrectangle { min \"4 4\" max \"4 9\" } }").unwrap_err().line, Some(2));
    assert!((0..text.len() - 3).all(|end| read(&text[3..end + 3]).is_err()), "a file that is cut short was accepted");
}
