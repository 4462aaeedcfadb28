//! A terrain's own settings: its layers, its channels, and where it is.

use egui::{Button, ComboBox, DragValue, Ui};
use hammerite_core::sculpting::Posts;
use hammerite_core::{Look, Terrain};
use hammerite_edit::{Editor, HeightRange, TerrainBrush, counted};

use crate::widgets::{self, field, named, vector_field};

pub(super) fn layers(ui: &mut Ui, editor: &mut Editor, terrain: &Terrain) {
    let count = terrain.layers.len().max(Terrain::USUAL_LAYERS.len());
    let old: Vec<String> = (0..=u8::MAX).take(count).map(|layer| terrain.texture(layer).into()).collect();
    let (mut new, in_hand) = (old.clone(), editor.current_texture().map(String::from));
    let chosen = &mut editor.state_mut::<TerrainBrush>().dab.paint_layer;
    rows(ui, "Layer", &mut new, chosen, || in_hand.clone().unwrap_or_else(|| Terrain::USUAL_LAYERS[0].into()));
    if let Some((texture, layer)) = in_hand.zip(new.get_mut(usize::from(*chosen)))
        && ui.add_enabled(*layer != texture, Button::new(format!("Use {texture} for layer {chosen}"))).clicked()
    {
        *layer = texture;
    }
    if new != old {
        change(
            editor,
            "Set terrain layers",
            Terrain { layers: new.into_iter().map(Into::into).collect(), ..terrain.clone() },
        );
    }
}

pub(super) fn channels(ui: &mut Ui, editor: &mut Editor, terrain: &Terrain) {
    let mut channels = terrain.channels.clone();
    let chosen = &mut editor.state_mut::<TerrainBrush>().dab.channel;
    rows(ui, "Channel", &mut channels, chosen, || format!("channel {}", terrain.channels.len()));
    if channels.is_empty() {
        ui.weak("A channel is a value at each post, for the game: wetness, or where trees grow. Add one to name it and export it.");
    }
    if channels != terrain.channels {
        change(editor, "Name terrain channels", Terrain { channels, ..terrain.clone() });
    }
}

/// Names that can be edited and added to, of which one is chosen.
fn rows(ui: &mut Ui, noun: &str, names: &mut Vec<String>, chosen: &mut u8, fresh: impl Fn() -> String) {
    for (number, name) in (0..=u8::MAX).zip(names.iter_mut()) {
        ui.horizontal(|ui| {
            named(ui.radio_value(chosen, number, number.to_string()), &format!("{noun} {number}"));
            if widgets::text_box(ui, name, &format!("{noun} {number}'s name")).gained_focus() {
                *chosen = number;
            }
        });
    }
    if ui.add_enabled(names.len() < Terrain::MOST_LAYERS, Button::new(format!("Add {}", noun.to_lowercase()))).clicked()
    {
        *chosen = names.len() as u8;
        names.push(fresh());
    }
}

pub(super) fn settings(ui: &mut Ui, editor: &mut Editor, terrain: &Terrain) {
    if editor.map().terrains.len() > 1 {
        let mut id = terrain.id;
        field(ui, "Terrain", |ui| {
            let each = |ui: &mut Ui| {
                editor.map().terrains.iter().for_each(|it| drop(ui.selectable_value(&mut id, it.id, it.id.to_string())))
            };
            ComboBox::from_id_salt("terrain").selected_text(terrain.id.to_string()).show_ui(ui, each).response
        });
        editor.choose_terrain(id);
    }
    let ([columns, rows], spacing) = (terrain.grid().posts(), f64::from(terrain.grid().spacing_mm()) / 1000.0);
    ui.weak(format!(
        "{columns} × {rows} posts, {spacing} m apart · {}",
        counted(terrain.sculpture.dabs().len(), "dab")
    ));
    let mut origin = terrain.origin;
    if vector_field(ui, "Origin", &mut origin, 8.0) {
        change(editor, "Move terrain", Terrain { origin, ..terrain.clone() });
    }
    let ground = editor.world().ground(terrain.id);
    let mut scale = ground.map_or(Look::DEFAULT_LIGHTMAP_SCALE, |ground| ground.look().lightmap_scale);
    let texel =
        DragValue::new(&mut scale).range(4.0..=1024.0).max_decimals(1).update_while_editing(false).suffix(" units");
    if field(ui, "Light texel", |ui| ui.add(texel)).changed() {
        change(editor, "Set terrain lightmap", Terrain { lightmap_scale: Some(scale), ..terrain.clone() });
    }
    for (name, height) in ["Black at", "White at"].into_iter().zip(&mut editor.state_mut::<HeightRange>().0) {
        field(ui, name, |ui| ui.add(DragValue::new(height).range(-4000.0..=4000.0).max_decimals(3).suffix(" m")))
            .on_hover_text("The height of that shade in an imported height map.");
    }
    ui.horizontal_wrapped(|ui| {
        ["terrain.import", "terrain.export", "terrain.merge"].map(|id| widgets::action_button(ui, editor, id))
    });
}

/// None of these settings changes a height, so one post is enough to tell whether the sky must follow.
fn change(editor: &mut Editor, label: &str, terrain: Terrain) {
    match editor.terrain_edit(terrain, Posts { first: [0; 2], last: [0; 2] }) {
        Ok(edit) => drop(editor.adjust(label, &edit)),
        Err(why) => editor.refuse(why),
    }
}
