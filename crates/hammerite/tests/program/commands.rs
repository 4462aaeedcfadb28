//! The commands, run as a build script runs them.

use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};

const BINARY: &str = env!("CARGO_BIN_EXE_hammerite");

/// A hall of 256 by 128 by 256 from `x` on.
fn hall(id: u32, x: i32) -> String {
    let planes = [(1, 0, 0, x + 256), (-1, 0, 0, -x), (0, 1, 0, 128), (0, -1, 0, 0), (0, 0, 1, 256), (0, 0, -1, 0)];
    format!(
        "(id: {id}, kind: Air, faces: [\n{}]),\n",
        planes.map(|plane| format!("(plane: {plane:?}, texture: \"t\"),\n")).concat()
    )
}

fn map(brushes: &[String]) -> String {
    format!(
        "(format: 1, brushes: [\n{}], entities: [(id: 9, class: \"light\", position: (-8.0, 64.0, 64.0))])\n",
        brushes.concat()
    )
}

struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn run(&self, line: &str) -> Output {
        Command::new(BINARY).args(line.split(' ')).current_dir(&self.0).output().unwrap()
    }

    fn json(&self, line: &str) -> Value {
        let output = self.run(&format!("{line} --json"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// The message of a command that must fail.
    fn failure(&self, line: &str) -> String {
        let output = self.run(line);
        assert_eq!(output.status.code(), Some(1), "{line}");
        String::from_utf8(output.stderr).unwrap()
    }
}

#[test]
fn a_map_is_edited_compiled_probed_exported_and_imported_again() {
    let edits = "[Translate(brushes: [2], by: (-64.0, 0.0, 0.0)), Delete(brushes: [1]), Undo]";
    let folder = Folder::with(&[("a.ron", &map(&[hall(1, -256), hall(2, 64)])), ("edits.ron", edits)]);
    let edited = folder.json("edit a.ron edits.ron --output new/b.ron");
    assert_eq!(edited["edit_ms"].as_array().unwrap().len(), 3);
    assert_eq!(edited["world"]["doorways"], json!([{"rooms": [0, 1], "name": null, "area": 32768.0}]));
    assert_eq!(edited["world"]["digest"], folder.json("compile new/b.ron --threads 1")["digest"]);

    let found = folder.json("probe new/b.ron --at -100,2,50 --at=0,-1,0");
    assert_eq!((&found[0]["wall"]["texel"], &found[0]["wall"]["light"]), (&json!([-400.0, 200.0]), &Value::Null));
    assert_eq!(found[1], json!({"air": false, "room": null, "wall": null}));

    folder.json("export new/b.ron out/b.map");
    assert_eq!(folder.json("import out/b.map --output c.ron")["leak"], Value::Null);
    assert_eq!(folder.json("compile c.ron")["wall_area"], edited["world"]["wall_area"]);
}

#[test]
fn a_failure_exits_1_names_the_place_and_writes_nothing() {
    let good = map(&[hall(1, -256)]);
    let files = [
        ("a.ron", &*good),
        ("bad.ron", &good.replace("(0, 1, 0,", "(0, 0, 0,")),
        ("edits.ron", "[\nDelete(brushes: [5])]"),
    ];
    let folder = Folder::with(&files);
    for (line, start) in [
        ("compile bad.ron", "bad.ron:5: "),
        ("compile absent.ron", "absent.ron: "),
        ("edit a.ron edits.ron --output b.ron", "edits.ron:2: "),
        ("export a.ron a.fbx", "a.fbx: "),
        ("import a.ron --output b.ron", "a.ron: "),
        ("probe a.ron --at 1,2", "error: "),
    ] {
        assert!(folder.failure(line).starts_with(start), "{line}: {}", folder.failure(line));
    }
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), files.len());
}

