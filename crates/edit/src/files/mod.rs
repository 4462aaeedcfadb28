//! Opening and saving, and asking before unsaved work is dropped.

pub(crate) mod exporting;
mod importing;
pub(crate) mod leak;
pub(crate) mod recovery;

use std::path::{Path, PathBuf};

use hammerite_core::{Map, Observer, Unobserved};

use hammerite_formats::{FileError, Folders, MapFile, Opened, SaveError, map_from_text};

use crate::{Document, Editor, FilePurpose, Preferences, Question};

const SHOWCASE: &str = include_str!("../../../../maps/showcase.ron");

/// A map that has been read and compiled, and is ready to take the place of the open one.
struct Prepared {
    opened: Opened,
    document: Document,
}

impl Prepared {
    fn new(opened: Opened, observer: &impl Observer) -> Self {
        observer.stage("compiling");
        let mut document = Document::new(opened.map.clone());
        if let Some(recovered) = &opened.recovered {
            document.push("Recovered edits", recovered.map.clone(), false);
        }
        Self { opened, document }
    }

    fn read(path: &Path, textures: &[PathBuf], folders: &Folders, observer: &impl Observer) -> Result<Self, FileError> {
        Ok(Self::new(MapFile::open_with_textures(path, textures, folders, observer)?, observer))
    }

    fn showcase(folders: &Folders) -> Result<Self, FileError> {
        let loaded = map_from_text(SHOWCASE).map_err(|error| error.in_file("showcase.ron"))?;
        Ok(Self::new(MapFile::untitled(loaded.map, folders), &Unobserved))
    }
}

impl Editor {
    /// The editor as the designer meets it: with their settings, on `map` or else on a copy of the showcase level.
    pub fn start(folders: Folders, map: Option<&Path>, texture_paths: Vec<PathBuf>) -> Result<Self, FileError> {
        let Prepared { opened, document } = match map {
            Some(path) => {
                let textures = [texture_paths.clone(), Preferences::saved_texture_paths(&folders)].concat();
                Prepared::read(path, &textures, &folders, &Unobserved)?
            }
            None => Prepared::showcase(&folders)?,
        };
        let Opened { file, notes, recovered, import, .. } = opened;
        let mut editor = Self::new(document, file, folders);
        editor.texture_paths = texture_paths;
        editor.load_preferences();
        if map.is_none() && recovered.is_none() {
            editor.greet_newcomer();
        }
        editor.welcome(notes, recovered, import);
        Ok(editor)
    }

    fn adopt(&mut self, Prepared { opened, document }: Prepared) {
        let Opened { file, notes, recovered, import, .. } = opened;
        self.replace_document(document, file);
        self.welcome(notes, recovered, import);
    }

    /// Sets everything up for a map that has just been opened.
    fn welcome(
        &mut self,
        notes: Vec<String>,
        recovered: Option<hammerite_formats::Recovered>,
        import: Option<hammerite_formats::Summary>,
    ) {
        self.note_import(import);
        self.reload_textures();
        self.first_look();
        if let Some(source) = self.file.source().filter(|source| source.exists()).map(Path::to_path_buf) {
            self.note_recent(&source);
        }
        if !notes.is_empty() {
            self.offer(Question::new("The map was put right as it opened.", notes.join(" ")));
        }
        recovered.iter().for_each(|recovered| self.offer_recovered(recovered));
    }

    /// The name of the map's file.
    pub fn map_name(&self) -> String {
        self.file
            .source()
            .and_then(Path::file_name)
            .map_or("Untitled".into(), |name| name.to_string_lossy().into_owned())
    }

    /// Where a dialog for a file that goes with the map begins.
    pub fn suggested_folder(&self) -> PathBuf {
        hammerite_formats::folder_of(&self.file.suggested_path()).into()
    }

    /// The texture folders and WADs of the command line, then those of the preferences, then the map's own.
    pub fn all_texture_paths(&self) -> Vec<PathBuf> {
        self.texture_paths.iter().chain(&self.preferences.texture_paths).chain(self.named_wads()).cloned().collect()
    }

