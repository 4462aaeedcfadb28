//! The View menu.

use super::Action;
use crate::{Editor, Grid, Stage, ViewKind, ViewMode};

/// An action that flips one of the editor's switches.
macro_rules! switch {
    ($id:literal, $menu:literal, $label:literal, $($field:ident).+) => {
        Action::new($id, $menu, $label, |editor| editor.$($field).+ ^= true)
            .checked(|editor| editor.$($field).+)
            .during_gestures()
    };
}

pub(super) const CAMERA: &[Action] = &[
    Action::new("view.frame", "View", "Frame selection", Editor::frame_selection)
        .keys(&["Ctrl+U"])
        .help("Move the cameras to the selection, or with none to the whole level.")
        .in_context_menu(),
    switch!("view.four_views", "View", "Top, front and side", display.four_views)
        .keys(&["F2"])
        .help("Show three flat views beside the 3D one. Every tool works in them."),
    switch!("view.shaded_flat_views", "View", "Shade the flat views", display.shaded_flat_views)
        .help("Show walls in the top, front and side views, and not only their edges."),
    Action::new("view.section", "View", "Section plane", toggle_section)
        .keys(&["Shift+C"])
        .help("Cut away the floors above the one under the mouse. [ and ] move the cut.")
        .checked(|editor| editor.visibility.section.is_some())
        .in_context_menu(),
];

const fn mode<const INDEX: usize>(id: &'static str, help: &'static str) -> Action {
    Action::new(id, "View/Mode", ViewMode::ALL[INDEX].name(), |editor| {
        (editor.display.mode, editor.display.stage) = (ViewMode::ALL[INDEX], None);
    })
    .help(help)
    .checked(|editor| editor.display.mode == ViewMode::ALL[INDEX] && editor.display.stage.is_none())
    .during_gestures()
}

const fn stage<const INDEX: usize>(id: &'static str, help: &'static str) -> Action {
    let toggle = |editor: &mut Editor| {
        editor.display.stage = Some(Stage::ALL[INDEX]).filter(|stage| editor.display.stage != Some(*stage));
    };
    Action::new(id, "View/Compiler stage", Stage::ALL[INDEX].name(), toggle)
        .help(help)
        .checked(|editor| editor.display.stage == Some(Stage::ALL[INDEX]))
        .during_gestures()
}

pub(super) const MODES: &[Action] = &[
    mode::<0>("view.lit", "Show textures under their light.").keys(&["Alt+1"]),
    mode::<1>("view.unlit", "Show textures in an even light.").keys(&["Alt+2"]),
    mode::<2>("view.light_only", "Show the light without textures.").keys(&["Alt+3"]),
    mode::<3>("view.rooms", "Give each room a colour.").keys(&["Alt+4"]),
    mode::<4>("view.density", "Show the lightmap's texels on the walls."),
    mode::<5>("view.atlas", "Show the lightmap's pages."),
    mode::<6>("view.wireframe", "Show only the walls' edges.").keys(&["Alt+5"]),
    stage::<0>("stage.program", "Show every brush whole, in the colour of its kind."),
    stage::<1>("stage.solids", "Show the rock as convex pieces, with a colour for each brush."),
    stage::<2>("stage.cells", "Show the air as convex cells, with a colour for each room."),
    stage::<3>("stage.portals", "Show the openings between cells: doorways in green, the rest in violet."),
    stage::<4>("stage.faces", "Show the faces that face air, before openings are cut from them."),
    stage::<5>("stage.walls", "Show the walls' triangles."),
];

pub(super) const AIDS: &[Action] = &[
    switch!("view.grid", "View", "Grid", display.grid).keys(&["0"]).help("Draw the grid. Snapping goes on without it."),
    switch!("view.edges", "View", "Edges", display.edges).help("Outline every wall."),
    switch!("view.doorways", "View", "Doorways", display.doorways).help("Outline the doorways near the camera."),
    switch!("view.entities", "View", "Entities", display.entities)
        .help("Draw the symbols of lights and other entities."),
    switch!("view.figure", "View", "Figure for scale", display.figure)
        .help("Stand a person on the floor under the mouse."),
    switch!("view.work_light", "View", "Work light", display.work_light)
        .help("Keep the darkest walls faintly visible. It is no part of the bake, and is off in play."),
    switch!("view.crisp", "View", "Crisp texels", display.crisp).help("Show texels as squares, without smoothing."),
    switch!("view.texture_lock", "Brush", "Texture lock", texture_lock).help("Move textures along with their brushes."),
];

