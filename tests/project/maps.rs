//! The sample maps, from the file through the compiler and back.

use hammerite_core::{Severity, World, compile};
use hammerite_edit::problems::Finder;
use hammerite_formats::textures::open_library;
use hammerite_formats::{read_map, save_map};

use crate::files_in;

#[test]
fn each_saves_as_the_bytes_that_it_was_read_from() {
    let folder = tempfile::tempdir().unwrap();
    for path in files_in("maps", "ron") {
        let copy = folder.path().join("copy.ron");
        save_map(&copy, &read_map(&path).unwrap().map).unwrap();
        assert!(std::fs::read(copy).unwrap() == std::fs::read(&path).unwrap(), "{}", path.display());
    }
}

#[test]
fn each_has_rooms_and_no_errors() {
    for path in files_in("maps", "ron") {
        let (world, mut finder) = (compile(&read_map(&path).unwrap().map, &World::default()), Finder::default());
        finder.follow(&world, &open_library(Some(&path), &[]).unwrap());
        let problems = finder.findings([]).into_iter().map(|finding| finding.problem);
        assert_eq!(problems.filter(|problem| problem.severity == Severity::Error).collect::<Vec<_>>(), []);
        assert!(world.room_count() > 0, "{}", path.display());
    }
}