#[test]
fn check_fails_on_a_brush_with_no_volume() {
    let flat = hall(2, 0).replace("(0, 1, 0, 128)", "(0, 1, 0, 0)");
    let folder = Folder::with(&[("good.ron", &map(&[hall(1, -256)])), ("bad.ron", &map(&[hall(1, -256), flat]))]);
    folder.json("check good.ron");
    assert!(folder.failure("check bad.ron").contains("1 error"));
}

/// A repository in which two designers have each added a hall with the same id. Returns whether git merged them.
fn merge_two_additions(folder: &Folder) -> bool {
    let driver = format!("merge.hammerite.driver='{BINARY}' merge %O %A %B");
    let git = |line: &str| {
        let settings = [&driver, "user.name=Designer", "user.email=designer@example.com", "commit.gpgsign=false"];
        let mut command = Command::new("git");
        command.args(settings.iter().flat_map(|setting| ["-c", setting])).args(line.split(' ')).current_dir(&folder.0);
        command.output().expect("this test needs git").status.success()
    };
    folder.write("a.ron", &map(&[hall(1, -256)]));
    assert!(["init -b ours", "add .", "commit -m base", "branch theirs"].into_iter().all(git));
    for (branch, x) in [("theirs", -512), ("ours", 0)] {
        assert!(git(&format!("checkout {branch}")));
        folder.write("a.ron", &map(&[hall(1, -256), hall(10, x)]));
        assert!(git("commit -am more"));
    }
    git("merge --no-edit theirs")
}

#[test]
fn git_merges_two_designers_additions_through_the_merge_command() {
    let folder = Folder::with(&[(".gitattributes", "*.ron merge=hammerite\n")]);
    assert!(merge_two_additions(&folder));
    assert_eq!(folder.json("compile a.ron")["doorways"].as_array().unwrap().len(), 2);
}

#[test]
fn a_merge_that_git_gave_up_on_is_finished_with_one_command() {
    let folder = Folder::with(&[]);
    assert!(!merge_two_additions(&folder));
    assert!(folder.failure("compile a.ron").contains("conflict marker"));
    assert_eq!(folder.json("merge a.ron")["conflicts"], json!([]));
    assert_eq!(folder.json("compile a.ron")["doorways"].as_array().unwrap().len(), 2);
    folder.write("untracked.ron", "<<<<<<< ours");
    assert!(folder.failure("merge untracked.ron").contains("no unmerged versions"));
}

#[test]
fn generate_reports_what_it_wrote_and_refuses_a_bad_recipe_by_its_line() {
    let recipe = "\u{feff}(\r\nseed: 3, clusters: [(tag: \"a\", rooms: [(tag: \"b\", count: 4)])])";
    let folder = Folder::with(&[("recipe.ron", recipe), ("bad.ron", "(\nlops: 0.5)")]);
    let report = folder.json("generate recipe.ron --output map.ron");
    let doorways = folder.json("compile map.ron")["doorways"].as_array().unwrap().len();
    assert_eq!((report["rooms"].as_array().unwrap().len(), &report["rooms"][3]["source"]), (4, &json!("b")));
    assert_eq!(doorways, 2 * report["corridors"].as_array().unwrap().len());
    assert_eq!(folder.json("generate keep --rooms 9 --output map.ron")["rooms"].as_array().unwrap().len(), 9);
    assert!(folder.failure("generate bad.ron --output map.ron").contains("bad.ron:2"));
    assert!(folder.failure("generate castle --output map.ron").contains("crypt, keep, caves"));
    assert!(folder.failure("generate recipe.ron --output recipe.ron").contains("is the recipe"));
}

#[test]
fn a_command_that_is_given_a_foreign_level_says_what_it_skipped() {
    let folder = Folder::with(&[("a.map", "{\n\"classname\" \"worldspawn\"\n{\n( 0 0 oops\n}\n}\n")]);
    let output = folder.run("compile a.map");
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.contains("a.map:4:") && said.contains("was skipped"), "{said}");
}
