//! Controls that show one object's properties, and set them on several.

use std::ops::RangeInclusive;

use egui::{ComboBox, DragValue, Response, Slider, Ui};
use glam::DVec3;
use hammerite_core::{Edit, Owner, Properties, Value};
use hammerite_edit::Editor;

use crate::widgets::{MIXED, field};

pub struct Form<'a> {
    pub ui: &'a mut Ui,
    /// Those of the first object.
    pub shown: Properties,
    /// Those of the rest.
    others: Vec<Properties>,
    changes: Vec<(&'static str, Option<Value>)>,
}

impl<'a> Form<'a> {
    pub fn new(ui: &'a mut Ui, mut objects: impl Iterator<Item = Properties>) -> Self {
        Self { ui, shown: objects.next().unwrap_or_default(), others: objects.collect(), changes: Vec::new() }
    }

    /// A labelled control for `key`, marked if the objects differ in it.
    fn field(&mut self, name: &str, key: &str, add: impl FnOnce(&mut Ui) -> Response) -> Response {
        let is_mixed = self.others.iter().any(|other| other.get(key) != self.shown.get(key));
        field(self.ui, &if is_mixed { format!("{MIXED}{name}") } else { name.to_owned() }, add)
    }

    pub fn set(&mut self, key: &'static str, value: Option<Value>) {
        self.changes.push((key, value));
    }

    /// Gives what was changed to all of `owners`, as part of one undo step.
    pub fn apply(self, editor: &mut Editor, label: &str, owners: impl FnOnce(&Editor) -> Vec<Owner>) {
        if !self.changes.is_empty() {
            let owners = owners(editor);
            let set = |(key, value): (&str, _)| Edit::SetProperty { owners: owners.clone(), key: key.into(), value };
            editor.adjust(label, &Edit::All(self.changes.into_iter().map(set).collect()));
        }
    }

    /// An imported number may still be text.
    pub fn number(&self, key: &str) -> Option<f64> {
        self.shown.number(key).or_else(|| self.shown.text(key)?.trim().parse().ok())
    }

    /// A number that spans several powers of ten.
    pub fn strength(&mut self, [name, help]: [&str; 2], key: &'static str, default: f64, usual: RangeInclusive<f64>) {
        let mut value = self.number(key).unwrap_or(default);
        let slider =
            Slider::new(&mut value, usual).logarithmic(true).clamping(egui::SliderClamping::Never).max_decimals(2);
        let add = |ui: &mut Ui| {
            ui.spacing_mut().slider_width = (ui.available_width() - 64.0).max(32.0);
            ui.add(slider)
        };
        if self.field(name, key, add).on_hover_text(help).changed() && value.is_finite() {
            self.set(key, Some(value.into()));
        }
    }

    /// A length or an angle from zero to `most`. The default is not stored.
    pub fn amount(&mut self, [name, help]: [&str; 2], key: &'static str, default: f64, most: f64, unit: &str) {
        let mut value = self.number(key).unwrap_or(default);
        let drag = DragValue::new(&mut value)
            .range(0.0..=most)
            .clamp_existing_to_range(false)
            .max_decimals(1)
            .speed(most.sqrt() / 40.0);
        if self.field(name, key, |ui| ui.add(drag.suffix(unit))).on_hover_text(help).changed() {
            self.set(key, (value != default).then(|| value.into()));
        }
    }

    /// A colour picker. `write` turns linear red, green and blue into what is stored.
    pub fn colour_as(&mut self, name: &str, key: &'static str, linear: DVec3, write: fn(DVec3) -> DVec3) {
        let mut colour = linear.as_vec3().to_array();
        if self.field(name, key, |ui| ui.color_edit_button_rgb(&mut colour)).changed() {
            self.set(key, Some(((write(colour.map(f64::from).into()) * 1000.0).round() / 1000.0).into()));
        }
    }

    pub fn colour(&mut self, name: &str, key: &'static str, default: DVec3) {
        self.colour_as(name, key, self.shown.vector(key).unwrap_or(default), |colour| colour);
    }

    /// Returns whether it is ticked.
    pub fn flag(&mut self, [name, help]: [&str; 2], key: &'static str, default: bool) -> bool {
        let mut is_set = self.shown.flag(key).unwrap_or(default);
        if self.field(name, key, |ui| ui.checkbox(&mut is_set, "")).on_hover_text(help).changed() {
            self.set(key, (is_set != default).then(|| is_set.into()));
        }
        is_set
    }

    /// One of some named values, or `other` if it is none of them.
    pub fn choice(
        &mut self,
        name: &str,
        key: &'static str,
        choices: &[(&str, Option<Value>)],
        now: Option<Value>,
        other: &str,
    ) {
        let shown = choices.iter().find(|choice| choice.1 == now).map_or(other, |choice| choice.0);
        let mut chosen = now.clone();
        self.field(name, key, |ui| {
            let list = |ui: &mut Ui| {
                choices.iter().for_each(|(name, value)| _ = ui.selectable_value(&mut chosen, value.clone(), *name))
            };
            ComboBox::from_id_salt(key).selected_text(shown).show_ui(ui, list).response
        });
        if chosen != now {
            self.set(key, chosen);
        }
    }
}
