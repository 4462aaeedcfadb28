//! A matching room behind a wall, a floor or a ceiling.

use glam::{DAffine3, DVec3};
use hammerite_core::{Bounds, Brush, BrushKind, Edit, EditError, Properties};

use super::{Block, Frame, Looks, WALL, add_brushes};
use crate::{Editor, Ray, WallHit};

/// The edit that adds a room like the one in front of `hit`, one wall's thickness behind it.
pub fn next_room(editor: &Editor, hit: &WallHit) -> Result<Edit, EditError> {
    let room = match editor.map().brush(hit.face.brush).filter(|brush| brush.kind == BrushKind::Air) {
        Some(brush) => copy_behind(brush, hit)?,
        None => measure_behind(editor, hit)?,
    };
    add_brushes(editor, "Room", vec![room], None)
}

fn copy_behind(air: &Brush, hit: &WallHit) -> Result<Brush, EditError> {
    let across = air.shape()?.corners().into_iter().map(|corner| hit.plane.distance_to(corner)).fold(0.0, f64::max);
    let mut room = air.transformed(&DAffine3::from_translation(hit.normal() * -(across + WALL)), hit.point, true)?;
    room.faces.iter_mut().for_each(|face| face.properties = Properties::default());
    Ok(Brush { kind: BrushKind::Air, faces: room.faces, ..Brush::default() })
}

/// A solid's wall says nothing of the room's shape, so the room is measured from wall to wall.
fn measure_behind(editor: &Editor, hit: &WallHit) -> Result<Brush, EditError> {
    let (frame, origin) = (Frame::on(hit.plane), hit.in_front());
    let reach = |way: DVec3| {
        let met = editor.wall_along(Ray { origin, direction: frame.axes * way });
        met.map_or(frame.local(origin) + 128.0 * way, |met| frame.local(met.point))
    };
    let mut bounds = Bounds::around([DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::NEG_Y, DVec3::Z].map(reach));
    (bounds.min.z, bounds.max.z) = (-WALL - bounds.max.z, -WALL);
    let looks = Looks::around(editor, hit);
    Block { frame, bounds, kind: BrushKind::Air, looks, is_pushed: false, is_open: false }.cuboid()
}
