//! The clipboard and prefabs. Both hold a map, in the text of a map file.

use std::path::{Path, PathBuf};

use glam::DVec3;
use hammerite_core::{Edit, Motion, Scrap};
use hammerite_formats::import::read_piece;
use hammerite_formats::{FileError, decode_text, limits, map_from_text, map_to_text, read_limited, save_map};

use super::placing::{Piece, PlaceTool};
use crate::{Editor, FilePurpose, Request, counted};

/// Reads a piece of one of our maps, or of a `.map` as TrenchBroom copies it.
fn scrap_from(text: &str, editor: &Editor) -> Result<Scrap, hammerite_formats::TextError> {
    let lines = text.lines().map(|line| line.trim_start_matches(['\u{feff}', ' ', '\t']));
    let mut letters = lines.filter(|it| !it.starts_with("//")).flat_map(str::chars).filter(|it| !it.is_whitespace());
    let map = match (letters.next(), letters.next()) {
        // Brushes are copied without the entity round them.
        (Some('{'), Some('(')) => read_piece(&format!("{{ \"classname\" \"worldspawn\" {text}\n}}"), &editor.textures)?,
        (Some('{'), _) => read_piece(text, &editor.textures)?,
        _ => map_from_text(text)?.map,
    };
    Ok(Scrap::of_all(&map))
}

impl Editor {
    fn selected_scrap(&self) -> Scrap {
        Scrap::of(self.map(), &self.selection().to_objects())
    }

    pub(super) fn copy(&mut self) {
        self.request(Request::Copy(map_to_text(&self.selected_scrap().to_map())));
        self.notify(format!("Copied {}", counted(self.selection().objects.len(), "object")));
    }

    fn scrap_on_clipboard(&mut self, text: &str) -> Option<Scrap> {
        match scrap_from(text, self) {
            Ok(scrap) if !scrap.is_empty() => return Some(scrap),
            Ok(_) => self.refuse("The clipboard holds nothing to paste."),
            Err(error) => self.refuse(format!("The clipboard does not hold a piece of a map: {error}.")),
        }
        None
    }

    pub(super) fn paste_under_mouse(&mut self, text: &str) {
        if let Some(scrap) = self.scrap_on_clipboard(text) {
            self.add("Paste", &Piece::new(scrap).paste_under(self, &self.aim(), 0, None));
        }
    }

    pub(super) fn paste_in_place(&mut self, text: &str) {
        if let Some(scrap) = self.scrap_on_clipboard(text).map(Box::new) {
            self.add("Paste", &Edit::Paste { scrap, motion: Motion::translation(DVec3::ZERO), name: None });
        }
    }

    /// `prefabs` beside the map if there is one, and otherwise the map's own folder.
    fn prefab_folder(&self) -> PathBuf {
        let beside = self.suggested_folder();
        Some(beside.join("prefabs")).filter(|folder| folder.is_dir()).unwrap_or(beside)
    }

    pub(super) fn save_prefab(&mut self) {
        let (map, start) = (self.selected_scrap().to_map(), self.prefab_folder().join("prefab.ron"));
        self.choose_file("Save the selection as a prefab", FilePurpose::Save, &["ron"], start, move |editor, path| {
            let is_open = editor.file.path().is_some_and(|open| open.canonicalize().ok() == path.canonicalize().ok());
            match is_open && path.exists() {
                true => editor.refuse("That is the open map. Give the prefab another name."),
                false => match save_map(&path, &map) {
                    Ok(()) => editor.notify(format!("Saved {}", path.file_name().unwrap_or_default().display())),
                    Err(error) => editor.refuse(error),
                },
            }
        });
    }

    pub(super) fn choose_prefab(&mut self) {
        self.choose_file("Place a prefab", FilePurpose::Open, &["ron", "map"], self.prefab_folder(), |editor, path| {
            editor.take_up_prefab(&path).unwrap_or_else(|error| editor.refuse(error));
        });
    }

    /// Takes up the tool that places the map at `path`.
    pub fn take_up_prefab(&mut self, path: &Path) -> Result<(), FileError> {
        let bytes = read_limited(path, limits::FILE_BYTES)?;
        let scrap = scrap_from(&decode_text(&bytes), self).map_err(|error| error.in_file(path))?;
        if scrap.is_empty() {
            return Err(FileError::new(path, "holds nothing to place"));
        }
        self.take_up(PlaceTool::new(scrap, path.file_stem().unwrap_or_default().to_string_lossy().into()));
        Ok(())
    }
}