pub(super) const DRAWING: &[Action] = &[
    switch!("view.culling", "View", "Portal culling", display.culling)
        .help("From inside the level, draw only what can be seen through its openings. The picture is the same."),
    switch!("view.statistics", "View", "Statistics", display.statistics)
        .keys(&["F3"])
        .help("Show how much of the level the 3D view draws."),
];

const fn grid<const INDEX: usize>(id: &'static str, label: &'static str, keys: &'static [&'static str]) -> Action {
    Action::new(id, "View/Grid size", label, |editor| editor.grid.size = Grid::SIZES[INDEX])
        .keys(keys)
        .help("Set the step that everything snaps to.")
        .checked(|editor| editor.grid.size == Grid::SIZES[INDEX])
}

pub(super) const GRID: &[Action] = &[
    grid::<0>("grid.1", "1", &["1"]),
    grid::<1>("grid.2", "2", &["2"]),
    grid::<2>("grid.4", "4", &["3"]),
    grid::<3>("grid.8", "8", &["4"]),
    grid::<4>("grid.16", "16", &["5"]),
    grid::<5>("grid.32", "32", &["6"]),
    grid::<6>("grid.64", "64", &["7"]),
    grid::<7>("grid.128", "128", &["8"]),
    grid::<8>("grid.256", "256", &["9"]),
    Action::new("grid.raise", "View", "Raise grid or section", |editor| lift(editor, 1.0))
        .keys(&["]"])
        .repeating()
        .help("Raise the section plane one step if it is on, and otherwise the grid."),
    Action::new("grid.lower", "View", "Lower grid or section", |editor| lift(editor, -1.0))
        .keys(&["["])
        .repeating()
        .help("Lower the section plane one step if it is on, and otherwise the grid."),
];

const fn go_to<const NUMBER: usize>(id: &'static str, label: &'static str, keys: &'static [&'static str]) -> Action {
    let run = |editor: &mut Editor| {
        editor.bookmark(NUMBER).into_iter().for_each(|view| *editor.view_mut(ViewKind::Perspective) = view);
    };
    Action::new(id, "View/Bookmarks", label, run)
        .keys(keys)
        .help("Put the camera where the bookmark was set.")
        .when(|editor| editor.bookmark(NUMBER).is_some())
}

const fn set<const NUMBER: usize>(id: &'static str, label: &'static str, keys: &'static [&'static str]) -> Action {
    Action::new(id, "View/Bookmarks", label, |editor| editor.set_bookmark(NUMBER))
        .keys(keys)
        .help("Keep the camera's place in the map.")
}

pub(super) const BOOKMARKS: &[Action] = &[
    go_to::<1>("bookmark.go_1", "Go to 1", &["Ctrl+1"]),
    go_to::<2>("bookmark.go_2", "Go to 2", &["Ctrl+2"]),
    go_to::<3>("bookmark.go_3", "Go to 3", &["Ctrl+3"]),
    go_to::<4>("bookmark.go_4", "Go to 4", &["Ctrl+4"]),
    set::<1>("bookmark.set_1", "Set 1", &["Ctrl+Shift+1"]),
    set::<2>("bookmark.set_2", "Set 2", &["Ctrl+Shift+2"]),
    set::<3>("bookmark.set_3", "Set 3", &["Ctrl+Shift+3"]),
    set::<4>("bookmark.set_4", "Set 4", &["Ctrl+Shift+4"]),
];

fn toggle_section(editor: &mut Editor) {
    if editor.visibility.section.take().is_none() {
        let floor = editor.wall_under(&editor.aim()).and_then(|hit| editor.floor_below(hit.in_front()));
        editor.visibility.section = Some(floor.map_or(editor.grid.height, |floor| floor.point.y.round()) + 100.0);
    }
}

fn lift(editor: &mut Editor, steps: f64) {
    let grid = editor.grid;
    match &mut editor.visibility.section {
        Some(height) => *height += steps * grid.size,
        // From between two steps, the first press goes to the nearer one on that side.
        None => editor.grid.height = grid.snap(grid.height + steps * 0.501 * grid.size),
    }
}
