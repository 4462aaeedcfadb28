//! A designer who does anything at all.

use fastrand::Rng;
use glam::DVec2;
use hammerite_core::BrushKind::{Air, Solid};
use hammerite_core::{World, compile};
use hammerite_edit::{Action, Modifiers, Pointer, ViewKind};
use hammerite_formats::{map_from_text, map_to_text};

use crate::driver::{TestEditor, cuboid};

const INPUTS: usize = 10_000;
/// Repeated copying and scaling would otherwise make the run slow.
const MOST_BRUSHES: usize = 40;
const LONGEST_SIDE: f64 = 3000.0;

/// Somewhere on the screen, and often on one of the handles that are drawn.
fn somewhere(editor: &TestEditor, random: &mut Rng) -> Pointer {
    let view = *editor.view(editor.view_kind);
    let handles = editor.overlay(&view).handles;
    let on_handle = random.choice(&handles).filter(|_| random.bool()).and_then(|handle| view.project(handle.0));
    let at = on_handle.unwrap_or_else(|| view.size * (DVec2::new(random.f64(), random.f64()) * 0.5 + 0.25));
    Pointer { view, at, modifiers: editor.modifiers }
}

fn act(editor: &mut TestEditor, random: &mut Rng, actions: &[&Action], is_down: &mut bool) {
    let pointer = somewhere(editor, random);
    match random.u8(..100) {
        0..35 => editor.move_pointer(pointer),
        35..65 if std::mem::take(is_down) => editor.release(pointer, random.u8(..8) == 0),
        35..65 => {
            editor.move_pointer(pointer);
            editor.press(pointer);
            *is_down = true;
        }
        65..71 => {
            editor.modifiers =
                Modifiers { ctrl: random.u8(..4) == 0, shift: random.u8(..4) == 0, alt: random.u8(..4) == 0 }
        }
        71..73 => editor.scroll(pointer, random.i32(-2..=2)),
        73..80 => {
            editor
                .keys(random.choice(["Enter", "Escape", "0", "6", "7", "9", "Minus", ",", ".", "Backspace"]).unwrap());
        }
        80..82 if !*is_down => editor.view_kind = ViewKind::ALL[random.usize(..8).saturating_sub(4)],
        82..84 => editor.view_mut(ViewKind::Perspective).orbit(glam::DVec3::ZERO, DVec2::new(random.f64(), 0.0)),
        _ => {
            editor.run(random.choice(actions).unwrap().id);
        }
    }
}

#[test]
fn ten_thousand_random_inputs_never_panic_and_all_undo() {
    let mut editor =
        TestEditor::with([cuboid(Air, [0, 0, 0], [256, 128, 256]), cuboid(Solid, [64, 0, 64], [128, 64, 128])]);
    let first = map_to_text(editor.map());
    let seed = std::env::var("SEED").map_or(5, |seed| seed.parse().unwrap());
    let (mut random, mut is_down, mut edits) = (Rng::with_seed(seed), false, 0);
    // The others leave the map, or write files.
    let is_an_edit = |action: &&Action| !["File", "Light", "Generate"].iter().any(|menu| action.menu.starts_with(menu));
    let tools = Action::all().filter(|action| action.id.starts_with("tool."));
    let actions: Vec<_> = Action::all().filter(is_an_edit).chain(tools).collect();
    for input in 0..INPUTS {
        let before = editor.steps();
        act(&mut editor, &mut random, &actions, &mut is_down);
        editor.tick();
        assert!(!editor.hint().is_empty());
        edits += usize::from(editor.steps() > before);
        if editor.map().brush_table().len() > MOST_BRUSHES
            || editor.world().bounds().size().max_element() > LONGEST_SIDE
        {
            editor.go_to_step(before.saturating_sub(1));
        }
        if input % 250 == 249 {
            editor.keys("Escape Escape Escape Shift+H Ctrl+U");
            assert_eq!(
                editor.world().digest(),
                compile(editor.map(), &World::default()).digest(),
                "after input {input}"
            );
            assert_eq!(map_from_text(&map_to_text(editor.map())).unwrap().map, *editor.map());
        }
    }
    assert!(edits > 200, "only {edits} edits were made");
    editor.cancel_gesture();
    while editor.run("edit.undo") {}
    assert_eq!(map_to_text(editor.map()), first);
}
