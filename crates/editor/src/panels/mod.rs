//! The panels that dock round the viewport.

mod history;
mod layers;
mod problems;
mod program;
mod rooms;

use egui::Ui;
use hammerite_edit::Editor;

use crate::inspector::Inspector;
use crate::texturing;

/// Every panel. Those that share a home are tabs in this order, the first in front.
pub const PANELS: &[PanelEntry] = &[
    PanelEntry::new::<program::Program>("Program", Home::Lists),
    PanelEntry::new::<rooms::Rooms>("Rooms", Home::Lists),
    PanelEntry::new::<layers::Layers>("Layers", Home::Lists),
    PanelEntry::new::<Inspector>("Inspector", Home::Details),
    PanelEntry::new::<texturing::UvPanel>("UV editor", Home::Details),
    PanelEntry::new::<texturing::MaterialPanel>("Material", Home::Details),
    PanelEntry { open_at_first: false, ..PanelEntry::new::<crate::terrain::TerrainPanel>("Terrain", Home::Details) },
    PanelEntry::new::<texturing::Browser>("Textures", Home::Bottom),
    PanelEntry::new::<crate::entities::Browser>("Entities", Home::Bottom),
    PanelEntry::new::<problems::Problems>("Problems", Home::Bottom),
    PanelEntry::new::<history::History>("History", Home::Bottom),
];

/// A panel's own state, such as its search text. What is being edited lives in the [`Editor`].
pub trait Panel {
    /// Draws it. This runs in every frame while the panel is in front, so it must not walk the level.
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor);
}

/// Where a panel first docks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Home {
    /// At the top right.
    Lists,
    /// At the bottom right.
    Details,
    /// Under the viewport.
    Bottom,
}

/// A panel's title and place, and the way to make it.
pub struct PanelEntry {
    /// What its tab says. `Request::Show(title)` brings it to the front.
    pub title: &'static str,
    /// Where it first docks.
    pub home: Home,
    /// Whether the first layout has it. Every panel is in View › Panels.
    pub open_at_first: bool,
    /// Makes it.
    pub make: fn() -> Box<dyn Panel>,
}

impl PanelEntry {
    const fn new<P: Panel + Default + 'static>(title: &'static str, home: Home) -> Self {
        Self { title, home, open_at_first: true, make: || Box::new(P::default()) }
    }
}
