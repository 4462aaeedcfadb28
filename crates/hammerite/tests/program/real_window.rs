//! The real binary, in a real window on a display of its own, with a real mouse and keyboard.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

const BINARY: &str = env!("CARGO_BIN_EXE_hammerite");
const NEEDS: &str = "the window test needs Debian's xvfb, xdotool and mesa-vulkan-drivers; tests/run installs them";

/// A process that ends with the test, however that ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn wait_for<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(120);
    loop {
        if let Some(found) = found() {
            return found;
        }
        assert!(Instant::now() < deadline, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

fn start_display() -> (Running, String) {
    // The server would otherwise reset whenever xdotool leaves it, and drop a client that is just connecting.
    let options = "-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset".split(' ');
    let mut server = Command::new("Xvfb")
        .args(options)
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .map(Running)
        .expect(NEEDS);
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().expect("Xvfb did not start").unwrap();
    (server, format!(":{number}"))
}

#[test]
fn a_designer_carves_lights_saves_bakes_and_quits() {
    let (folder, (_server, display)) = (tempfile::tempdir().unwrap(), start_display());
    let map = folder.path().join("new.ron");
    let homes = ["CONFIG", "DATA", "STATE", "CACHE"].map(|kind| (format!("XDG_{kind}_HOME"), folder.path().join(kind)));
    let editor =
        Command::new(BINARY).arg(&map).envs(homes).env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY").spawn();
    let mut editor = Running(editor.unwrap());
    let xdotool = |words: &str| {
        let output = Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &display).output().expect(NEEDS);
        String::from_utf8_lossy(&output.stdout).trim().to_string()
    };

    let window =
        wait_for("the window", || xdotool("search --onlyvisible --name Hammerite").lines().next().map(String::from));
    xdotool(&format!("windowfocus {window}"));
    // The viewport takes no mouse before its first frame, so the drag is tried until it marks the title.
    wait_for("a room", || {
        xdotool("key Escape mousemove 400 200 mousedown 1 mousemove 500 300 mousemove 640 400 mouseup 1 sleep 2");
        xdotool(&format!("getwindowname {window}")).contains('*').then_some(())
    });
    xdotool("mousemove 520 330 key l key ctrl+s");
    let saved = wait_for("the saved map", || hammerite_formats::read_map(&map).ok()).map;
    assert_eq!(saved.brushes().next().unwrap().shape().unwrap().bounds().size().y, 128.0);
    assert_eq!(saved.entities.iter().map(|entity| entity.class.as_str()).collect::<Vec<_>>(), ["light"]);

    xdotool("key F9");
    wait_for("the bake", || map.with_extension("light").exists().then_some(()));
    xdotool("key ctrl+q");
    assert!(wait_for("the editor to quit", || editor.0.try_wait().unwrap()).success());
}

#[test]
fn with_no_display_the_editor_points_to_the_commands() {
    let output = Command::new(BINARY).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("no display"));
}
