//! Dividing a room with a doorway, and joining two.

use glam::DVec3;
use hammerite_core::{Bounds, BrushId, BrushKind, Edit, EditError, Plane, Polygon};

use crate::{Editor, Pointer, Ray, WallHit};

/// The upright plane through `hit`: square to a wall, or across a floor the short way.
fn dividing_plane(editor: &Editor, hit: &WallHit) -> Result<Plane, EditError> {
    let origin = hit.in_front();
    let reach =
        |direction| editor.wall_along(Ray { origin, direction }).map_or(1e6, |wall| wall.point.distance(origin));
    let normal = match hit.plane.nearest_axis() {
        1 if reach(DVec3::X) + reach(DVec3::NEG_X) >= reach(DVec3::Z) + reach(DVec3::NEG_Z) => DVec3::X,
        1 => DVec3::Z,
        _ => hit.normal().cross(DVec3::Y),
    };
    Ok(Plane::facing(normal, editor.grid.snap_point(hit.point))?.unsigned())
}

/// Only the part of the room that the plane runs through unbroken is divided, so the other arm of a U stays whole.
pub(super) fn division(editor: &Editor, pointer: &Pointer) -> Result<Edit, EditError> {
    let hit = editor
        .wall_under(pointer)
        .ok_or_else(|| EditError::refused("point at a wall or floor of the room to divide"))?;
    let (world, plane) = (editor.world(), dividing_plane(editor, &hit)?);
    let room = world.room_at(hit.in_front()).and_then(|id| world.room(id));
    let section = |id: BrushId| {
        let side = |plane: Plane| editor.shape(id)?.into_owned().clipped(&plane)?.face_on(&plane);
        side(plane).or_else(|| side(plane.flipped())).as_ref().map(Polygon::bounds).map(|bounds| (id, bounds))
    };
    let air = room.iter().flat_map(|room| room.brushes.iter().copied());
    let mut rest: Vec<(BrushId, Bounds)> = air.filter(|id| !editor.is_hull(*id)).filter_map(section).collect();
    rest.sort_by(|a, b| b.1.distance_to(hit.point).total_cmp(&a.1.distance_to(hit.point)));
    let mut crossed = Vec::from_iter(rest.pop());
    while let Some(index) = rest.iter().position(|(_, one)| crossed.iter().any(|(_, other)| one.touches(other))) {
        crossed.push(rest.swap_remove(index));
    }
    if crossed.is_empty() {
        return Err(EditError::refused("only air that was carved here can be divided, away from its ends"));
    }
    Ok(Edit::Divide { brushes: crossed.into_iter().map(|(id, _)| id).collect(), plane })
}

/// Takes away the doorways between the selected air brushes, or else the one that is selected or pointed at.
pub(super) fn joining(editor: &Editor) -> Result<Edit, EditError> {
    let is_air = |id: &BrushId| editor.is_of_kind(*id, BrushKind::Air);
    let selected: Vec<BrushId> = editor.selection().brushes().filter(is_air).collect();
    if selected.len() > 1 {
        return Ok(Edit::Join { brushes: selected });
    }
    let (aim, world) = (editor.aim(), editor.world());
    let face = editor.selection().faces.get_min().copied().or_else(|| editor.doorway_under(&aim));
    let near = match face.and_then(|face| editor.polygon(face)) {
        Some(corners) => Bounds::around(corners),
        None => Bounds::around(editor.wall_under(&aim).map(|hit| hit.point)).grown(editor.grid.size),
    };
    let doorways = if near.is_empty() { Vec::new() } else { world.doorways_touching(near) };
    let wanted = doorways.iter().filter(|doorway| face.is_none_or(|face| doorway.faces.contains(&face)));
    let doorway =
        wanted.min_by(|a, b| a.bounds.distance_to(near.centre()).total_cmp(&b.bounds.distance_to(near.centre())));
    let doorway =
        doorway.ok_or_else(|| EditError::refused("point at a doorway, or select the rooms on both sides of one"))?;
    Ok(Edit::Join { brushes: doorway.faces.iter().map(|face| face.brush).filter(is_air).collect() })
}
