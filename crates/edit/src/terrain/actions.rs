//! The Terrain menu.

use std::path::PathBuf;
use std::sync::Arc;

use hammerite_core::sculpting::{HeightMap, Sculpture};
use hammerite_core::{Edit, Terrain, TerrainEdit};
use hammerite_formats::height_map;

use super::{HeightRange, TerrainBrush, TerrainTool, caves};
use crate::{Action, Editor, FilePurpose, Request, counted};

pub(crate) const TOOL: &[Action] = &[Action::new("tool.terrain", "Tools", "Terrain brush", |editor| {
    editor.toggle_tool::<TerrainTool>();
    if editor.tool::<TerrainTool>().is_some() {
        editor.request(Request::Show("Terrain"));
    }
})
.keys(&["Y"])
.help("Sculpt and paint the ground.")
.checked(|editor| editor.tool::<TerrainTool>().is_some())];

pub(crate) const GROUND: &[Action] = &[
    Action::new("terrain.add", "Terrain", "Add terrain…", |editor| editor.request(Request::Show("Add terrain")))
        .help("Add outdoor ground, with a sky round it."),
    Action::new("terrain.cut", "Terrain", "Cut terrain with the selection", caves::toggle_cut)
        .help("Let the selected air open a hole in the ground, with walls below it.")
        .when(caves::can_cut)
        .checked(caves::selection_cuts),
    Action::new("terrain.merge", "Terrain", "Merge history", merge)
        .help("Replace the dabs that sculpted the terrain with one stamp of the same ground.")
        .when(|editor| editor.terrain().is_some_and(|terrain| terrain.sculpture.dabs().len() > 1)),
    Action::new("terrain.delete", "Terrain", "Delete terrain", delete)
        .help("Remove the terrain, and leave its sky.")
        .when(has_terrain),
];

pub(crate) const PICTURES: &[Action] = &[
    Action::new("terrain.import", "Terrain", "Import height map…", |editor| {
        editor.choose_file(
            "Import height map",
            FilePurpose::Open,
            height_map::EXTENSIONS,
            editor.suggested_folder(),
            import,
        );
    })
    .help("Replace the terrain's heights with those of a picture, between the heights set in the Terrain panel.")
    .when(has_terrain),
    Action::new("terrain.export", "Terrain", "Export height map…", |editor| {
        let start = editor.suggested_folder().join("heights.png");
        editor.choose_file("Export height map", FilePurpose::Save, &height_map::EXTENSIONS[..3], start, export);
    })
    .help("Save the terrain's heights as a 16-bit picture.")
    .when(has_terrain),
    Action::new("terrain.mask", "Terrain", "Load a brush mask…", |editor| {
        editor.choose_file(
            "Load a brush mask",
            FilePurpose::Open,
            height_map::EXTENSIONS,
            editor.suggested_folder(),
            load_mask,
        );
    })
    .help("Shape the terrain brush with a grey picture. A mask that is used is stored in the map."),
];

fn has_terrain(editor: &Editor) -> bool {
    editor.terrain().is_some()
}

fn delete(editor: &mut Editor) {
    if let Some(id) = editor.terrain().map(|terrain| terrain.id) {
        editor.apply("Delete terrain", &Edit::Terrain(TerrainEdit::Delete(id)));
    }
}

fn merge(editor: &mut Editor) {
    resculpt(editor, "Merge terrain history", |sculpture| sculpture.merged().map_err(|cause| cause.to_string()));
}

fn import(editor: &mut Editor, path: PathBuf) {
    let [black_mm, white_mm] = editor.state_mut::<HeightRange>().0.map(|metres| (metres * 1000.0).round() as i32);
    resculpt(editor, "Import height map", move |sculpture| {
        let mask = height_map::read(&path).map_err(|error| error.to_string())?;
        let map = HeightMap { mask, black_mm, range_mm: white_mm.saturating_sub(black_mm) };
        sculpture.with_heights(&map).map_err(|cause| cause.to_string())
    });
}

/// Gives the terrain the sculpture that `work` makes of its own, in the background.
fn resculpt(
    editor: &mut Editor,
    label: &'static str,
    work: impl FnOnce(&Sculpture) -> Result<Sculpture, String> + Send + 'static,
) {
    let Some(old) = editor.terrain().cloned() else { return };
    let before = old.sculpture.clone();
    editor.spawn(
        label,
        move |_| work(&before),
        move |editor, made| {
            editor.cancel_gesture();
            let now = editor.map().terrains.get(old.id).filter(|now| now.sculpture == old.sculpture).map(Arc::clone);
            let edit = made.and_then(|sculpture| {
                let now = now.ok_or("The terrain was changed meanwhile, so it was left as it is.")?;
                editor
                    .terrain_edit(Terrain { sculpture, ..Terrain::clone(&now) }, now.grid().all())
                    .map_err(|error| error.to_string())
            });
            match edit {
                Ok(edit) => {
                    editor.apply(label, &edit);
                    let dabs = editor.map().terrains.get(old.id).map_or(0, |terrain| terrain.sculpture.dabs().len());
                    editor.notify(format!("The terrain now has {}", counted(dabs, "dab")));
                }
                Err(why) => editor.refuse(why),
            }
        },
    );
}

fn export(editor: &mut Editor, path: PathBuf) {
    let Some(field) = editor.terrain().map(|terrain| terrain.field().clone()) else { return };
    let work = move |_: &_| -> Result<_, String> {
        let map = field.height_map().map_err(|cause| cause.to_string())?;
        height_map::save(&path, &map.mask).map_err(|error| error.to_string())?;
        Ok([0.0, f64::from(map.range_mm)].map(|above| (f64::from(map.black_mm) + above) / 1000.0))
    };
    editor.spawn("Export height map", work, |editor, saved| match saved {
        Ok(range @ [black, white]) => {
            *editor.state_mut() = HeightRange(range);
            editor.notify(format!("The height map was saved. Black is at {black} m, and white at {white} m"));
        }
        Err(why) => editor.refuse(why),
    });
}

fn load_mask(editor: &mut Editor, path: PathBuf) {
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    editor.spawn(
        "Load a brush mask",
        move |_| height_map::read(&path),
        move |editor, read| match read {
            Ok(mask) => {
                let (brush, [width, height]) = (editor.state_mut::<TerrainBrush>(), mask.size());
                brush.offer(&name, &mask);
                (brush.dab.mask_hash, brush.dab.mask_aspect_q8) =
                    (mask.hash(), (256 * width / height).clamp(1, 65_535) as u16);
            }
            Err(error) => editor.refuse(error),
        },
    );
}
