//! Windows in front of everything else: questions, file dialogs, the palette, and those in [`DIALOGS`].
//!
//! To add one, implement [`Dialog`] in a file of this folder and list it. An action opens it with
//! `editor.request(Request::Show(title))`.

mod array;
mod backups;
mod files;
mod hollow;
mod import_summary;
mod keys;
mod mouse;
mod palette;
mod preferences;

use egui::{Align2, Context, Id, Modal, Rect, ScrollArea, Ui};
use hammerite_edit::Editor;

use crate::{theme, widgets};

/// Every dialog that an action can open.
pub const DIALOGS: &[DialogEntry] = &[
    DialogEntry::new::<palette::Palette>("Command palette"),
    DialogEntry::new::<preferences::PreferencesDialog>("Preferences"),
    DialogEntry::new::<keys::Keys>("Keys"),
    DialogEntry::new::<mouse::Mouse>("Mouse and camera"),
    DialogEntry::new::<crate::terrain::AddTerrain>("Add terrain"),
    DialogEntry::new::<crate::dungeon::GenerateDungeon>("Generate a dungeon"),
    DialogEntry::new::<array::Array>("Array"),
    DialogEntry::new::<backups::Backups>("Backups"),
    DialogEntry::new::<import_summary::ImportSummary>("Import summary"),
    DialogEntry::new::<hollow::Hollow>("Hollow"),
];

/// The contents of a dialog. It is made afresh each time that it opens.
pub trait Dialog {
    /// Draws it under its heading, down to a `widgets::accept_row` or `done_row`. `ui.close()` closes it, as does Escape.
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor);

    /// Its width in points.
    fn width(&self) -> f32 {
        440.0
    }

    /// Whether it previews an edit. It then stands aside and dims nothing, and closing it drops the preview.
    fn previews(&self) -> bool {
        false
    }
}

/// A dialog's title, and the way to make it.
pub struct DialogEntry {
    /// Its heading, by which it is asked for.
    pub title: &'static str,
    make: fn() -> Box<dyn Dialog>,
}

impl DialogEntry {
    const fn new<D: Dialog + Default + 'static>(title: &'static str) -> Self {
        Self { title, make: || Box::new(D::default()) }
    }
}

/// The dialogs that are open, the frontmost last.
#[derive(Default)]
pub struct Dialogs {
    open: Vec<(String, Box<dyn Dialog>)>,
    /// Where the frontmost one is, if it previews an edit.
    aside: Option<Rect>,
}

impl Dialogs {
    /// Whether a dialog has the keyboard and the mouse.
    pub fn is_open(&self, editor: &Editor) -> bool {
        !self.open.is_empty() || editor.prompts.question.is_some() || editor.prompts.file.is_some()
    }

    /// The place of a dialog that previews an edit, and so leaves the camera free.
    pub fn standing_aside(&self) -> Option<Rect> {
        self.aside
    }

    /// Opens the dialog with this title, if there is one.
    pub fn show(&mut self, title: &str) {
        self.open.retain(|(open, _)| open != title);
        self.open.extend(DIALOGS.iter().filter(|it| it.title == title).map(|it| (title.to_string(), (it.make)())));
    }

    /// Draws them.
    pub fn ui(&mut self, context: &Context, editor: &mut Editor) {
        if let Some(choice) = editor.prompts.file.take() {
            self.open.push((choice.title.clone(), Box::new(files::FileDialog::new(choice))));
        }
        self.aside = None;
        self.open.retain_mut(|(title, dialog)| {
            let place = modal(context, title, dialog.width(), dialog.previews(), |ui| dialog.ui(ui, editor));
            if place.is_none() && dialog.previews() {
                editor.revert();
            }
            self.aside = place.filter(|_| dialog.previews());
            place.is_some()
        });
        question(context, editor);
    }
}

/// Gives its place, unless it has closed.
fn modal(
    context: &Context,
    title: &str,
    width: f32,
    stands_aside: bool,
    contents: impl FnOnce(&mut Ui),
) -> Option<Rect> {
    let id = Id::unique(("dialog", title));
    let screen = context.content_rect().size();
    let top = (0.25 * (screen.y - 440.0)).clamp(12.0, 140.0);
    let (corner, offset, dimming) =
        if stands_aside { (Align2::RIGHT_TOP, -16.0, 0) } else { (Align2::CENTER_TOP, 0.0, 110) };
    let modal = Modal::new(id).area(Modal::default_area(id).anchor(corner, [offset, top])).frame(theme::dialog());
    let shown = modal.backdrop_color(egui::Color32::from_black_alpha(dimming)).show(context, |ui| {
        ui.set_width(width.min(screen.x - 64.0));
        ui.label(egui::RichText::new(title).heading().color(theme::STRONG));
        ui.add_space(6.0);
        let most = screen.y - top - 76.0;
        ScrollArea::vertical().max_height(most).min_scrolled_height(most).show(ui, contents);
    });
    (!shown.should_close()).then_some(shown.response.rect)
}

/// Says why a dialog's preview cannot be made.
fn refusal(ui: &mut Ui, editor: &Editor) {
    if let Some(why) = &editor.prompts.refusal {
        ui.colored_label(theme::ERROR, why);
    }
}

fn question(context: &Context, editor: &mut Editor) {
    let Some(question) = editor.prompts.question.take() else { return };
    let mut chosen = None;
    let place = modal(context, &question.title, 440.0, false, |ui| {
        ui.label(&question.text);
        let [(likeliest, _), others @ ..] = &question.answers[..] else { return widgets::done_row(ui, |_| {}) };
        let others = |ui: &mut Ui| {
            let clicks = others.iter().map(|(label, _)| ui.button(label).clicked());
            chosen = (1..).zip(clicks).filter(|(_, is_clicked)| *is_clicked).map(|(index, _)| index).last();
        };
        if widgets::accept_row(ui, likeliest, true, others) {
            chosen = Some(0);
        }
    });
    match chosen {
        Some(index) => question.choose(index, editor),
        None if place.is_some() => editor.prompts.question = Some(question),
        None => {}
    }
}
