//! The inspector's section for the faces that were clicked.

use egui::{Checkbox, ComboBox, DragValue, Ui};
use hammerite_core::{FINEST_LIGHTMAP_SCALE, Look};
use hammerite_edit::{Editor, Request};

use crate::inspector::common;
use crate::widgets;

const COARSEST_LIGHTMAP_SCALE: f64 = 512.0;
const LOCKS: [(&str, &str); 3] = [("uv.lock_default", "As the editor's"), ("uv.lock_on", "On"), ("uv.lock_off", "Off")];

pub fn applies(editor: &Editor) -> bool {
    editor.lead_face().is_some()
}

pub fn ui(ui: &mut Ui, editor: &mut Editor) {
    let Some(lead) = editor.lead_face().and_then(|face| editor.map().face(face)).map(|face| face.look.clone()) else {
        return;
    };
    let looks = || editor.each_aligned_face().filter_map(|face| editor.map().face(face)).map(|face| &face.look);
    let texture = common(looks().map(|look| &look.texture)).cloned();
    let (scale, hidden) = (common(looks().map(|look| look.lightmap_scale)), common(looks().map(|look| look.hidden)));
    widgets::field(ui, "Texture", |ui| {
        let name = texture.as_deref().map_or("Mixed", |name| if name.is_empty() { "None" } else { name });
        let response = ui.add(egui::Button::new(name).truncate()).on_hover_text("Show it in the browser");
        if response.clicked() {
            editor.run("face.take");
            editor.request(Request::Show("Textures"));
        }
        response
    });
    let Look { mut lightmap_scale, hidden: mut is_hidden, .. } = lead;
    let number = DragValue::new(&mut lightmap_scale)
        .range(FINEST_LIGHTMAP_SCALE..=COARSEST_LIGHTMAP_SCALE)
        .clamp_existing_to_range(false);
    let number = number.speed(0.25).max_decimals(0).update_while_editing(false).prefix(if scale.is_none() {
        widgets::MIXED
    } else {
        ""
    });
    let help = "Units that one texel of light covers. Fewer give sharper shadows, and a longer bake.";
    if widgets::field(ui, "Lightmap", |ui| ui.add(number.suffix(" units a texel"))).on_hover_text(help).changed() {
        editor.adjust_looks("Set lightmap scale", |look| look.lightmap_scale = lightmap_scale);
    }
    widgets::field(ui, "Texture lock", |ui| lock(ui, editor));
    if widgets::field(ui, "Hidden", |ui| {
        ui.add(Checkbox::new(&mut is_hidden, "Not drawn").indeterminate(hidden.is_none()))
    })
    .changed()
    {
        editor.adjust_looks("Hide face", |look| look.hidden = is_hidden);
    }
}

fn lock(ui: &mut Ui, editor: &mut Editor) -> egui::Response {
    let is_on = |id| hammerite_edit::Action::find(id).is_some_and(|action| action.is_on(editor));
    let (chosen, text) = LOCKS.into_iter().find(|(id, _)| is_on(id)).unwrap_or(LOCKS[0]);
    let choices = ComboBox::from_id_salt("lock").selected_text(text).show_ui(ui, |ui| {
        for (id, text) in LOCKS {
            if ui.selectable_label(id == chosen, text).clicked() {
                editor.run(id);
            }
        }
    });
    choices.response
}
