//! Hangs a door in a doorway.

use glam::DVec3;
use hammerite_core::{Brush, BrushKind, Doorway, EditError, Entity, FaceId, Look, Map, Plane, Polygon, Value};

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

fn leaf(opening: &Polygon, inward: DVec3) -> Result<Brush, EditError> {
    let (corners, normal) = (opening.corners(), opening.plane().normal());
    let [near, far] = DEPTHS.map(|depth| corners[0] + inward * depth);
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let sides = edges.map(|(&from, &to)| ((to - from).cross(normal), from)).chain([(-inward, near), (inward, far)]);
    let planes: Vec<Plane> = sides.map(|(outward, point)| Plane::facing(outward, point)).collect::<Result<_, _>>()?;
    Ok(Brush::new(BrushKind::Detail, planes, &Look::textured(TEXTURE)))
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
        for opening in &doorway.polygons {
            map.push_brush(Brush { entity: Some(id), ..leaf(opening, inward)? });
        }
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