    /// Does `then` once unsaved work has been saved or given up.
    pub fn after_asking(&mut self, then: impl FnOnce(&mut Editor) + Clone + 'static) {
        if !self.document.is_modified() {
            return then(self);
        }
        let question =
            Question::new("Save your changes?", format!("{} has changes that are not saved.", self.map_name()));
        let after_saving = then.clone();
        self.ask(question.answer("Save", |editor| editor.save_then(after_saving)).answer("Discard", then));
    }

    /// Opens or imports `path` in the background, once unsaved work has been dealt with.
    pub fn open_after_asking(&mut self, path: PathBuf) {
        self.after_asking(move |editor| {
            let (folders, textures, asked_about) = (
                editor.folders.clone(),
                [&editor.texture_paths[..], &editor.preferences.texture_paths].concat(),
                editor.map().clone(),
            );
            let title = format!("Opening {}", path.file_name().unwrap_or_default().to_string_lossy());
            let read = move |progress: &crate::Progress| match path.exists() {
                true => Prepared::read(&path, &textures, &folders, progress),
                false => Err(FileError::new(&path, "there is no such file")),
            };
            editor.spawn(&title, read, move |editor, read| match read {
                Ok(prepared) if editor.map().is_same(&asked_about) || !editor.document.is_modified() => {
                    editor.adopt(prepared)
                }
                Ok(_) => editor.refuse("The other map was not opened, because this one was edited meanwhile."),
                Err(error) if error.is_unfinished_merge() => editor.offer_to_finish_merge(error.path),
                Err(error) => editor.ask(Question::new("The map could not be opened", error.to_string())),
            });
        });
    }

    /// Replaces the open map with an untitled one, without asking.
    pub fn begin_untitled(&mut self, map: Map) {
        self.file.close();
        self.adopt(Prepared::new(MapFile::untitled(map, &self.folders), &Unobserved));
    }

    pub(crate) fn open_showcase(&mut self) {
        self.file.close();
        match Prepared::showcase(&self.folders) {
            Ok(prepared) => self.adopt(prepared),
            Err(error) => self.refuse(error),
        }
    }

    /// Saves, asking for a name if the map has none, and does `then` if that worked.
    pub fn save_then(&mut self, then: impl FnOnce(&mut Editor) + 'static) {
        match self.file.save(self.document.map()) {
            Ok(()) => self.saved(then),
            Err(SaveError::NoPath) => self.save_as_then(then),
            Err(SaveError::ChangedOnDisk) => {
                let text = format!(
                    "{} was changed by something else. That version would be kept as a backup.",
                    self.map_name()
                );
                let path = self.file.suggested_path();
                let question = Question::new("Overwrite the file?", text)
                    .answer("Save under another name…", |it| it.save_as_then(|_| {}));
                self.ask(question.answer("Overwrite", move |editor| editor.save_to(&path, then)));
            }
            Err(SaveError::File(error)) => self.not_saved(&error),
        }
    }

    /// Asks for a name, saves there, and does `then` if that worked.
    pub fn save_as_then(&mut self, then: impl FnOnce(&mut Editor) + 'static) {
        let start = self.file.suggested_path();
        self.choose_file("Save the map", FilePurpose::Save, &["ron"], start, |editor, path| {
            editor.save_to(&path, then)
        });
    }

    fn save_to(&mut self, path: &Path, then: impl FnOnce(&mut Editor)) {
        match self.file.save_as(path, self.document.map()) {
            Ok(()) => self.saved(then),
            Err(error) => self.not_saved(&error),
        }
    }

    fn saved(&mut self, then: impl FnOnce(&mut Editor)) {
        self.document.mark_saved();
        self.withdraw_recovery_banners();
        self.note_recent(&self.file.suggested_path());
        self.notify(format!("Saved {}", self.map_name()));
        then(self);
    }

    fn not_saved(&mut self, error: &FileError) {
        let question = Question::new("The map was not saved", format!("{error}\n\nYour edits are still here."));
        self.ask(question.answer("Save somewhere else…", |editor| editor.save_as_then(|_| {})));
    }
}
