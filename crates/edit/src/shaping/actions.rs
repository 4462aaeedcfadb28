//! The shaping tools, and the cuts of the Brush menu.

use hammerite_core::{BrushId, BrushKind, Edit, EditError};

use super::handles::Part;
use super::{ClipTool, CutOptions, EdgeTool, FaceTool, PolygonTool, ShapeTool, VertexTool, rooms};
use crate::{Action, Editor, Object, Request, has_brushes};

pub(crate) const TOOLS: &[Action] = &[
    Action::tool::<ShapeTool>("tool.shape", "Shapes")
        .keys(&["P"])
        .help("Draw a wedge, a cylinder, a cone, a sphere, an arch, stairs or spiral stairs."),
    Action::tool::<PolygonTool>("tool.polygon", "Polygon")
        .keys(&["Shift+P"])
        .help("Click the corners of any outline, and give it a depth."),
    Action::tool::<ClipTool>("tool.clip", "Clip")
        .keys(&["C"])
        .help("Cut the selection with a plane through two or three points."),
    Action::tool::<VertexTool>("tool.vertex", "Vertices")
        .keys(&["V"])
        .help("Move, merge, add and remove the selection's corners."),
    Action::tool::<EdgeTool>("tool.edge", "Edges").keys(&["E"]).help("Move and bevel the selection's edges."),
    Action::tool::<FaceTool>("tool.face", "Faces").keys(&["F"]).help("Move and extrude the selection's faces."),
];

pub(crate) const ROOMS: &[Action] = &[
    Action::new("brush.divide", "Brush", "Divide here", |editor| {
        editor.cut("Divide", rooms::division(editor, &editor.aim()))
    })
    .keys(&["Shift+J"])
    .help("Split the room under the mouse in two, with a doorway between.")
    .in_context_menu(),
    Action::new("brush.join", "Brush", "Join", |editor| editor.cut("Join", rooms::joining(editor)))
        .keys(&["J"])
        .help("Make one room of the selected ones, or of the two at the doorway under the mouse.")
        .in_context_menu(),
];

pub(crate) const CUTS: &[Action] = &[
    Action::new("brush.merge", "Brush/Reshape", "Convex merge", |it| it.cut("Merge", Ok(Edit::Merge { brushes: it.selected_brushes() })))
        .keys(&["Ctrl+J"])
        .help("Replace the selected brushes with the smallest one that holds them all.")
        .when(has_several),
    Action::new("brush.intersect", "Brush/Reshape", "Intersect", |it| it.cut("Intersect", Ok(Edit::Intersect { brushes: it.selected_brushes() })))
        .help("Replace the selected brushes with what they have in common.")
        .when(has_several),
    Action::new("brush.subtract", "Brush/Reshape", "Subtract from detail", subtract)
        .keys(&["Ctrl+K"])
        .help("Cut the selected brushes out of the detail that they touch. Air does the same to solids, and stays editable.")
        .when(has_brushes),
    Action::new("brush.hollow", "Brush/Reshape", "Hollow…", |editor| editor.request(Request::Show("Hollow")))
        .keys(&["Ctrl+Shift+K"])
        .help("Leave only walls of the selected brushes.")
        .when(has_brushes),
    Action::new("brush.bevel", "Brush/Reshape", "Bevel", bevel)
        .keys(&["Ctrl+B"])
        .help("Cut off the edges that are chosen in the edge tool.")
        .when(|editor| editor.part_in_hand() == Some(Part::Edge) && !editor.chosen().is_empty()),
    Action::new("brush.snap_corners", "Brush/Reshape", "Snap corners to grid", |editor| {
        editor.apply("Snap corners", &Edit::SnapVertices { brushes: editor.selected_brushes(), grid: editor.grid.size });
    })
    .help("Move every corner of the selected brushes to the nearest crossing of the grid.")
    .when(has_brushes),
];

fn has_several(editor: &Editor) -> bool {
    editor.selection().brushes().nth(1).is_some()
}

/// The cutters stay selected, to be moved on or deleted.
fn subtract(editor: &mut Editor) {
    editor.preview(subtraction(editor));
    let cutters = editor.selection().clone();
    editor.commit("Subtract");
    editor.select(cutters);
}

fn subtraction(editor: &Editor) -> Result<Edit, EditError> {
    let is_detail = |id: &BrushId| editor.is_of_kind(*id, BrushKind::Detail);
    let touched = editor.near_selection(false).into_iter().filter(|object| editor.visibility.can_select(*object));
    let brushes: Vec<BrushId> = touched.filter_map(Object::brush).filter(is_detail).collect();
    if brushes.is_empty() {
        return Err(EditError::refused("the selection touches no detail. To cut a solid or the rock, make it air"));
    }
    Ok(Edit::Subtract { brushes, cutters: editor.selected_brushes() })
}

fn bevel(editor: &mut Editor) {
    let CutOptions { bevel_width: width, bevel_segments: segments, .. } = *editor.state_mut();
    let (parts, brushes) = editor.chosen_parts(Part::Edge);
    let edges = parts.iter().map(|ends| [ends[0], ends[1]]).collect();
    editor.apply("Bevel", &Edit::Bevel { brushes, edges, width, segments });
}

impl Editor {
    /// The edit that hollows the selection, as [`CutOptions`] says.
    pub fn hollowing(&self) -> Edit {
        let thickness = self.state::<CutOptions>().copied().unwrap_or_default().wall;
        Edit::Hollow { brushes: self.selected_brushes(), thickness }
    }
}
