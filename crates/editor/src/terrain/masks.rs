//! Choosing the terrain brush's mask, and how it lies.

use egui::{Button, ColorImage, Image, Slider, TextureHandle, TextureOptions, Ui, vec2};
use hammerite_core::Terrain;
use hammerite_core::sculpting::{Dab, Mask};
use hammerite_edit::{Editor, TerrainBrush};
use rustc_hash::FxHashMap;

use super::brush::{in_units, percent};
use crate::widgets::{self, field, named};

/// Texels along a thumbnail's side, and points along its button's.
const TEXELS: usize = 64;
const SIDE: f32 = 34.0;

/// Holds a thumbnail for each mask, by its hash.
#[derive(Default)]
pub(super) struct Picker(FxHashMap<u64, TextureHandle>);

impl Picker {
    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor, terrain: &Terrain) {
        let brush = editor.state_mut::<TerrainBrush>();
        terrain.sculpture.masks().for_each(|mask| brush.offer("Stored in the map", mask));
        let chosen = &mut brush.dab.mask_hash;
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().button_padding, ui.spacing_mut().item_spacing) = (vec2(2.0, 2.0), vec2(3.0, 3.0));
            if ui.add_sized([SIDE + 4.0; 2], Button::new("None").selected(*chosen == 0)).clicked() {
                *chosen = 0;
            }
            for choice in &brush.masks {
                let load = || ui.ctx().load_texture(&choice.name, thumbnail(&choice.mask), TextureOptions::LINEAR);
                let image = Image::new(&*self.0.entry(choice.mask.hash()).or_insert_with(load))
                    .fit_to_exact_size(vec2(SIDE, SIDE));
                let button = ui.add(Button::image(image).selected(*chosen == choice.mask.hash()));
                if named(button, &choice.name).on_hover_text(&choice.name).clicked() {
                    *chosen = choice.mask.hash();
                }
            }
        });
        if brush.mask().is_some() {
            placement(ui, brush);
        }
        widgets::action_button(ui, editor, "terrain.mask");
    }
}

fn placement(ui: &mut Ui, TerrainBrush { dab, angle_jitter, follows_stroke, .. }: &mut TerrainBrush) {
    let degrees = in_units(&mut dab.mask_angle, 65_536.0 / 360.0);
    field(ui, "Angle", |ui| ui.add(Slider::from_get_set(0.0..=359.0, degrees).fixed_decimals(0).suffix("°")));
    field(ui, "Angle jitter", |ui| ui.add(percent(angle_jitter, 1.0, 0.0..=100.0)));
    let aspect = in_units(&mut dab.mask_aspect_q8, Dab::SQUARE_ASPECT.into());
    field(ui, "Aspect", |ui| ui.add(Slider::from_get_set(0.0625..=16.0, aspect).logarithmic(true).max_decimals(2)));
    ui.horizontal_wrapped(|ui| {
        for (flag, name) in [(Dab::MIRROR, "Mirror"), (Dab::SQUARE, "Square"), (Dab::BICUBIC, "Bicubic")] {
            if ui.checkbox(&mut (dab.mask_flags & flag != 0), name).changed() {
                dab.mask_flags ^= flag;
            }
        }
        ui.checkbox(follows_stroke, "Follow the stroke");
    });
}

fn thumbnail(mask: &Mask) -> ColorImage {
    let [width, height] = mask.size().map(|side| side as usize);
    let texel = |index: usize| {
        let (column, row) = (index % TEXELS * width / TEXELS, (TEXELS - 1 - index / TEXELS) * height / TEXELS);
        (mask.values()[row * width + column] >> 8) as u8
    };
    ColorImage::from_gray_iter([TEXELS; 2], (0..TEXELS * TEXELS).map(texel))
}
