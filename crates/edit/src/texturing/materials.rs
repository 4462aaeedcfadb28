//! Trying out the synthesizer's parameters on a texture, and saving them or the maps that they give.

use std::path::{Component, Path, PathBuf};

use hammerite_formats::FileError;
use hammerite_formats::textures::{folder_beside, params_path, save_maps, save_params};
use hammerite_material::Params;

use crate::{Editor, FilePurpose};

/// The latest parameters that were asked for. While one set is painted, all later ones but the last are skipped.
#[derive(Default)]
struct Trial {
    wanted: Option<(String, Params)>,
    is_painting: bool,
}

pub(super) fn update(editor: &mut Editor) {
    let trial = editor.state_mut::<Trial>();
    let Some((name, params)) = trial.wanted.clone().filter(|_| !trial.is_painting) else { return };
    trial.is_painting = true;
    let base = editor.textures.clone();
    let paint = move |_: &_| (base.with_trial(&name, Some(params.clone())), base, (name, params));
    editor.spawn("", paint, |editor, (painted, base, done)| {
        let is_current = editor.textures.is_same(&base);
        let trial = editor.state_mut::<Trial>();
        trial.is_painting = false;
        if is_current && trial.wanted.is_some() {
            trial.wanted.take_if(|wanted| *wanted == done);
            editor.textures = painted;
        }
        update(editor);
    });
}

impl Editor {
    /// The parameters that a texture is shown with, or is about to be. One that is still loading has none.
    pub fn material(&self, name: &str) -> Option<Params> {
        match self.state::<Trial>().and_then(|trial| trial.wanted.as_ref()) {
            Some((tried, params)) if tried == name => Some(params.clone()),
            _ => self.textures.loaded(name)?.params.clone(),
        }
    }

    /// Paints a texture's maps with `params`, in the background. Nothing is saved.
    pub fn try_material(&mut self, name: &str, params: Params) {
        self.state_mut::<Trial>().wanted = Some((name.into(), params));
        update(self);
    }

    /// Goes back to what is saved for a texture.
    pub fn revert_material(&mut self, name: &str) {
        self.state_mut::<Trial>().wanted = None;
        self.textures = self.textures.without_trial(name);
    }

    /// Saves a texture's parameters beside its picture. For one that has no file, that is in the map's own folder.
    pub fn save_material(&mut self, name: &str) {
        let Some(params) = self.material(name) else { return };
        let Some(path) = self.textures.file(name).map(|file| params_path(&file)).or_else(|| self.own_params_path(name))
        else {
            return self.refuse(
                "Save the map first: this texture has no file, so its material goes in the map's textures folder.",
            );
        };
        match save_params(&path, &params) {
            Ok(()) => {
                self.reload_textures();
                self.revert_material(name);
                self.notify(format!("Saved {}.", path.display()));
            }
            Err(error) => self.refuse(error),
        }
    }

    fn own_params_path(&self, name: &str) -> Option<PathBuf> {
        let file = PathBuf::from(format!("{}.png", self.textures.home_key(name)));
        let stays_inside = file.components().all(|part| matches!(part, Component::Normal(_)));
        Some(params_path(&folder_beside(self.file.source().filter(|_| stays_inside)?).join(file)))
    }

    /// Asks for a folder, and writes a texture's normal and specular maps there.
    pub fn export_maps(&mut self, name: &str, labpbr: bool) {
        let start = self.textures.file(name).or(self.file.source().map(Path::to_owned)).unwrap_or_default();
        let (name, start) = (name.to_owned(), hammerite_formats::folder_of(&start).to_owned());
        self.choose_file("Write the maps into a folder", FilePurpose::Folder, &[], start, move |editor, folder| {
            let stem = name.rsplit(['/', '\\']).next().unwrap_or(&name).to_owned();
            let texture = editor.textures.get(&name);
            let write = move |editor: &mut Editor, folder: &Path, stem: &str| {
                let maps = texture.maps.as_ref().ok_or_else(|| FileError::new(folder, "this texture has no maps"));
                match maps.and_then(|maps| save_maps(folder, stem, maps, labpbr)) {
                    Ok(files) => editor.notify(format!("Wrote {} and {}.", files[0].display(), files[1].display())),
                    Err(error) => editor.refuse(error),
                }
            };
            match hammerite_formats::textures::map_paths(&folder, &stem, labpbr).into_iter().find(|path| path.exists())
            {
                Some(old) => {
                    let question =
                        crate::Question::new("Replace the maps?", format!("{} is there already.", old.display()));
                    editor.ask(question.answer("Replace", move |editor| write(editor, &folder, &stem)));
                }
                None => write(editor, &folder, &stem),
            }
        });
    }
}
