//! The inspector's section for the selected lights.

use std::sync::Arc;

use egui::Ui;
use hammerite_bake::{PATTERNS, SUN_CLASS, is_quake_light, keys};
use hammerite_core::{Entity, Owner, Value};
use hammerite_edit::{Editor, SPOT_CONE, Setting, Shared, selected_lights};
use hammerite_formats::definitions::{Definitions, Field, FieldKind};

use crate::inspector::settings::{self, described};
use crate::widgets::field;

const FALLOFFS: [&str; 6] =
    ["Linear", "1 / distance", "1 / distance²", "None", "Least light", "Softened 1 / distance²"];

/// Lights that have the same keys, whatever their classes.
#[derive(Clone, Copy, PartialEq)]
enum Family {
    Lamp,
    Sun,
    Quake,
}

impl Family {
    fn of(light: &Entity) -> Self {
        match is_quake_light(light) {
            true => Self::Quake,
            false if light.class == SUN_CLASS => Self::Sun,
            false => Self::Lamp,
        }
    }

    fn fields(self) -> Vec<Arc<Field>> {
        let built_in = |class: &str, keys: &[&str]| {
            let fields = Definitions::built_in().classes.get(class).map_or(&[][..], |class| &class.fields);
            Vec::from_iter(keys.iter().filter_map(|key| fields.iter().find(|field| field.key == *key).cloned()))
        };
        use keys::*;
        let own = match self {
            Self::Lamp => built_in("light", &[COLOR, INTENSITY, RADIUS, RANGE, CONE, CONE_INNER]),
            Self::Sun => built_in(SUN_CLASS, &[COLOR, INTENSITY, SPREAD, SKY_COLOR, SKY_INTENSITY, AMBIENT]),
            Self::Quake => quake_fields(),
        };
        [own, built_in("light", &[ON, DYNAMIC, PATTERN])].concat()
    }
}

fn quake_fields() -> Vec<Arc<Field>> {
    let falloffs = (0..).zip(FALLOFFS).map(|(delay, name)| (f64::from(delay).into(), name.into())).collect();
    let brightness = ["Light", "Quake's brightness. At 256 a wall shows its texture unchanged."];
    vec![
        described("_color", ["Colour", ""], FieldKind::Colour255, Some(vec![255.0; 3].into())),
        described("light", brightness, FieldKind::Number, Some(300.0.into())),
        described("wait", ["Fade", "A larger one fades sooner."], FieldKind::Number, Some(1.0.into())),
        described("delay", ["Falloff", ""], FieldKind::Choice(falloffs), Some(0.0.into())),
    ]
}

pub fn applies(editor: &Editor) -> bool {
    selected_lights(editor).next().is_some()
}

/// The keys that other sections leave to this one.
pub fn own_keys(editor: &Editor) -> Vec<String> {
    let families = selected_lights(editor).next().map(|first| [Family::of(first), Family::Lamp]);
    families.into_iter().flatten().flat_map(Family::fields).map(|field| field.key.clone()).collect()
}

/// A change reaches every selected light that is of the first one's family.
pub fn ui(ui: &mut Ui, editor: &mut Editor) {
    let Some(family) = selected_lights(editor).next().map(Family::of) else { return };
    let alike = selected_lights(editor).filter(|light| Family::of(light) == family);
    let owners: Arc<[Owner]> = alike.map(|light| Owner::Entity(light.id)).collect();
    let all = Vec::from_iter(family.fields().into_iter().map(|it| Setting::new(editor.map(), it, owners.clone())));
    let find = |key: &str| all.iter().find(|setting| setting.field.key == key);
    let is_spot = find(keys::CONE).is_some_and(|cone| beam(ui, editor, cone));
    let is_static = find(keys::DYNAMIC).and_then(Setting::shown) == Some(&false.into());
    for setting in &all {
        match setting.field.key.as_str() {
            keys::CONE | keys::CONE_INNER if !is_spot => {}
            keys::PATTERN if is_static => {}
            keys::PATTERN => pattern(ui, editor, setting),
            _ => settings::row(ui, editor, setting),
        }
    }
}

/// Chooses between a point and a spot, and says whether any is a spot.
fn beam(ui: &mut Ui, editor: &mut Editor, cone: &Setting) -> bool {
    let is_mixed = cone.value == Shared::Mixed;
    let is_spot = cone.shown().is_some_and(|degrees| *degrees != 0.0.into());
    field(ui, "Kind", |ui| {
        for (label, value) in [("Point", None), ("Spot", Some(SPOT_CONE.into()))] {
            let is_on = !is_mixed && is_spot == value.is_some();
            if ui.selectable_label(is_on, label).clicked() && !is_on {
                editor.set_setting(cone, value);
            }
        }
        ui.response()
    });
    is_spot || is_mixed
}

/// One key, set by a pattern's name or by its letters.
fn pattern(ui: &mut Ui, editor: &mut Editor, setting: &Setting) {
    let named = PATTERNS.iter().map(|(name, _)| (Value::from(*name), name.to_string()));
    let choices = FieldKind::Choice([("".into(), "steady".into())].into_iter().chain(named).collect());
    let field = described(keys::PATTERN, ["Pattern", "How it flickers."], choices, Some("".into()));
    settings::row(ui, editor, &Setting { field, ..setting.clone() });
    let spelt = PATTERNS.iter().find(|(name, _)| setting.shown() == Some(&Value::from(*name)));
    let field = described(keys::PATTERN, ["Letters", &setting.field.help], FieldKind::Text, None);
    let value = spelt.map_or(setting.value.clone(), |(_, letters)| Shared::Same((*letters).into()));
    ui.push_id("letters", |ui| settings::row(ui, editor, &Setting { field, value, ..setting.clone() }));
}
