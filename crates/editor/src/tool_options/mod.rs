//! The settings of the tool in hand, shown over the top of the viewport.

use egui::Ui;
use hammerite_edit::Editor;

mod doorway;
mod shaping;

/// Draws a row of controls.
pub type Options = fn(&mut Ui, &mut Editor);

/// Each tool's options, by the id of the action that takes the tool up.
pub const TOOL_OPTIONS: &[(&str, Options)] = &[
    ("tool.doorway", doorway::ui),
    ("tool.decal", crate::lighting::decal::options),
    ("tool.entity", crate::entities::options),
    ("tool.shape", shaping::shape),
    ("tool.clip", shaping::clip),
    ("tool.edge", shaping::edge),
    ("tool.terrain", crate::terrain::options),
];
