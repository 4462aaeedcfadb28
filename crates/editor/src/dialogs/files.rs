//! Choosing a file or a folder. It is drawn here, so it works on any desktop.

use std::path::{Path, PathBuf};

use egui::Ui;
use egui_material_icons::icons;
use hammerite_edit::{Editor, FileChoice, FilePurpose, Question, WithPath};

use super::Dialog;
use crate::theme;
use crate::widgets::{self, Row};

struct Entry {
    name: String,
    is_folder: bool,
}

/// A folder's listing, with a name to type or pick.
pub struct FileDialog {
    purpose: FilePurpose,
    extensions: Vec<String>,
    then: Option<WithPath>,
    folder: PathBuf,
    entries: Vec<Entry>,
    name: String,
    trouble: Option<String>,
    wants_focus: bool,
}

impl FileDialog {
    pub fn new(FileChoice { purpose, extensions, start, then, .. }: FileChoice) -> Self {
        let start = std::path::absolute(Path::new(".").join(start)).unwrap_or_default();
        let names_a_file = purpose == FilePurpose::Save && !start.is_dir();
        let name = start.file_name().filter(|_| names_a_file).unwrap_or_default().to_string_lossy().into_owned();
        let (folder, entries) = Default::default();
        let mut dialog =
            Self { purpose, extensions, then: Some(then), folder, entries, name, trouble: None, wants_focus: true };
        dialog.enter(start.ancestors().find(|folder| folder.is_dir()).unwrap_or(&start));
        dialog
    }

    fn has_extension(&self, path: &Path) -> bool {
        path.extension().is_some_and(|has| self.extensions.iter().any(|wanted| has.eq_ignore_ascii_case(wanted)))
    }

    fn enter(&mut self, folder: &Path) {
        let listing = match std::fs::read_dir(folder) {
            Ok(listing) => listing,
            Err(error) => return self.trouble = Some(format!("{}: {error}", folder.display())),
        };
        let listed = |found: std::fs::DirEntry| {
            let entry = Entry { name: found.file_name().into_string().ok()?, is_folder: found.path().is_dir() };
            (!entry.name.starts_with('.') && (entry.is_folder || self.has_extension(&found.path()))).then_some(entry)
        };
        self.entries = listing.flatten().filter_map(listed).collect();
        self.entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_lowercase()));
        (self.folder, self.trouble) = (folder.to_path_buf(), None);
    }

    fn places(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let mut target = None;
            if widgets::small_button(ui, icons::ICON_ARROW_UPWARD, "Parent folder") {
                target = self.folder.parent().map(Path::to_path_buf);
            }
            if widgets::small_button(ui, icons::ICON_HOME, "Home folder") {
                target = std::env::home_dir();
            }
            ui.spacing_mut().item_spacing.x = 0.0;
            let ancestors: Vec<_> = self.folder.ancestors().take(5).collect();
            for folder in ancestors.into_iter().rev() {
                let name = folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy();
                if ui.add(egui::Button::selectable(folder == self.folder, name.as_ref()).truncate()).clicked() {
                    target = Some(folder.to_path_buf());
                }
            }
            if let Some(folder) = target {
                self.enter(&folder);
            }
        });
    }

    /// Says whether a file was chosen by a double click.
    fn listing(&mut self, ui: &mut Ui) -> bool {
        let (mut entered, mut chosen) = (None, false);
        egui::Frame::NONE.fill(theme::PANEL).corner_radius(theme::RADIUS).inner_margin(4).show(ui, |ui| {
            ui.allocate_ui(widgets::list_size(ui, 14), |ui| {
                widgets::list(ui, self.entries.len(), None, |ui, range| {
                    if self.entries.is_empty() {
                        widgets::empty_note(ui, "This folder has no files of that kind.");
                    }
                    for entry in &self.entries[range] {
                        let look = [(icons::ICON_DESCRIPTION, theme::WEAK), (icons::ICON_FOLDER, theme::ACCENT)];
                        let (icon, colour) = look[usize::from(entry.is_folder)];
                        let row =
                            Row { selected: entry.name == self.name, ..Row::new(icon, colour, &entry.name) }.show(ui);
                        if entry.is_folder && row.double_clicked() {
                            entered = Some(self.folder.join(&entry.name));
                        } else if row.clicked() && !(entry.is_folder && self.purpose == FilePurpose::Save) {
                            self.name.clone_from(&entry.name);
                            chosen = row.double_clicked();
                        }
                    }
                });
            });
        });
        if let Some(folder) = entered {
            self.enter(&folder);
            if self.purpose != FilePurpose::Save {
                self.name.clear();
            }
        }
        chosen
    }

    fn accept(&mut self, ui: &Ui, editor: &mut Editor) {
        let mut path = self.folder.join(self.name.trim());
        if path.is_dir() && self.purpose != FilePurpose::Folder {
            self.enter(&path);
            self.name.clear();
            return self.wants_focus = true;
        }
        if self.purpose != FilePurpose::Save && !path.exists() {
            self.wants_focus = true;
            return self.trouble = Some(format!("{} does not exist.", path.display()));
        }
        let Some(then) = self.then.take() else { return };
        ui.close();
        if self.purpose != FilePurpose::Save {
            return then(editor, path);
        }
        if let Some(extension) = self.extensions.first().filter(|_| !self.has_extension(&path)) {
            path.add_extension(extension);
        }
        if path.exists() {
            let question = Question::new("Replace the file?", format!("{} already exists.", path.display()));
            editor.ask(question.answer("Replace", |editor| then(editor, path)));
        } else {
            then(editor, path);
        }
    }
}

impl Dialog for FileDialog {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        self.places(ui);
        let mut accepted = self.listing(ui);
        let name = widgets::text_box(ui, &mut self.name, "Name or path");
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            widgets::focus_and_select(&name, &self.name);
        }
        if let Some(trouble) = &self.trouble {
            ui.colored_label(theme::ERROR, trouble);
        }
        let verb = ["Open", "Save", "Choose"][self.purpose as usize];
        accepted |= widgets::accept_row(ui, verb, true, |ui| {
            ui.weak(self.extensions.iter().map(|extension| format!(".{extension}  ")).collect::<String>());
        });
        if accepted {
            self.accept(ui, editor);
        }
    }

    fn width(&self) -> f32 {
        600.0
    }
}
