//! Digging into the ground.

use glam::DVec3;
use hammerite_core::{Brush, BrushId, BrushKind, Convex, Edit, EditError, Ground, Owner, Plane, keys};

use crate::Editor;

/// Ground that faces up less than this is a hillside, and is drawn on as a wall.
const HILLSIDE: f64 = 0.85;
/// A cave's mouth is drawn out by this much at a time, and no further than that.
const APPROACH: [u32; 2] = [16, 512];
/// How far the ground before a cave may be above its floor: best not at all, and at worst by a step.
const LIPS: [f64; 2] = [1.0, 16.0];

/// The plane to draw on at a point of the ground: level for a cellar, and on a hillside upright, for a cave.
pub(crate) fn drawing_plane(ground: &Ground, point: DVec3) -> Option<Plane> {
    let normal = ground.normal(point, 2);
    let facing = if normal.y > HILLSIDE { DVec3::Y } else { crate::nearest_direction(normal.with_y(0.0)) };
    Plane::facing(facing, point.round()).ok()
}

/// The air that holds the ground which `shape` digs into, if it does.
pub(crate) fn dug_air(editor: &Editor, shape: &Convex) -> Option<BrushId> {
    let (world, bounds) = (editor.world(), shape.bounds());
    let digs = |ground: &&Ground| {
        let highest = ground.posts_under(bounds.grown(-1.0)).map(|posts| ground.bounds(posts).max.y);
        highest.is_some_and(|highest| bounds.min.y < highest - 1.0)
    };
    world.grounds().find(digs)?;
    let is_open_air = |id: &BrushId| {
        editor
            .map()
            .brush(*id)
            .is_some_and(|it| it.kind == BrushKind::Air && it.faces.iter().any(|face| face.look.is_sky()))
    };
    world.brushes_touching(bounds.grown(-1.0)).into_iter().rfind(is_open_air)
}

/// Draws the upright `entrance` of a cave outward until its floor meets the ground, so that no bank is left across it.
pub(crate) fn clear_approach(editor: &Editor, cave: &mut Brush, entrance: Plane) -> Result<(), EditError> {
    let mouth = cave.shape()?.face_on(&entrance).filter(|_| entrance.normal().y == 0.0).map(|mouth| mouth.bounds());
    let (Some(mouth), Some(face)) = (mouth, cave.face_on(&entrance)) else { return Ok(()) };
    let threshold = [0.1, 0.5, 0.9].map(|share| mouth.min.lerp(mouth.max, share).with_y(mouth.min.y));
    let clear_at = |lip: f64| {
        let is_clear = |out: &f64| {
            let shift = entrance.normal() * (out + 0.5) + DVec3::Y * lip;
            threshold.iter().all(|at| !editor.world().is_under_ground(at + shift))
        };
        (0..=APPROACH[1]).step_by(APPROACH[0] as usize).map(f64::from).find(is_clear)
    };
    if let Some(out) = LIPS.into_iter().find_map(clear_at).filter(|out| *out > 0.0) {
        cave.faces[face].plane = entrance.pushed(out)?;
    }
    Ok(())
}

fn selected_air(editor: &Editor) -> impl Iterator<Item = BrushId> {
    editor.selection().brushes().filter(|&id| editor.is_of_kind(id, BrushKind::Air))
}

pub(super) fn can_cut(editor: &Editor) -> bool {
    !editor.map().terrains.is_empty() && selected_air(editor).next().is_some()
}

pub(super) fn selection_cuts(editor: &Editor) -> bool {
    let first = selected_air(editor).next().and_then(|id| editor.map().brush(id));
    first.is_some_and(|brush| brush.properties.flag(keys::TERRAIN_CUT) == Some(true))
}

pub(super) fn toggle_cut(editor: &mut Editor) {
    let (owners, value) =
        (selected_air(editor).map(Owner::Brush).collect(), (!selection_cuts(editor)).then_some(true.into()));
    editor.apply("Cut terrain", &Edit::SetProperty { owners, key: keys::TERRAIN_CUT.into(), value });
}
