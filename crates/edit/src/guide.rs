//! A first level in five steps. Each is ticked off when the level shows that it has been done.

use hammerite_core::{BrushKind, Map};

use crate::carving::Looks;
use crate::{Editor, Question};

const WELCOME: &str = "This is a copy of the sample level.";
/// The guide looks at no more brushes or entities than this.
const MOST: usize = 256;

/// One thing to do.
pub struct GuideStep {
    /// A few words.
    pub title: &'static str,
    /// How it is done.
    pub text: &'static str,
    is_done: fn(&Editor) -> bool,
}

/// The steps, in order.
pub const GUIDE: [GuideStep; 5] = [
    GuideStep {
        title: "Carve a room",
        text: "Drag on the grid. Right-drag looks round, W A S D fly, and the wheel moves closer.",
        is_done: |editor| editor.world().room_count() > 0,
    },
    GuideStep {
        title: "Push a second room into a wall",
        text: "Drag a rectangle on a wall and let go. Move the mouse along the blue line, into the wall, and click.",
        is_done: |editor| editor.world().doorway_count() > 0,
    },
    GuideStep {
        title: "Pull a pillar out of the floor",
        text: "Drag a rectangle on the floor and let go. Move the mouse up to the ceiling, and click.",
        is_done: |editor| editor.map().brushes().take(MOST).any(|brush| brush.kind != BrushKind::Air),
    },
    GuideStep {
        title: "Choose a texture",
        text: "Drag one from the Textures panel onto a wall. Or Shift+click some walls, and then click a texture.",
        is_done: has_chosen_texture,
    },
    GuideStep {
        title: "Light it",
        text: "Point at a floor and press L. Drag the lamp to move it.",
        is_done: |editor| editor.map().entities.iter().take(MOST).any(|entity| hammerite_bake::is_light(entity)),
    },
];

/// What comes after the last step.
pub const GUIDE_ENDING: &str = "That is a level. Ctrl+S saves it, F9 bakes its light, and F5 walks through it.";

#[derive(Default)]
struct Guide {
    is_open: bool,
}

fn has_chosen_texture(editor: &Editor) -> bool {
    let Looks { floor, wall, ceiling } = Looks::default();
    let mut faces = editor.map().brushes().take(MOST).flat_map(|brush| &brush.faces);
    faces.any(|face| [&floor, &wall, &ceiling].iter().all(|look| look.texture != face.look.texture))
}

impl Editor {
    /// Opens the guide, on an empty map.
    pub fn begin_guide(&mut self) {
        let open = |editor: &mut Editor| editor.state_mut::<Guide>().is_open = true;
        if self.map().brush_table().is_empty() {
            return open(self);
        }
        self.after_asking(move |editor| {
            editor.begin_untitled(Map::default());
            open(editor);
        });
    }

    /// Closes it.
    pub fn close_guide(&mut self) {
        self.state_mut::<Guide>().is_open = false;
    }

    /// While the guide is open, which of its steps have been done.
    pub fn guide_progress(&self) -> Option<[bool; 5]> {
        self.state::<Guide>().filter(|guide| guide.is_open).map(|_| GUIDE.map(|step| (step.is_done)(self)))
    }

    /// The one line that tells a newcomer how to begin, while the map is empty.
    pub fn invitation(&self) -> Option<&'static str> {
        let is_empty = self.document.shown_map().brush_table().is_empty();
        is_empty.then_some("The world is solid rock. Drag on the grid to carve your first room.")
    }

    /// Greets someone who has never saved or opened a map.
    pub(crate) fn greet_newcomer(&mut self) {
        if self.preferences.recent.is_empty() {
            let banner = Question::new(WELCOME, "Right-drag looks round, W A S D fly, and F5 plays.");
            self.offer(banner.answer("Build your first level", Editor::begin_guide));
        }
    }
}
