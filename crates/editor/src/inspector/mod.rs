//! The inspector: the sections that apply to what is selected.

mod objects;
mod properties;
pub mod settings;

use egui::{ScrollArea, Ui};
use hammerite_edit::{Editor, has_objects};

use crate::entities::section as entity;
use crate::lighting::{decal, light};
use crate::panels::Panel;
use crate::texturing::face_section;
use crate::widgets;

/// The sections that have controls of their own, from top to bottom. Those of the schemas follow.
const SECTIONS: &[Section] = &[
    Section { title: "Selection", applies: has_objects, ui: objects::selection },
    Section { title: "Light", applies: light::applies, ui: light::ui },
    Section { title: "Entity", applies: entity::applies, ui: entity::ui },
    Section { title: "Decal", applies: decal::applies, ui: decal::ui },
    Section { title: "Face", applies: face_section::applies, ui: face_section::ui },
    Section { title: "Map", applies: |editor| editor.selection().is_empty(), ui: objects::map },
];

/// A selection's values are read from no more than this many of its members in a frame. Edits reach them all.
pub const MOST_INSPECTED: usize = 256;

/// A titled part of the inspector. Its controls change the map with `editor.adjust`, so that a drag is one undo step.
struct Section {
    title: &'static str,
    /// Whether it is shown for the present selection.
    applies: fn(&Editor) -> bool,
    ui: fn(&mut Ui, &mut Editor),
}

#[derive(Default)]
pub struct Inspector;

impl Panel for Inspector {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for section in SECTIONS {
                if (section.applies)(editor) {
                    widgets::section(ui, section.title, |ui| (section.ui)(ui, editor));
                }
            }
            properties::ui(ui, editor);
        });
    }
}

/// The value that all of `values` have, or `None` if they differ or there are none.
pub fn common<T: PartialEq>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut values = values.into_iter().take(MOST_INSPECTED);
    let first = values.next()?;
    values.all(|other| other == first).then_some(first)
}
