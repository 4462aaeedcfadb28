//! Whatever happens during a save, there is a whole file afterwards.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};

use hammerite_core::{BrushKind, Map};
use hammerite_formats::{map_to_text, read_limited, save_atomically, save_map};

use crate::levels::{every_feature, random_box};

/// Tells a copy of this test program to be the process that is killed.
const VICTIM: &str = "HAMMERITE_TEST_SAVE_FOREVER";

#[test]
fn a_process_killed_while_saving_leaves_the_old_map_or_the_new() {
    let versions = [150, 300].map(|count| {
        let (mut map, mut random) = (Map::default(), fastrand::Rng::with_seed(count));
        (0..count).for_each(|_| _ = map.push_brush(random_box(&mut random, BrushKind::Air)));
        map_to_text(&map)
    });
    if let Some(path) = std::env::var_os(VICTIM) {
        println!("\nsaving");
        // Bounded, in case the test that would kill it has died.
        return versions
            .iter()
            .cycle()
            .take(10_000)
            .for_each(|text| save_atomically(path.as_ref(), text.as_bytes()).unwrap());
    }
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    let path = folder.path().join("map.ron");
    fs::write(&path, &versions[0]).unwrap();
    let mut found = [0, 0];
    for _ in 0..200 {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["a_process_killed_while_saving", "--nocapture"]).env(VICTIM, &path).stdout(Stdio::piped());
        let mut victim = command.spawn().unwrap();
        let mut lines = BufReader::new(victim.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap() == "saving"));
        std::thread::sleep(Duration::from_micros(random.u64(..20_000)));
        victim.kill().unwrap();
        victim.wait().unwrap();
        let text = fs::read_to_string(&path).unwrap();
        found[versions.iter().position(|version| *version == text).expect("the map is torn")] += 1;
    }
    let interrupted = fs::read_dir(folder.path()).unwrap().count() - 1;
    assert!(interrupted > 0, "no kill came during a save, so nothing was tested: {found:?}");
}

#[test]
fn a_failed_save_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("carte é.ron");
    save_atomically(&path, b"old").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(
        save_atomically(&path, b"new")
            .unwrap_err()
            .to_string()
            .contains("carte é.ron: cannot be saved: it is read-only")
    );
    assert!(save_atomically(&path.join("inside.ron"), b"new").is_err());
    assert!(save_atomically(folder.path(), b"new").is_err());
    assert_eq!((fs::read(&path).unwrap(), fs::read_dir(folder.path()).unwrap().count()), (b"old".to_vec(), 1));
}

#[cfg(unix)]
#[test]
fn saving_follows_a_link_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [real, link, plain] = ["deep/er/real.ron", "link.ron", "plain"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    symlink("deep/er/real.ron", &link).unwrap();
    save_atomically(&link, b"first").unwrap();
    fs::write(&plain, "").unwrap();
    assert_eq!(mode(&real), mode(&plain));
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    save_atomically(&link, b"second").unwrap();
    assert!(link.is_symlink());
    assert_eq!((fs::read(&real).unwrap(), mode(&real)), (b"second".to_vec(), 0o640));
}

#[test]
fn a_map_is_never_saved_over_another_editors_level() {
    let folder = tempfile::tempdir().unwrap();
    assert!(save_map(&folder.path().join("E1M1.MAP"), &every_feature()).is_err());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((1 << 20) + 1).unwrap();
    assert!(read_limited(file.path(), 1 << 20).unwrap_err().cause.contains("limit of 1 MiB"));
}

#[test]
fn what_a_killed_save_left_is_swept_up_and_a_running_one_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let paths = [".hammerite-saving-old", ".hammerite-saving-new", "notes"].map(|name| folder.path().join(name));
    for (path, minutes) in paths.iter().zip([60, 0, 60]) {
        fs::File::create(path).unwrap().set_modified(SystemTime::now() - Duration::from_mins(minutes)).unwrap();
    }
    save_atomically(&folder.path().join("map.ron"), b"new").unwrap();
    assert_eq!(paths.map(|path| path.exists()), [false, true, true]);
}
