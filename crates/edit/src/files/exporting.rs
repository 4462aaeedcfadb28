//! Exports from the File menu. They run in the background, on the map as it is when they are asked for.

use std::path::PathBuf;

use hammerite_bake::{Lightmap, Quality, bake, is_light};
use hammerite_core::{Map, World, compile};
use hammerite_formats::export::{Format, Level, Preset, export};
use hammerite_formats::light_file::{self, Unusable};
use hammerite_material::Library;

use crate::{Action, Editor, FilePurpose, Progress, Question};

const MENU: &str = "File/Export";

pub(crate) const ACTIONS: &[Action] = &[
    Action::new("file.export_gltf", MENU, "glTF…", |editor| choose(editor, Format::Gltf(Preset::Standard))).help(
        "Write a .glb for a game engine: PBR materials, lightmaps, lights, entities, collision and the room graph.",
    ),
    Action::new("file.export_unlit", MENU, "glTF, as baked…", |editor| choose(editor, Format::Gltf(Preset::Unlit)))
        .help("Write a .glb that shows the baked look in any viewer."),
    Action::new("file.export_godot", MENU, "glTF for Godot…", |editor| choose(editor, Format::Gltf(Preset::Godot)))
        .help("Write a .glb whose collision and occluders Godot sets up by their names."),
    Action::new("file.export_godot_unlit", MENU, "glTF for Godot, as baked…", |editor| {
        choose(editor, Format::Gltf(Preset::GodotUnlit))
    })
    .help("Write a .glb with the baked look, and collision and occluders for Godot."),
    Action::new("file.export_obj", MENU, "OBJ…", |editor| choose(editor, Format::Obj))
        .help("Write an .obj with its materials and textures."),
    Action::new("file.export_map", MENU, "Quake map…", |editor| choose(editor, Format::Quake))
        .help("Write the rock as sealed brushes in a Valve 220 .map, with a WAD, for Quake's tools and TrenchBroom."),
    Action::new("file.export_rooms", MENU, "Room graph…", |editor| choose(editor, Format::RoomGraph))
        .help("Write the rooms and doorways as JSON."),
    Action::new("file.export_again", "File", "Export again", again)
        .keys(&["Ctrl+E"])
        .help("Repeat the last export, to the same file."),
];

#[derive(Clone)]
struct Target {
    format: Format,
    path: PathBuf,
}

#[derive(Default)]
struct Last(Option<Target>);

/// What to do where there is no current bake.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unbaked {
    Ask,
    Bake,
    LeaveOut,
}

enum Stopped {
    NeedsBake(Unusable),
    Failed(String),
}

fn choose(editor: &mut Editor, format: Format) {
    let last = editor.state_mut::<Last>().0.as_ref().map(|last| last.path.clone());
    let mut start = last.clone().unwrap_or_else(|| editor.file.suggested_path()).with_extension(format.extensions()[0]);
    // A .map of the map's own name may be the level that it was once imported from.
    if format == Format::Quake && start.exists() && last.as_ref() != Some(&start) {
        start.set_file_name(format!("{}_export.map", start.file_stem().unwrap_or_default().to_string_lossy()));
    }
    editor.choose_file("Export the level", FilePurpose::Save, format.extensions(), start, move |editor, path| {
        begin(editor, Target { format, path }, Unbaked::Ask);
    });
}

fn again(editor: &mut Editor) {
    match editor.state_mut::<Last>().0.clone() {
        Some(target) => begin(editor, target, Unbaked::Ask),
        None => choose(editor, Format::Gltf(Preset::Standard)),
    }
}

fn begin(editor: &mut Editor, target: Target, unbaked: Unbaked) {
    editor.state_mut::<Last>().0 = Some(target.clone());
    let job = Job {
        map: editor.map().clone(),
        world: editor.world().clone(),
        library: editor.textures.clone(),
        source: editor.file.source().map(PathBuf::from),
        target: target.clone(),
        unbaked,
    };
    let name = target.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    editor.spawn(
        &format!("Exporting {name}"),
        |progress| job.run(progress),
        move |editor, outcome| match outcome {
            Ok(warnings) if warnings.is_empty() => editor.notify(format!("Exported {name}")),
            Ok(warnings) => {
                editor.offer(Question::new("Exported, with warnings.", format!("In {name}, {}.", warnings.join("; "))))
            }
            Err(Stopped::Failed(why)) => editor.ask(Question::new("The level was not exported", why)),
            Err(Stopped::NeedsBake(why)) => {
                let (question, same) = (
                    Question::new("Bake the light first?", format!("There is no light to export: {why}.")),
                    target.clone(),
                );
                let question = question.answer("Bake and export", |editor| begin(editor, target, Unbaked::Bake));
                editor.ask(question.answer("Export without light", |editor| begin(editor, same, Unbaked::LeaveOut)));
            }
        },
    );
}

struct Job {
    map: Map,
    /// It may be some edits behind the map.
    world: World,
    library: Library,
    source: Option<PathBuf>,
    target: Target,
    unbaked: Unbaked,
}

impl Job {
    fn run(mut self, progress: &Progress) -> Result<Vec<String>, Stopped> {
        self.world = compile(&self.map, &self.world);
        let light = if self.target.format.carries_light() { self.light(progress)? } else { None };
        let level =
            Level { world: &self.world, library: &self.library, light: light.as_ref(), source: self.source.as_deref() };
        export(level, self.target.format, &self.target.path, progress)
            .map_err(|error| Stopped::Failed(error.to_string()))
    }

    fn light(&self, progress: &Progress) -> Result<Option<Lightmap>, Stopped> {
        let saved = self
            .source
            .as_ref()
            .map_or(Err(Unusable::Missing), |map| light_file::read(map, &self.world, &self.library));
        match (saved, self.unbaked) {
            (Ok(light), _) => Ok(Some(light)),
            (Err(Unusable::Missing), _) if !self.map.entities.iter().any(|entity| is_light(entity)) => Ok(None),
            (Err(why), Unbaked::Ask) => Err(Stopped::NeedsBake(why)),
            (Err(_), Unbaked::LeaveOut) => Ok(None),
            (Err(_), Unbaked::Bake) => {
                let baked = bake(&self.world, &self.library, Quality::default(), progress)
                    .map_err(|why| Stopped::Failed(why.to_string()))?;
                // It only saves baking again next time, so the export goes on without it.
                let _ =
                    self.source.as_ref().map(|map| light_file::write(map, &self.world, &self.library, &baked.lightmap));
                Ok(Some(baked.lightmap))
            }
        }
    }
}
