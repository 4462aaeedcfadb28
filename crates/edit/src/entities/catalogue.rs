//! Keeps the classes and schemas in step with the definition files that the map uses.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hammerite_core::{Edit, Entity, Owner, Properties};
use hammerite_formats::definitions::{Class, DEFINITIONS_KEY, Definitions, definition_files};

use crate::{Editor, Question, counted};

const BANNER: &str = "Some definitions were left out.";
/// The most errors that the banner spells out.
const MOST_ERRORS: usize = 3;

pub(super) struct Catalogue {
    definitions: Arc<Definitions>,
    /// The map's folder and properties when the files were last looked for.
    asked: Option<(PathBuf, Properties)>,
    read: Option<Vec<PathBuf>>,
}

impl Default for Catalogue {
    fn default() -> Self {
        Self { definitions: Definitions::built_in().clone(), asked: None, read: None }
    }
}

impl Catalogue {
    /// Has the files read again in the next frame.
    pub fn forget(&mut self) {
        (self.asked, self.read) = (None, None);
    }
}

pub(super) fn update(editor: &mut Editor) {
    let (folder, properties) = (editor.map_folder(), editor.map().properties.clone());
    let asked = Some((folder.clone(), properties));
    if std::mem::replace(&mut editor.state_mut::<Catalogue>().asked, asked.clone()) == asked {
        return;
    }
    let files = definition_files(editor.map(), &folder);
    if editor.state_mut::<Catalogue>().read.replace(files.clone()).as_ref() == Some(&files) {
        return;
    }
    let loaded = Definitions::read(&files);
    editor.state_mut::<Catalogue>().definitions = loaded.definitions.into();
    editor.watch_for_entities(loaded.files.into_iter().chain([folder.join("definitions")]));
    editor.withdraw(BANNER);
    if !loaded.errors.is_empty() {
        let mut lines: Vec<String> = loaded.errors.iter().take(MOST_ERRORS).map(ToString::to_string).collect();
        lines.extend(
            (loaded.errors.len() > MOST_ERRORS).then(|| format!("{} in all.", counted(loaded.errors.len(), "error"))),
        );
        editor.offer(Question::new(BANNER, lines.join("\n")));
    }
}

impl Editor {
    /// The classes and schemas that are built in, with those of the map's game.
    pub fn definitions(&self) -> &Arc<Definitions> {
        self.state::<Catalogue>().map_or(Definitions::built_in(), |catalogue| &catalogue.definitions)
    }

    /// The class of `entity`, if it is defined.
    pub fn class_of(&self, entity: &Entity) -> Option<&Class> {
        self.definitions().classes.get(&entity.class).map(|class| &**class)
    }

    /// Makes the map use the FGD or RON file at `path`, unless that cannot be read.
    pub fn add_definitions(&mut self, path: &Path) {
        let loaded = Definitions::read(&[path.into()]);
        if let Some(error) = loaded.errors.first().filter(|_| loaded.definitions == **Definitions::built_in()) {
            return self.ask(Question::new("The definitions could not be read", error.to_string()));
        }
        let (name, old) = (self.name_for_file(path), self.map().properties.text(DEFINITIONS_KEY).unwrap_or_default());
        let others = old.split(';').map(str::trim).filter(|other| !other.is_empty() && *other != name);
        let value = Some(others.chain([name.as_str()]).collect::<Vec<_>>().join("; ").into());
        self.apply(
            "Add definitions",
            &Edit::SetProperty { owners: vec![Owner::Map], key: DEFINITIONS_KEY.into(), value },
        );
        self.state_mut::<Catalogue>().forget();
        update(self);
        let classes = loaded.definitions.classes.values().filter(|class| class.source.is_some()).count();
        self.notify(format!("Read {} from {name}", counted(classes, "entity class")));
    }
}
