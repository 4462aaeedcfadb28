//! Entities: their classes, how they are shown and placed, the links between them, and their models.

pub(crate) mod actions;
mod catalogue;
mod index;
mod links;
mod models;
mod placing;
mod symbols;
mod watching;

pub use links::LinkTool;
pub use placing::{EntityChoice, EntityTool};
pub use symbols::{symbol_of, symbol_of_class, symbols_in};

use std::path::PathBuf;

use crate::{Editor, Overlay, View};

pub(crate) fn update(editor: &mut Editor) {
    watching::update(editor);
    catalogue::update(editor);
    index::update(editor);
    models::update(editor);
    symbols::update(editor);
}

pub(crate) fn draw(editor: &Editor, view: &View, overlay: &mut Overlay) {
    symbols::draw(editor, view, overlay);
    links::draw(editor, view, overlay);
}

impl Editor {
    /// The folder from which the map names other files.
    fn map_folder(&self) -> PathBuf {
        self.file.source().and_then(|source| source.parent()).map(PathBuf::from).unwrap_or_default()
    }

    /// How the map names the file at `path`: from its own folder, or whole while it has none.
    pub fn name_for_file(&self, path: &std::path::Path) -> String {
        let whole = |path: &std::path::Path| path.canonicalize().unwrap_or_else(|_| path.into());
        let folder = self.file.source().map(|source| whole(hammerite_formats::folder_of(source)));
        let relative = folder.and_then(|folder| pathdiff::diff_paths(whole(path), folder));
        relative.map_or_else(|| whole(path).to_string_lossy().into(), |it| it.to_string_lossy().replace('\\', "/"))
    }
}
