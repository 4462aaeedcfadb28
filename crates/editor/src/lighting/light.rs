//! The inspector's section for the selected lights.

use egui::Ui;
use glam::DVec3;
use hammerite_bake::{
    DEFAULT_INTENSITY, DEFAULT_SKY_COLOR, DEFAULT_SUN_INTENSITY, PATTERNS, SUN_CLASS, is_quake_light, keys,
};
use hammerite_core::{Owner, Value, WORLD_EDGE};
use hammerite_edit::{Editor, SPOT_CONE, selected_lights};

use super::form::Form;
use crate::widgets::{field, text_box};

/// Quake's colours are as the screen shows them.
const QUAKE_GAMMA: f64 = 2.2;

const FALLOFFS: [&str; 6] =
    ["Linear", "1 / distance", "1 / distance²", "None", "Least light", "Softened 1 / distance²"];

pub fn applies(editor: &Editor) -> bool {
    selected_lights(editor).next().is_some()
}

/// It shows the first light, and marks where others differ. A change reaches every selected light of the same kind.
pub fn ui(ui: &mut Ui, editor: &mut Editor) {
    let kind_of = |light: &hammerite_core::Entity| (is_quake_light(light), light.class == SUN_CLASS);
    let Some(first) = selected_lights(editor).next() else { return };
    let kind = kind_of(first);
    let alike = selected_lights(editor).filter(|light| kind_of(light) == kind);
    let mut form = Form::new(ui, alike.map(|light| light.properties.clone()));
    match kind {
        (true, _) => quake(&mut form),
        (_, true) => sun(&mut form),
        _ => lamp(&mut form),
    }
    switching(&mut form);
    form.apply(editor, "Change light", |editor| {
        selected_lights(editor).filter(|light| kind_of(light) == kind).map(|light| Owner::Entity(light.id)).collect()
    });
}

fn lamp(form: &mut Form) {
    let cone = form.number(keys::CONE).filter(|&cone| cone > 0.0);
    let mut is_spot = cone.is_some();
    field(form.ui, "Kind", |ui| {
        ui.selectable_value(&mut is_spot, false, "Point");
        ui.selectable_value(&mut is_spot, true, "Spot");
        ui.response()
    });
    if is_spot != cone.is_some() {
        form.set(keys::CONE, is_spot.then(|| SPOT_CONE.into()));
    }
    form.colour("Colour", keys::COLOR, DVec3::ONE);
    form.strength(["Intensity", "The light on a wall a metre away"], keys::INTENSITY, DEFAULT_INTENSITY, 0.5..=2000.0);
    form.amount(["Radius", "The size of the lamp. A larger one casts softer shadows"], keys::RADIUS, 0.0, 256.0, "");
    form.amount(["Reach", "Where the light ends. At 0 it has no end"], keys::RANGE, 0.0, WORLD_EDGE, "");
    if let Some(cone) = cone {
        form.amount(["Cone", "The full angle of the beam"], keys::CONE, 0.0, 179.0, "°");
        form.amount(
            ["Inner cone", "The angle within which it has all its strength"],
            keys::CONE_INNER,
            0.75 * cone,
            cone,
            "°",
        );
    }
}

fn sun(form: &mut Form) {
    form.colour("Colour", keys::COLOR, DVec3::ONE);
    form.strength(
        ["Intensity", "The light on a wall that faces the sun"],
        keys::INTENSITY,
        DEFAULT_SUN_INTENSITY,
        0.05..=50.0,
    );
    form.amount(["Spread", "How wide the sun looks. A wider one casts softer shadows"], keys::SPREAD, 0.0, 90.0, "°");
    form.colour("Sky colour", keys::SKY_COLOR, DEFAULT_SKY_COLOR);
    form.strength(["Sky intensity", "What the sky's colour is multiplied by"], keys::SKY_INTENSITY, 1.0, 0.02..=20.0);
    form.colour("Ambient", keys::AMBIENT, DVec3::ZERO);
}

fn quake(form: &mut Form) {
    let colour = form.shown.vector("_color").or_else(|| {
        let numbers: Vec<f64> =
            form.shown.text("_color")?.split_whitespace().filter_map(|word| word.parse().ok()).collect();
        numbers.try_into().ok().map(DVec3::from_array)
    });
    let colour = colour.unwrap_or(DVec3::ONE).max(DVec3::ZERO);
    let linear = (if colour.max_element() > 1.0 { colour / 255.0 } else { colour }).powf(QUAKE_GAMMA);
    form.colour_as("Colour", "_color", linear, |linear| linear.powf(QUAKE_GAMMA.recip()));
    form.strength(
        ["Light", "Quake's brightness. At 256 a wall shows its texture unchanged"],
        "light",
        300.0,
        10.0..=2000.0,
    );
    form.strength(["Fade", "Quake's wait. A larger one fades sooner"], "wait", 1.0, 0.1..=10.0);
    let delay = |delay: f64| (delay >= 1.0).then(|| Value::Number(delay.floor()));
    let choices: Vec<_> = FALLOFFS.into_iter().zip((0..).map(f64::from).map(delay)).collect();
    form.choice("Falloff", "delay", &choices, form.number("delay").and_then(delay), FALLOFFS[0]);
}

fn switching(form: &mut Form) {
    form.flag(["On", "Whether it shines"], keys::ON, true);
    let help = "Bake it apart from the static light, so that switching, flicker and colour cost no bake";
    if form.flag(["Dynamic", help], keys::DYNAMIC, false) {
        let named = PATTERNS.into_iter().map(|(name, _)| (name, Some(name.into())));
        let choices: Vec<_> = [("steady", None)].into_iter().chain(named).collect();
        form.choice("Pattern", keys::PATTERN, &choices, form.shown.get(keys::PATTERN).cloned(), "its own");
        let pattern = form.shown.text(keys::PATTERN).unwrap_or_default();
        let mut letters = PATTERNS.iter().find(|named| named.0 == pattern).map_or(pattern, |named| named.1).to_owned();
        let help = "Ten letters a second: a is dark, m is full strength, and z is about twice that";
        if field(form.ui, "Letters", |ui| text_box(ui, &mut letters, "")).on_hover_text(help).changed() {
            form.set(keys::PATTERN, (!letters.is_empty()).then(|| letters.into()));
        }
    }
}
