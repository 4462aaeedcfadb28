//! What runs in every frame, whatever tool is in hand.

use crate::{Editor, Overlay, View, doorway_outlines, entities, figure, outline};

/// Everything that keeps itself up to date, or draws over the level.
pub(crate) const FEATURES: &[Feature] = &[
    Feature { tick: crate::grouping::update, ..Feature::NONE },
    Feature { tick: doorway_outlines::update, overlay: doorway_outlines::draw },
    Feature { tick: crate::files::recovery::update, ..Feature::NONE },
    Feature { tick: crate::files::leak::update, overlay: crate::files::leak::draw },
    Feature { tick: crate::stages::update, overlay: crate::stages::draw },
    Feature { overlay: figure::draw, ..Feature::NONE },
    Feature { tick: entities::update, overlay: entities::draw },
    Feature { tick: outline::update, overlay: outline::draw },
    Feature { tick: crate::shaping::update, ..Feature::NONE },
    Feature { tick: crate::texturing::update, ..Feature::NONE },
    Feature { tick: crate::audio_view::update, overlay: crate::audio_view::draw },
    Feature { tick: crate::problems::live::update, ..Feature::NONE },
    Feature { tick: crate::lighting::update, overlay: crate::lighting::probes::draw },
];

/// A part of the editor that works in every frame. It keeps its data in [`Editor::state_mut`].
/// Neither function may walk the level.
pub(crate) struct Feature {
    /// Runs after the frame's input, and before anything is drawn.
    pub tick: fn(&mut Editor),
    /// Draws over one of the views.
    pub overlay: fn(&Editor, &View, &mut Overlay),
}

impl Feature {
    pub const NONE: Self = Self { tick: |_| {}, overlay: |_, _, _| {} };
}

impl Editor {
    /// What is drawn over `view` in this frame, besides [`Editor::outline`].
    pub fn overlay(&self, view: &View) -> Overlay {
        let mut overlay = Overlay::default();
        if self.game().is_none() {
            FEATURES.iter().for_each(|feature| (feature.overlay)(self, view, &mut overlay));
            self.draw_tools(view, &mut overlay);
        }
        overlay
    }
}
