//! Recovery, backups, and files that change under the editor. Dropping a `MapFile` unclosed is a crash.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use hammerite_core::{Map, Unobserved};
use hammerite_formats::{Folders, MapFile, Opened, SaveError, map_to_text, read_map, save_map};

use crate::levels::{DIALECTS, change_at_random, every_feature};

struct Desk {
    folder: tempfile::TempDir,
    path: PathBuf,
    folders: Folders,
}

impl Desk {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("maps/crypt.ron");
        save_map(&path, &every_feature()).unwrap();
        Self { folders: Folders::under(folder.path()), path, folder }
    }

    fn open(&self) -> Opened {
        MapFile::open(&self.path, &self.folders, &Unobserved).unwrap()
    }

    fn recovered(&self) -> Option<Map> {
        self.open().recovered.map(|recovered| recovered.map)
    }

    fn journals(&self) -> Vec<(PathBuf, u64)> {
        let files = walkdir::WalkDir::new(&self.folders.state).into_iter().flatten();
        let journals = files.filter(|file| file.path().extension().is_some_and(|ending| ending == "journal"));
        journals.filter_map(|file| Some((file.path().to_owned(), file.metadata().ok()?.len()))).collect()
    }

    /// Records `map`, and waits until it is an entry of its own.
    fn record(&self, file: &MapFile, map: &Map) {
        let before = self.journals();
        file.record(map);
        wait_until(|| self.journals() != before);
    }
}

fn wait_until(holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn titled(title: &str) -> Map {
    let mut map = every_feature();
    map.properties.set("title", title);
    map
}

#[test]
fn any_run_of_edits_comes_back_after_a_crash() {
    let (desk, mut random) = (Desk::new(), fastrand::Rng::with_seed(1));
    let mut map = every_feature();
    for session in 0..3 {
        let opened = desk.open();
        assert_eq!(opened.recovered.map(|recovered| recovered.map), (session > 0).then(|| map.clone()));
        for _ in 0..8 {
            (0..5).for_each(|_| change_at_random(&mut map, &mut random));
            map.properties.set("step", random.f64());
            desk.record(&opened.file, &map);
        }
    }
    assert_eq!(desk.journals().len(), 1);
    assert_eq!(desk.recovered(), Some(map));
    assert_eq!(read_map(&desk.path).unwrap().map, every_feature());
}

#[test]
fn a_torn_last_entry_loses_only_that_entry() {
    let desk = Desk::new();
    let opened = desk.open();
    ["one", "two", "three"].into_iter().for_each(|title| desk.record(&opened.file, &titled(title)));
    drop(opened);
    let journal = desk.journals().remove(0).0;
    let whole = fs::read(&journal).unwrap();
    let garbled = [&whole[..whole.len() - 9], &[0; 9]].concat();
    for torn in [&whole[..whole.len() - 1], &whole[..whole.len() - 100], &garbled] {
        fs::write(&journal, torn).unwrap();
        assert_eq!(desk.recovered(), Some(titled("two")));
    }
}

#[test]
fn nothing_comes_back_after_a_save_a_close_or_undoing_everything() {
    let endings: [fn(&mut MapFile); 3] =
        [|file| file.save(&titled("edited")).unwrap(), MapFile::close, |file| file.record(&every_feature())];
    for end in endings {
        let desk = Desk::new();
        let mut file = desk.open().file;
        desk.record(&file, &titled("edited"));
        end(&mut file);
        drop(file);
        assert_eq!((desk.journals(), desk.recovered()), (vec![], None));
    }
}

#[test]
fn untitled_work_comes_back() {
    let desk = Desk::new();
    MapFile::untitled(Map::default(), &desk.folders).file.record(&titled("sketch"));
    assert!(desk.recovered().is_none());
    assert_eq!(MapFile::untitled(Map::default(), &desk.folders).recovered.unwrap().map, titled("sketch"));
}

#[test]
fn two_editors_on_one_map_keep_their_own_journals() {
    let desk = Desk::new();
    let first = desk.open();
    desk.record(&first.file, &titled("first"));
    let mut second = desk.open();
    assert!(second.recovered.is_none(), "a running editor's journal was taken");
    desk.record(&second.file, &titled("second"));
    second.file.close();
    drop(first);
    assert_eq!(desk.recovered(), Some(titled("first")));
}

#[test]
fn a_map_changed_since_the_crash_offers_both_versions_and_overwrites_neither() {
    let desk = Desk::new();
    desk.open().file.record(&titled("mine"));
    save_map(&desk.path, &titled("theirs")).unwrap();
    let Opened { mut file, map, recovered, .. } = desk.open();
    let recovered = recovered.unwrap();
    assert_eq!((map, &recovered.map, recovered.disk_changed), (titled("theirs"), &titled("mine"), true));
    assert!(matches!(file.save(&recovered.map), Err(SaveError::ChangedOnDisk)));
}

#[test]
fn a_file_changed_by_something_else_is_noticed_and_backed_up_if_overwritten() {
    let desk = Desk::new();
    let mut file = desk.open().file;
    save_map(&desk.path, &every_feature()).unwrap();
    assert!(!file.changed_on_disk(), "the same bytes are no change");
    save_map(&desk.path, &titled("theirs")).unwrap();
    assert!(file.changed_on_disk() && matches!(file.save(&titled("mine")), Err(SaveError::ChangedOnDisk)));
    file.save_as(&desk.path, &titled("mine")).unwrap();
    assert!(!file.changed_on_disk());
    assert_eq!(read_map(&file.backups()[0]).unwrap().map, titled("theirs"));
}

#[test]
fn the_last_ten_versions_are_kept_away_from_the_map() {
    let desk = Desk::new();
    let mut file = desk.open().file;
    (0..13).for_each(|version| file.save(&titled(&version.to_string())).unwrap());
    let kept: Vec<_> = file.backups().iter().map(|backup| fs::read_to_string(backup).unwrap()).collect();
    assert_eq!(kept, (2..12).rev().map(|version| map_to_text(&titled(&version.to_string()))).collect::<Vec<_>>());
    assert_eq!(fs::read_dir(desk.path.parent().unwrap()).unwrap().count(), 1);
}

#[test]
fn an_imported_file_is_never_where_a_save_goes() {
    let desk = Desk::new();
    let original = desk.folder.path().join("level.map");
    fs::write(&original, DIALECTS).unwrap();
    let Opened { mut file, map, .. } = MapFile::open(&original, &desk.folders, &Unobserved).unwrap();
    assert!(matches!(file.save(&map), Err(SaveError::NoPath)) && file.save_as(&original, &map).is_err());
    assert_eq!(file.suggested_path(), original.with_extension("ron"));
    assert_eq!(fs::read_to_string(&original).unwrap(), DIALECTS);
}

#[test]
fn a_journal_that_cannot_be_written_says_so_and_catches_up() {
    let desk = Desk::new();
    fs::write(&desk.folders.state, "in the way").unwrap();
    let file = desk.open().file;
    file.record(&titled("edited"));
    wait_until(|| file.journal_failure().is_some());
    fs::remove_file(&desk.folders.state).unwrap();
    wait_until(|| file.journal_failure().is_none());
    drop(file);
    assert_eq!(desk.recovered(), Some(titled("edited")));
}
