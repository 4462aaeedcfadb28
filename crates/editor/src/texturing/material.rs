//! The material panel: the synthesizer's parameters for one texture, with a preview.

use egui::{ComboBox, ScrollArea, Slider, Ui};
use hammerite_edit::{Editor, texture_of};
use hammerite_material::{Inclusion, Metal, PRESETS, Params, Texture};

use super::preview::Preview;
use crate::panels::Panel;
use crate::{theme, widgets};

#[derive(Default)]
pub struct MaterialPanel {
    /// The selected face's texture and the one in hand, as they were. Whichever changed last is the subject.
    seen: [Option<String>; 2],
    subject: Option<String>,
    preview: Preview,
}

impl Panel for MaterialPanel {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let now = [editor.lead_face().map(|face| texture_of(editor.map(), face)), editor.current_texture()];
        for (seen, now) in self.seen.iter_mut().zip(now).filter(|(seen, now)| seen.as_deref() != *now) {
            *seen = now.map(String::from);
            self.subject = seen.clone().filter(|name| !name.is_empty()).or(self.subject.take());
        }
        let Some(name) = self.subject.clone() else {
            return widgets::empty_note(ui, "Click a wall or a texture to give it relief and gloss.");
        };
        let texture = editor.textures.get(&name);
        if let Some(why) = &texture.missing {
            return widgets::empty_note(ui, &format!("{name} is missing: {why}."));
        }
        heading(ui, editor, &name);
        self.preview.ui(ui, &editor.textures, &name, (ui.available_height() * 0.36).clamp(80.0, 260.0));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            notes(ui, &texture);
            let before = editor.material(&name);
            let params = controls(ui, before.clone());
            if let Some(params) = params.filter(|params| Some(params) != before.as_ref()) {
                editor.try_material(&name, params);
            }
            ui.add_enabled_ui(texture.maps.is_some(), |ui| {
                ui.horizontal_wrapped(|ui| {
                    for (label, labpbr) in [("Write maps…", false), ("Write labPBR maps…", true)] {
                        if ui.button(label).clicked() {
                            editor.export_maps(&name, labpbr);
                        }
                    }
                });
            });
        });
    }
}

fn heading(ui: &mut Ui, editor: &mut Editor, name: &str) {
    let is_unsaved = editor.textures.has_trial(name);
    let title = if is_unsaved {
        egui::RichText::new(format!("{name} · not saved")).color(theme::WARNING)
    } else {
        name.into()
    };
    let buttons = |ui: &mut Ui| {
        if ui
            .add_enabled(is_unsaved, egui::Button::new("Save"))
            .on_hover_text("Saves NAME.material beside the texture")
            .clicked()
        {
            editor.save_material(name);
        }
        if ui.add_enabled(is_unsaved, egui::Button::new("Revert")).clicked() {
            editor.revert_material(name);
        }
    };
    egui::Sides::new().shrink_left().truncate().height(theme::ROW).show(ui, |ui| ui.label(title), buttons);
}

fn notes(ui: &mut Ui, texture: &Texture) {
    for (kind, _) in ["normal", "specular"].into_iter().zip(texture.has_own_maps()).filter(|(_, is_own)| *is_own) {
        ui.weak(format!("It has its own {kind} map, which wins over the painted one."));
    }
    texture.warnings.iter().for_each(|warning| drop(ui.colored_label(theme::WARNING, warning)));
}

/// The parameters as the designer leaves them.
fn controls(ui: &mut Ui, mut params: Option<Params>) -> Option<Params> {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 5.0;
        for (name, preset) in PRESETS.into_iter().chain([("flat", Params::FLAT)]) {
            let label = name[..1].to_uppercase() + &name[1..];
            if ui.add(egui::Button::new(label).selected(*params.as_ref().unwrap_or(&Params::FLAT) == preset)).clicked()
            {
                params = Some(preset);
            }
        }
    });
    let mut edited = params.clone().unwrap_or(Params::FLAT);
    widgets::section(ui, "Relief", |ui| {
        slider(ui, "Depth", &mut edited.depth, Params::MAX_DEPTH, "Units from the top of the relief to its bottom");
        slider(ui, "Softness", &mut edited.softness, Params::MAX_SOFTNESS, "Texels over which the relief is smoothed");
        slider(ui, "Occlusion", &mut edited.occlusion, 1.0, "How much the hollows are darkened");
        ui.checkbox(&mut edited.inverted, "Paler is lower");
    });
    widgets::section(ui, "Surface", |ui| {
        slider(ui, "Smoothness", &mut edited.smoothness, 1.0, "From matte to a mirror");
        slider(ui, "Wear", &mut edited.wear, 1.0, "How much rougher the hollows are than the tops");
        metal(ui, "Metal", &mut edited.metal);
        if edited.metal.is_none() {
            slider(ui, "Reflectance", &mut edited.reflectance, 1.0, "F0: the share of light that is mirrored head-on");
            slider(ui, "Porosity", &mut edited.porosity, 1.0, "How much water it soaks up, for games that have rain");
        }
        slider(ui, "Glow", &mut edited.emission, 1.0, "How much of its colour it gives off. This lights the level");
    });
    widgets::section(ui, "Inclusion", |ui| inclusion(ui, &mut edited.inclusion));
    (params.is_some() || edited != Params::FLAT).then_some(edited)
}

fn inclusion(ui: &mut Ui, inclusion: &mut Option<Inclusion>) {
    let mut is_there = inclusion.is_some();
    if ui.checkbox(&mut is_there, "Has veins or flecks of another material").changed() {
        *inclusion = is_there.then(Inclusion::default);
    }
    let Some(inclusion) = inclusion else { return };
    widgets::field(ui, "Their colour", |ui| ui.color_edit_button_srgb(&mut inclusion.colour));
    widgets::field(ui, "Ground colour", |ui| ui.color_edit_button_srgb(&mut inclusion.ground));
    slider(ui, "Their gloss", &mut inclusion.smoothness, 1.0, "Their smoothness");
    slider(ui, "Their height", &mut inclusion.height, 1.0, "From the bottom of the relief to its top");
    metal(ui, "Their metal", &mut inclusion.metal);
    slider(ui, "Their glow", &mut inclusion.glow, 1.0, "How much of their colour they give off");
}

fn slider(ui: &mut Ui, name: &str, value: &mut f32, most: f32, help: &str) {
    widgets::field(ui, name, |ui| {
        ui.add(Slider::new(value, 0.0..=most).clamping(egui::SliderClamping::Edits).max_decimals(2))
    })
    .on_hover_text(help);
}

fn metal(ui: &mut Ui, name: &str, metal: &mut Option<Metal>) {
    let text = |metal: Option<Metal>| match metal {
        None => "None".into(),
        Some(Metal::Coloured) => "Of its own colour".into(),
        Some(named) => format!("{named:?}"),
    };
    widgets::field(ui, name, |ui| {
        let choices = ComboBox::from_id_salt(name).selected_text(text(*metal)).show_ui(ui, |ui| {
            for choice in [None].into_iter().chain(Metal::ALL.map(Some)) {
                ui.selectable_value(metal, choice, text(choice));
            }
        });
        choices.response
    });
}
