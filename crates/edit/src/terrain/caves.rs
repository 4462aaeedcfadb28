//! Digging into the ground.

use glam::DVec3;
use hammerite_core::{BrushId, BrushKind, Convex, Edit, Ground, Owner, Plane, keys};

use crate::Editor;

/// Ground that faces up less than this is a hillside, and is drawn on as a wall.
const HILLSIDE: f64 = 0.85;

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

fn selected_air(editor: &Editor) -> impl Iterator<Item = BrushId> {
    editor.selection().brushes().filter(|&id| editor.map().brush(id).is_some_and(|brush| brush.kind == BrushKind::Air))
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
