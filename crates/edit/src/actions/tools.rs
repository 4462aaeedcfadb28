//! The tools, in the order of the tool strip.

use super::Action;
use crate::Editor;
use crate::tools::*;

pub(super) const TOOLS: &[Action] = &[
    Action::new("tool.build", "Tools", "Select and draw", Editor::put_tool_down)
        .help(
            "Click to select. Drag on the grid or a wall to draw, and drag the selection or its handles to change it.",
        )
        .checked(|editor| editor.tool::<Build>().is_some()),
    Action::tool::<BoxSelect>("tool.box_select", "Box select").keys(&["B"]).help("Select with a rectangle."),
    Action::tool::<MoveTool>("tool.move", "Move").keys(&["M"]).help("Move the selection along one axis."),
    Action::tool::<RotateTool>("tool.rotate", "Rotate").keys(&["R"]).help("Turn the selection about a pivot."),
    Action::tool::<ScaleTool>("tool.scale", "Scale").keys(&["T"]).help("Stretch the selection."),
    Action::tool::<ShearTool>("tool.shear", "Shear").keys(&["G"]).help("Lean the selection."),
    Action::tool::<DoorwayTool>("tool.doorway", "Doorway")
        .keys(&["O"])
        .help("Cut a door or a window through a wall, to the air behind it."),
    Action::tool::<LightTool>("tool.light", "Place lights")
        .help("Place a light with each click. L places one at once."),
    Action::tool::<Measure>("tool.measure", "Measure").keys(&["Shift+M"]).help("Measure between two points."),
];
