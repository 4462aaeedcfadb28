//! Tools: small state machines from the mouse to previews and edits.
//!
//! To add one, implement [`Tool`] in a file of this folder, and list `Action::tool::<It>(..)` in `actions/tools.rs`.
//! Whatever it does not handle goes to [`Build`], so clicks select in every tool.

mod box_select;
mod build;
mod doorway;
mod drawing;
mod gizmo;
mod hand;
mod light;
mod measure;
mod moving;
mod placing;
mod resizing;
mod rotate;
mod scale;

use std::any::Any;

pub use box_select::BoxSelect;
pub use build::Build;
pub use doorway::DoorwayTool;
pub use drawing::{Drawing, Maker};
pub use gizmo::MoveTool;
pub(crate) use hand::Hand;
pub use light::{LightTool, light_at};
pub use measure::Measure;
pub use moving::{AxisDrag, FreeDrag};
pub(crate) use placing::Placing;
pub(crate) use resizing::Resizing;
pub use rotate::RotateTool;
pub use scale::{ScaleTool, ShearTool};

use crate::{Editor, Input, Overlay, View};

/// A way of using the mouse. It shows its work with [`Editor::preview`], and ends it with [`Editor::commit`].
pub trait Tool: Any {
    /// Answers one input, and says whether it was the tool's business. A busy tool gets all input either way.
    fn input(&mut self, editor: &mut Editor, input: Input) -> bool;

    /// Draws its handles and guides over one of the views.
    fn overlay(&self, _editor: &Editor, _view: &View, _overlay: &mut Overlay) {}

    /// What the mouse does now, for the status bar: `Drag: turn | Shift: by single degrees`.
    fn hint(&self, editor: &Editor) -> String;

    /// Whether it is in the middle of a gesture. Digits are then typed numbers, and Escape sends [`Input::Cancel`].
    fn is_busy(&self) -> bool {
        false
    }
}
