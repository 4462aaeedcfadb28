//! The Brush menu.

use glam::DVec3;
use hammerite_core::{BrushKind, Edit, Place};

use super::{Action, has_brushes, has_objects};
use crate::carving::{next_room, open_to_sky};
use crate::tools::light_at;
use crate::{Editor, nearest_direction};

const CYCLE: [BrushKind; 3] = [BrushKind::Air, BrushKind::Solid, BrushKind::Detail];

const fn kind<const INDEX: usize>(id: &'static str, label: &'static str, help: &'static str) -> Action {
    Action::new(id, "Brush/Draw as", label, |editor| editor.kind = CYCLE[INDEX])
        .help(help)
        .checked(|editor| editor.kind == CYCLE[INDEX])
        .during_gestures()
}

pub(super) const KINDS: &[Action] = &[
    kind::<0>("brush.air", "Air", "Draw air, which carves the rock."),
    kind::<1>("brush.solid", "Solid", "Draw solids, which put rock back."),
    kind::<2>("brush.detail", "Detail", "Draw detail, which is seen and lit but changes no room."),
    Action::new("brush.next_kind", "Brush/Draw as", "Next kind", |editor| editor.kind = after(editor.kind))
        .keys(&["K"])
        .help("Draw the next of air, solid and detail.")
        .during_gestures(),
    Action::new("brush.change_kind", "Brush", "Change kind", change_kind)
        .keys(&["Shift+K"])
        .help("Turn the selected brushes into the next of air, solid and detail.")
        .when(has_brushes)
        .in_context_menu(),
];

pub(super) const CARVING: &[Action] = &[
    Action::new("brush.next_room", "Brush", "Next room", add_next_room)
        .keys(&["N"])
        .help("Add a matching room behind the wall or floor under the mouse.")
        .in_context_menu(),
    Action::new("brush.room_above", "Brush", "Room above", add_room_above)
        .keys(&["Shift+N"])
        .help("Add a matching room over the one under the mouse, whose ceiling cannot be seen from above.")
        .in_context_menu(),
    Action::new("brush.open_to_sky", "Brush", "Open to sky", |editor| {
        editor.preview(open_to_sky(editor));
        editor.commit("Open to sky");
    })
    .help("Make the selected room's ceiling sky, and add a sun if there is none.")
    .when(|editor| has_brushes(editor) || !editor.selection().faces.is_empty())
    .in_context_menu(),
    Action::new("light.add", "Light", "Add light", add_light)
        .keys(&["L"])
        .help("Place a light off the wall under the mouse.")
        .in_context_menu(),
];

const fn arranging(id: &'static str, menu: &'static str, label: &'static str, run: fn(&mut Editor)) -> Action {
    Action::new(id, menu, label, run).when(has_objects)
}

const fn align<const AXIS: usize, const HALVES: u8>(id: &'static str, label: &'static str) -> Action {
    Action::new(id, "Brush/Align", label, |editor| editor.align(AXIS, 0.5 * f64::from(HALVES)))
        .help("Line the selected objects up.")
        .when(|editor| editor.selection().objects.len() > 1)
}

const TURN: &str = "Turn the selection a quarter. What was on the grid stays on it.";
const FLIP: &str = "Mirror the selection. Lettering stays readable.";

pub(super) const ARRANGING: &[Action] = &[
    arranging("brush.turn_left", "Brush/Turn", "Left", |it| it.quarter_turn(DVec3::Y)).keys(&["Alt+Left"]).help(TURN),
    arranging("brush.turn_right", "Brush/Turn", "Right", |it| it.quarter_turn(DVec3::NEG_Y))
        .keys(&["Alt+Right"])
        .help(TURN),
    arranging("brush.tip_away", "Brush/Turn", "Tip away", |it| it.quarter_turn(-right(it)))
        .keys(&["Alt+Up"])
        .help(TURN),
    arranging("brush.tip_nearer", "Brush/Turn", "Tip nearer", |it| it.quarter_turn(right(it)))
        .keys(&["Alt+Down"])
        .help(TURN),
    arranging("brush.flip", "Brush/Flip", "Left to right", |it| it.flip(right(it))).keys(&["Ctrl+F"]).help(FLIP),
    arranging("brush.flip_depth", "Brush/Flip", "Front to back", |it| it.flip(right(it).cross(DVec3::Y))).help(FLIP),
    arranging("brush.flip_vertical", "Brush/Flip", "Upside down", |it| it.flip(DVec3::Y))
        .keys(&["Ctrl+Alt+F"])
        .help(FLIP),
    align::<0, 0>("align.x_low", "Low X"),
    align::<0, 1>("align.x_middle", "Middle X"),
    align::<0, 2>("align.x_high", "High X"),
    align::<1, 0>("align.y_low", "Bottoms"),
    align::<1, 1>("align.y_middle", "Middle Y"),
    align::<1, 2>("align.y_high", "Tops"),
    align::<2, 0>("align.z_low", "Low Z"),
    align::<2, 1>("align.z_middle", "Middle Z"),
    align::<2, 2>("align.z_high", "High Z"),
    arranging("brush.snap", "Brush", "Snap to grid", |editor| {
        let grid = editor.grid;
        editor.move_each("Snap to grid", |bounds| grid.snap_point(bounds.min) - bounds.min);
    })
    .help("Move each selected object until its lowest corner is on the grid."),
];

pub(super) const ORDER: &[Action] = &[
    Action::new("brush.first", "Brush", "Move to start of program", |editor| reorder(editor, Place::First))
        .help("Let every other brush override the selected ones.")
        .when(has_brushes),
    Action::new("brush.last", "Brush", "Move to end of program", |editor| reorder(editor, Place::Last))
        .help("Let the selected brushes override every other.")
        .when(has_brushes)
        .in_context_menu(),
];

fn right(editor: &Editor) -> DVec3 {
    nearest_direction(editor.aim().view.right())
}

fn after(kind: BrushKind) -> BrushKind {
    CYCLE[CYCLE.iter().position(|other| *other == kind).map_or(0, |index| (index + 1) % CYCLE.len())]
}

fn change_kind(editor: &mut Editor) {
    let brushes: Vec<_> = editor.selection().brushes().collect();
    if let Some(first) = brushes.first().and_then(|id| editor.map().brush(*id)) {
        let kind = after(first.kind);
        editor.apply("Change kind", &Edit::SetKind { brushes, kind });
    }
}

fn add_room_behind(editor: &mut Editor, wall: Option<crate::WallHit>) {
    let Some(hit) = wall else { return editor.refuse("Point at a wall of the room that the new one should match.") };
    editor.revert();
    editor.preview(next_room(editor, &hit));
    editor.commit("Next room");
}

fn add_next_room(editor: &mut Editor) {
    add_room_behind(editor, editor.wall_under(&editor.aim()));
}

fn add_room_above(editor: &mut Editor) {
    let upward = editor.wall_under(&editor.aim()).map(|hit| crate::Ray { origin: hit.in_front(), direction: DVec3::Y });
    let section = editor.visibility.section.take();
    let ceiling = upward.and_then(|ray| editor.wall_along(ray));
    editor.visibility.section = section.filter(|_| ceiling.is_none());
    add_room_behind(editor, ceiling);
}

fn add_light(editor: &mut Editor) {
    match light_at(editor, &editor.aim()) {
        Some(edit) => drop(editor.add("Add light", &edit)),
        None => editor.refuse("Point at a wall, or at the grid, to place a light."),
    }
}

fn reorder(editor: &mut Editor, place: Place) {
    editor.apply("Reorder", &Edit::Reorder { brushes: editor.selection().brushes().collect(), place });
}
