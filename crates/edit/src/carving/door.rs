//! Hangs a door in a doorway.

use glam::DVec3;
use hammerite_core::{Brush, BrushKind, Convex, Doorway, EditError, Entity, FaceId, Look, Map, Plane, Polygon, Value};

use crate::Editor;

/// How far behind the doorway the door's two sides are: the middle of a wall of the usual thickness.
const DEPTHS: [f64; 2] = [4.0, 12.0];
const TEXTURE: &str = "planks_dark";

/// The doorways that the selected faces are part of, each with the way into that face's brush.
fn selected_doorways(editor: &Editor) -> Vec<(Doorway, DVec3)> {
    let world = editor.world();
    let doorways_of = |id: &FaceId| {
        let polygon = world.shape(id.brush)?.face_on(&world.map().face(*id)?.plane)?;
        let (doorways, id, inward) = (world.doorways_touching(polygon.bounds()), *id, -polygon.plane().normal());
        Some(doorways.into_iter().filter(move |it| it.faces.contains(&id)).map(move |it| (it, inward)))
    };
    editor.selection().faces.iter().filter_map(doorways_of).flatten().collect()
}

/// A doorway is in pieces. The sides of the door are those of their sides that no other piece is beyond.
fn leaf(doorway: &Doorway, inward: DVec3) -> Result<Brush, EditError> {
    let pieces: Vec<Vec<DVec3>> = doorway.polygons.iter().map(Polygon::corners).collect();
    let edges = pieces.iter().flat_map(|corners| corners.iter().zip(corners.iter().cycle().skip(1)));
    let sides = edges.filter_map(|(&from, &to)| Plane::facing((to - from).cross(doorway.plane.normal()), from).ok());
    let is_outer = |side: &Plane| pieces.iter().flatten().all(|&corner| side.distance_to(corner) < 0.01);
    let [near, far] = DEPTHS.map(|depth| doorway.plane.project(doorway.bounds.centre()) + inward * depth);
    let planes = sides.filter(is_outer).chain([Plane::facing(-inward, near)?, Plane::facing(inward, far)?]);
    let shape = Convex::new(planes)?;
    Ok(Brush::new(BrushKind::Detail, shape.planes().iter().copied(), &Look::textured(TEXTURE)))
}

fn with_doors(editor: &Editor) -> Result<Map, EditError> {
    let (mut map, doorways) = (editor.map().clone(), selected_doorways(editor));
    if doorways.is_empty() {
        return Err(EditError::refused("click a doorway's outline first"));
    }
    for (doorway, inward) in doorways {
        let id = map.new_id();
        // A hatch slides aside, and any other door rises.
        let aside = (inward.y.abs() > 0.7).then_some(("angle", Value::from(0.0)));
        let properties = aside.into_iter().collect();
        map.entities.set(Entity { id, class: "func_door".into(), properties, ..Entity::default() });
        map.push_brush(Brush { entity: Some(id), ..leaf(&doorway, inward)? });
    }
    Ok(map)
}

/// Fills each selected doorway with a door that opens for the player.
pub(crate) fn add_door(editor: &mut Editor) {
    match with_doors(editor) {
        Ok(map) => _ = editor.replace_map("Add door", map),
        Err(why) => editor.refuse(crate::sentence(&why)),
    }
}
