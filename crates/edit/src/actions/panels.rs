//! View › Panels.

use super::Action;
use crate::Request;

macro_rules! panel {
    ($id:literal, $title:literal, $help:literal) => {
        Action::new($id, "View/Panels", $title, |editor| editor.request(Request::Show($title))).help($help)
    };
}

pub(super) const PANELS: &[Action] = &[
    panel!("panel.program", "Program", "List the brushes in the order in which they carve."),
    panel!("panel.rooms", "Rooms", "List the rooms and doorways, or show them as a plan."),
    panel!("panel.layers", "Layers", "List the layers and the groups in them."),
    panel!("panel.inspector", "Inspector", "Show the selection's place, size and properties."),
    panel!("panel.uv", "UV editor", "Show the selected face over its texture."),
    panel!("panel.material", "Material", "Give a texture relief and gloss."),
    panel!("panel.terrain", "Terrain", "Show the settings of the ground and of its brush."),
    panel!("panel.textures", "Textures", "Browse the textures."),
    panel!("panel.entities", "Entities", "Browse the classes of entity."),
    panel!("panel.problems", "Problems", "List what is wrong with the level."),
    panel!("panel.history", "History", "List the undo steps."),
    Action::new("panel.reset", "View/Panels", "Reset layout", |editor| editor.request(Request::ResetLayout))
        .help("Put the panels back where they first were."),
];
