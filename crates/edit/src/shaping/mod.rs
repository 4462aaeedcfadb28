//! The tools that make and change the shapes of brushes.

pub(crate) mod actions;
mod clip;
mod corners;
mod handles;
mod polygon;
mod primitive;
mod rooms;

pub use clip::{ClipOptions, ClipTool};
pub use corners::{CornerTool, EdgeTool, FaceTool, VertexTool};
pub(crate) use handles::{delete_chosen, nudge_chosen, update};
pub use polygon::PolygonTool;
pub use primitive::{ShapeOptions, ShapeTool};

use glam::{DAffine3, DVec3};
use hammerite_core::{
    Brush, BrushId, BrushKind, Convex, Edit, EditError, FaceId, Place, Plane, ShapeError, open_seams,
};

use crate::carving::{Block, Frame, WALL, add_brushes, is_jacket};
use crate::{Editor, Object};

/// The faces of a round shape are lit as one curve where they meet at up to this many degrees.
const SMOOTHING: f64 = 40.0;

/// The sizes that bevels and hollowing use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CutOptions {
    /// How far back a bevel reaches.
    pub bevel_width: f64,
    /// How many facets round it off.
    pub bevel_segments: u32,
    /// How thick the walls of a hollowed brush are.
    pub wall: f64,
}

impl Default for CutOptions {
    fn default() -> Self {
        Self { bevel_width: WALL, bevel_segments: 1, wall: WALL }
    }
}

fn to_world(frame: &Frame) -> DAffine3 {
    DAffine3::from_mat3_translation(frame.axes, frame.world(DVec3::ZERO))
}

/// The edit that adds a brush for each of `pieces`, dressed as `block` says. They are one group, and one room.
fn add_pieces(
    editor: &Editor,
    block: &Block,
    name: &str,
    pieces: Vec<Vec<Plane>>,
    is_round: bool,
) -> Result<Edit, EditError> {
    let (wall, on_wall) = (block.frame.plane, block.frame.world(block.bounds.centre().with_z(0.0)));
    // On a slanted wall the pieces are rounded, but the side that stands on the wall must be the wall.
    let welded = |plane: Plane| {
        let is_it =
            |side: &Plane| side.normal().abs_diff_eq(plane.normal(), 1e-5) && plane.distance_to(on_wall).abs() < 1e-2;
        [wall, wall.flipped()].into_iter().find(is_it).unwrap_or(plane)
    };
    let mut brushes: Vec<Brush> = Vec::new();
    for planes in pieces {
        let planes = Convex::needed(planes.into_iter().map(welded).chain(block.entrance()).collect())?;
        brushes.extend((!planes.is_empty()).then(|| block.brush_on(planes)));
    }
    if brushes.is_empty() {
        return Err(ShapeError::NoVolume.into());
    }
    open_seams(&mut brushes);
    brushes.iter_mut().filter(|_| is_round).for_each(|it| it.properties.set(hammerite_bake::keys::SMOOTH, SMOOTHING));
    add_brushes(editor, name, brushes, block.entrance())
}

/// The edit that extrudes `faces`. Air that breaks out of an imported level gets a jacket.
pub(crate) fn extrusion(editor: &Editor, faces: &[FaceId], by: DVec3) -> Result<Edit, EditError> {
    let map = editor.map();
    let faces: Vec<FaceId> =
        faces.iter().copied().filter(|it| map.brush(it.brush).is_some_and(|it| !is_jacket(it))).collect();
    let entrance = faces.first().and_then(|face| map.face(*face)).map(|face| face.plane.flipped());
    let is_outward = entrance.is_some_and(|plane| plane.normal().dot(by) < 0.0);
    let mut edits = vec![Edit::Extrude { faces, by }];
    let trial = map.apply(&edits[0])?;
    let grown = Object::added(&trial, map).into_iter().filter_map(|object| trial.brush(object.brush()?));
    for air in grown.filter(|brush| is_outward && brush.kind == BrushKind::Air) {
        if let Edit::AddGroup { members, .. } = add_brushes(editor, "", vec![Brush::clone(air)], entrance)? {
            let jacket =
                |(brush, place): (Brush, Place)| Edit::AddBrush { brush: Brush { group: air.group, ..brush }, place };
            edits.extend(members.into_iter().filter(|(brush, _)| is_jacket(brush)).map(jacket));
        }
    }
    Ok(Edit::All(edits))
}

impl Editor {
    fn selected_brushes(&self) -> Vec<BrushId> {
        self.selection().brushes().filter(|id| self.shape(*id).is_some()).collect()
    }

    /// Commits the preview, and selects what is left of the selection together with what was added.
    pub fn commit_keeping_selection(&mut self, label: &str) {
        let kept = self.selection().objects.clone();
        if self.commit(label) {
            let all =
                kept.into_iter().filter(|object| object.is_in(self.map())).chain(self.selection().objects.clone());
            self.select_objects(all.collect::<Vec<_>>());
            self.document.note_selection();
        }
    }

    /// The same for an edit that has not been previewed.
    fn cut(&mut self, label: &str, edit: Result<Edit, EditError>) {
        self.revert();
        self.preview(edit);
        self.commit_keeping_selection(label);
    }
}
