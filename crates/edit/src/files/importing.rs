//! What the designer is told of a level that was imported, and the WADs that it names.

use std::path::PathBuf;

use hammerite_formats::Summary;
use hammerite_formats::textures::wads_named_by;

use crate::{Editor, Question, Request, counted};

#[derive(Default)]
struct Imported {
    summary: Option<Summary>,
    wads: Vec<PathBuf>,
}

impl Editor {
    /// What the import of the open level read, skipped and changed.
    pub fn import_summary(&self) -> Option<&Summary> {
        self.state::<Imported>()?.summary.as_ref()
    }

    /// The WADs that the map named, and that were found, when it was opened.
    pub(super) fn named_wads(&self) -> &[PathBuf] {
        self.state::<Imported>().map_or(&[], |imported| &imported.wads)
    }

    pub(super) fn note_import(&mut self, summary: Option<Summary>) {
        if let Some(summary) = &summary {
            let (brushes, entities) = (counted(summary.brushes, "brush"), counted(summary.entities, "entity"));
            let text = format!("{brushes} and {entities}. Saving makes a .ron, and leaves the original as it is.");
            let mut banner = Question::new(format!("Imported {}.", self.map_name()), text);
            if !summary.warnings.is_empty() {
                let label = format!("Read {}", counted(summary.warnings.len(), "note"));
                banner = banner.answer(label, |editor| editor.request(Request::Show("Import summary")));
            }
            self.offer(banner);
        }
        *self.state_mut() = Imported { summary, wads: wads_named_by(&self.map().properties, self.file.source()) };
    }

    /// Opens or imports a file that was dropped on the window, or takes textures from a folder or a WAD.
    pub fn drop_file(&mut self, path: PathBuf) {
        match hammerite_formats::extension_of(&path).as_str() {
            ending if path.is_dir() || ending == "wad" => self.add_texture_path(path),
            "ron" | "map" | "vmf" => self.open_after_asking(path),
            _ => self.refuse("Drop a map (.ron), a level to import (.map, .vmf), a WAD or a folder of textures."),
        }
    }

    /// Looks for textures in a folder or a WAD, from now on.
    pub fn add_texture_path(&mut self, path: PathBuf) {
        if !self.preferences.texture_paths.contains(&path) {
            self.notify(format!("Textures are now also taken from {}", path.display()));
            self.preferences.texture_paths.push(path);
            self.save_preferences();
        }
        self.reload_textures();
    }
}
