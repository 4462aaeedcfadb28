//! The Light menu.

use hammerite_bake::{Quality, SUN_CLASS, is_light, keys};
use hammerite_core::{Edit, Owner};

use super::{DecalTool, Lighting};
use crate::tools::light_at;
use crate::{Action, Editor, ViewMode};

/// The steps in which exposure changes, and its limit either way, in stops.
const EXPOSURE_STEP: f32 = 0.5;
const MOST_EXPOSURE: f32 = 8.0;

/// The full angle of a new spot light's beam, in degrees.
pub const SPOT_CONE: f64 = 70.0;

pub(crate) const TOOL: &[Action] = &[Action::tool::<DecalTool>("tool.decal", "Place decals")
    .help("Lay the texture in hand over a wall with each click.")];

pub(crate) const LIGHTS: &[Action] = &[
    Action::new("light.add_spot", "Light", "Add spot light", add_spot)
        .help("Place a spot light that shines on the wall under the mouse."),
    Action::new("light.add_sun", "Light", "Add sun and sky", add_sun)
        .help("Place a sun. It shines, with the sky, through every sky face."),
    Action::new("light.switch", "Light", "Switch on or off", switch)
        .when(|editor| selected_lights(editor).next().is_some())
        .help("Switch the selected lights."),
];

pub(crate) const BAKING: &[Action] = &[
    Action::new("light.bake", "Light", "Bake", |editor| editor.bake(Quality::Normal))
        .keys(&["F9"])
        .help("Light the level from scratch, and save the light beside the map."),
    Action::new("light.bake_draft", "Light", "Bake a draft", |editor| editor.bake(Quality::Draft))
        .help("Bake quickly, with jagged shadows and rough bounces."),
    Action::new("light.bake_final", "Light", "Bake at final quality", |editor| editor.bake(Quality::Final))
        .keys(&["Shift+F9"])
        .help("Bake slowly, with the smoothest shadows and bounces."),
    Action::new("light.cancel", "Light", "Cancel the bake", Editor::cancel_bake)
        .when(Editor::is_baking)
        .help("Stop baking, and keep the light that there was."),
    Action::new("light.clear", "Light", "Clear the bake", Editor::clear_bake)
        .when(|editor| lighting(editor, |lighting| lighting.baked.is_some() || lighting.reading.is_some()))
        .help("Delete the light saved beside the map, and light the level live."),
];

pub(crate) const SHOWING: &[Action] = &[
    Action::new("light.live", "Light", "Live light", |editor| editor.state_mut::<Lighting>().is_live_off ^= true)
        .checked(|editor| !lighting(editor, |lighting| lighting.is_live_off))
        .help("Relight in the background after every edit."),
    Action::new("light.flicker", "Light", "Play flicker", |editor| editor.display.flicker ^= true)
        .checked(|editor| editor.display.flicker)
        .help("Play the patterns of dynamic lights."),
    Action::new("light.probes", "Light", "Show probes", |editor| editor.state_mut::<Lighting>().shows_probes ^= true)
        .checked(|editor| lighting(editor, |lighting| lighting.shows_probes))
        .help("Draw the light probes near the camera as balls."),
    view::<{ ViewMode::LightOnly as usize }>("light.view_light", "Show the light without textures, or go back."),
    view::<{ ViewMode::Density as usize }>(
        "light.view_density",
        "Show the lightmap's texels on the walls, or go back.",
    ),
    view::<{ ViewMode::Atlas as usize }>("light.view_atlas", "Show the lightmap's pages, or go back."),
];

pub(crate) const EXPOSURE: &[Action] = &[
    Action::new("light.brighter", "Light", "More exposure", |editor| {
        expose(editor, editor.display.exposure + EXPOSURE_STEP)
    })
    .keys(&["F8"])
    .help("Brighten the picture by half a stop. The light stays as it is."),
    Action::new("light.darker", "Light", "Less exposure", |editor| {
        expose(editor, editor.display.exposure - EXPOSURE_STEP)
    })
    .keys(&["F7"])
    .help("Darken the picture by half a stop."),
    Action::new("light.reset_exposure", "Light", "Reset exposure", |editor| expose(editor, 0.0))
        .when(|editor| editor.display.exposure != 0.0)
        .help("Show the light as it is."),
];

const fn view<const MODE: usize>(id: &'static str, help: &'static str) -> Action {
    let toggle = |editor: &mut Editor| {
        editor.display.mode =
            if editor.display.mode == ViewMode::ALL[MODE] { ViewMode::Lit } else { ViewMode::ALL[MODE] }
    };
    Action::new(id, "Light", ViewMode::ALL[MODE].name(), toggle)
        .checked(|editor| editor.display.mode == ViewMode::ALL[MODE])
        .help(help)
}

fn lighting(editor: &Editor, holds: fn(&Lighting) -> bool) -> bool {
    editor.state().is_some_and(holds)
}

fn expose(editor: &mut Editor, stops: f32) {
    let stops = stops.clamp(-MOST_EXPOSURE, MOST_EXPOSURE);
    editor.display.exposure = stops;
    editor.statuses.remove("exposure");
    editor.statuses.extend((stops != 0.0).then(|| ("exposure", format!("exposure {stops:+}"))));
}

/// The selected entities that give light.
pub fn selected_lights(editor: &Editor) -> impl Iterator<Item = &hammerite_core::Entity> {
    editor
        .selection()
        .entities()
        .filter_map(|id| editor.map().entities.get(id))
        .map(|light| &**light)
        .filter(|light| is_light(light))
}

fn switch(editor: &mut Editor) {
    let is_any_on = selected_lights(editor).any(|light| light.properties.flag(keys::ON) != Some(false));
    let owners = selected_lights(editor).map(|light| Owner::Entity(light.id)).collect();
    editor
        .apply("Switch lights", &Edit::SetProperty { owners, key: keys::ON.into(), value: Some((!is_any_on).into()) });
}

/// Adds the light that L would, after `change`.
fn add(editor: &mut Editor, label: &str, change: impl FnOnce(&mut hammerite_core::Entity)) {
    let Some(Edit::AddEntity(mut light)) = light_at(editor, &editor.aim()) else {
        return editor.refuse("Point at a wall, or at the grid, to place a light.");
    };
    change(&mut light);
    editor.add(label, &Edit::AddEntity(light));
}

fn add_spot(editor: &mut Editor) {
    let toward_wall = editor.wall_under(&editor.aim()).map(|hit| -hit.normal());
    add(editor, "Add spot light", |light| {
        hammerite_bake::Beam::set_cone(light, SPOT_CONE);
        toward_wall.into_iter().for_each(|direction| hammerite_bake::Beam::aim(light, direction));
    });
}

fn add_sun(editor: &mut Editor) {
    add(editor, "Add sun", |light| (light.class, light.properties) = (SUN_CLASS.into(), Default::default()));
    if !editor.world().surfaces().any(|surface| surface.look.is_sky()) {
        editor.notify("The sun shines only through sky faces. Brush › Open to sky makes one.");
    }
}
