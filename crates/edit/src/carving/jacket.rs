//! Adding brushes. Air that would break into an imported level's void, or that digs into terrain, gets a solid
//! jacket, so that it has walls.

use glam::DVec3;
use hammerite_core::{Brush, BrushId, BrushKind, Convex, Edit, EditError, Face, Place, Plane, keys};

use super::WALL;
use crate::Editor;

const JACKET: &str = "solid/jacket";
/// The void is looked for at this many points along each side of a brush.
const SAMPLES: u32 = 5;

/// Whether `brush` is the jacket of the air that it is grouped with.
pub fn is_jacket(brush: &Brush) -> bool {
    brush.properties.flag(JACKET) == Some(true)
}

/// The edit that adds `brushes`, with whatever jackets they need, open on the plane `entrance`.
/// More than one brush in all makes a group called `name`.
pub fn add_brushes(
    editor: &Editor,
    name: &str,
    mut brushes: Vec<Brush>,
    entrance: Option<Plane>,
) -> Result<Edit, EditError> {
    let mut members = Vec::new();
    for brush in brushes.iter_mut().filter(|brush| brush.kind == BrushKind::Air) {
        let shape = brush.shape()?;
        let dug = crate::terrain::caves::dug_air(editor, &shape);
        if dug.is_some() {
            brush.properties.set(keys::TERRAIN_CUT, true);
        }
        if let Some(hull) = dug.or_else(|| broken_hull(editor, &shape)) {
            members.push((jacket(editor, brush, &shape, entrance)?, Place::After(hull)));
        }
        if let Some(entrance) = entrance.filter(|_| dug.is_some()) {
            crate::terrain::caves::clear_approach(editor, brush, entrance)?;
        }
    }
    members.extend(brushes.into_iter().map(|brush| (brush, Place::Last)));
    Ok(match <[_; 1]>::try_from(members) {
        Ok([(brush, place)]) => Edit::AddBrush { brush, place },
        Err(members) => Edit::AddGroup { name: name.into(), members },
    })
}

/// The hull whose void `shape` reaches.
fn broken_hull(editor: &Editor, shape: &Convex) -> Option<BrushId> {
    let bounds = shape.bounds().grown(0.5);
    let hull = editor.world().brushes_touching(bounds).into_iter().find(|id| editor.is_hull(*id))?;
    let steps = || (0..SAMPLES).map(|step| f64::from(step) / f64::from(SAMPLES - 1));
    let shares = steps().flat_map(|x| steps().flat_map(move |y| steps().map(move |z| DVec3::new(x, y, z))));
    let mut points = shares.map(|share| bounds.min + share * bounds.size());
    let is_near = |point: DVec3| shape.planes().iter().all(|plane| plane.distance_to(point) < 1.0);
    points.any(|point| is_near(point) && editor.is_in_void(point)).then_some(hull)
}

/// It is also open wherever the air leads into a room.
fn jacket(editor: &Editor, air: &Brush, shape: &Convex, entrance: Option<Plane>) -> Result<Brush, EditError> {
    let outer = |face: &Face| {
        let beyond = shape.face_on(&face.plane).map(|polygon| polygon.centre() + 0.25 * face.plane.normal());
        let is_open = Some(face.plane) == entrance
            || face.properties.flag(keys::PORTAL_OPEN) == Some(true)
            || beyond.is_some_and(|point| editor.is_in_room(point) && !editor.world().is_under_ground(point));
        Ok(Face::new(if is_open { face.plane } else { face.plane.pushed(WALL)? }, face.look.clone()))
    };
    let faces = air.faces.iter().map(outer).collect::<Result<_, EditError>>()?;
    let properties = hammerite_core::Properties::default().with(JACKET, true);
    Ok(Brush { kind: BrushKind::Solid, faces, properties, ..Brush::default() })
}
