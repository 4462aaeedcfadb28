//! Every field of a recipe.

use std::ops::RangeInclusive;

use egui::{CollapsingHeader, DragValue, Response, Slider, SliderClamping, Ui};
use egui_material_icons::icons::ICON_CASINO;
use hammerite_generate::{Climb, ClusterKind, Corridors, Light, OpenGround, Recipe, Relief, RoomKind, RoomShape};
use hammerite_generate::{Route, Textures};

use crate::terrain::percent;
use crate::widgets::{self, field, named};

/// Where the slider of rooms ends. More can be typed.
const USUAL_MOST_ROOMS: u32 = 1000;

pub fn ui(ui: &mut Ui, recipe: &mut Recipe) {
    field(ui, "Seed", |ui| {
        let seed = ui.add(DragValue::new(&mut recipe.seed).speed(0.1));
        if widgets::small_button(ui, ICON_CASINO, "Next seed") {
            recipe.seed = recipe.seed.wrapping_add(1);
        }
        seed
    });
    let mut rooms = recipe.room_count().try_into().unwrap_or(u32::MAX);
    let slider = Slider::new(&mut rooms, 1..=USUAL_MOST_ROOMS).logarithmic(true).clamping(SliderClamping::Never);
    if field(ui, "Rooms", |ui| ui.add(slider))
        .on_hover_text("Once this is set, the counts below are proportions.")
        .changed()
    {
        recipe.rooms = Some(rooms);
    }
    field(ui, "Loops", |ui| ui.add(percent(&mut recipe.loops, 1.0, 0.0..=100.0).clamping(SliderClamping::Edits)));
    let routes = [(Route::Straight, "Straight"), (Route::LShaped, "L-shaped"), (Route::Winding, "Winding")];
    one_of(ui, "Route", &mut recipe.corridors.route, routes);
    whole(ui, "Depth", &mut recipe.depth, Recipe::DEPTHS, 64).on_hover_text("How far apart the floors may be.");
    whole(ui, "Room gap", &mut recipe.room_gap, Recipe::GAPS, 1);
    whole(ui, "Cluster gap", &mut recipe.cluster_gap, Recipe::GAPS, 1);
    whole(ui, "Cell", &mut recipe.cell, Recipe::CELLS, 64).on_hover_text("Gaps and the sizes of rooms are in cells.");
    text(ui, "Name", &mut recipe.name);
    ui.add_space(4.0);
    let widths = recipe.corridor_widths();
    ui.collapsing("Corridors", |ui| corridors(ui, &mut recipe.corridors, widths));
    ui.collapsing("Open ground", |ui| optional(ui, "Terrain", &mut recipe.ground, ground));
    kinds(ui, "cluster", &mut recipe.clusters, |kind| (kind.source(), kind.count), cluster);
}

fn corridors(ui: &mut Ui, corridors: &mut Corridors, widths: RangeInclusive<i32>) {
    whole(ui, "Width", &mut corridors.width, widths, 16);
    whole(ui, "Height", &mut corridors.height, *Recipe::HEIGHTS.start()..=512, 16);
    field(ui, "Arched", |ui| ui.checkbox(&mut corridors.arched, ""));
    one_of(ui, "Climb", &mut corridors.climb, [(Climb::Stairs, "Stairs"), (Climb::Ramps, "Ramps")]);
    looks(ui, &mut corridors.textures, &mut corridors.light);
}

fn ground(ui: &mut Ui, ground: &mut OpenGround) {
    relief(ui, &mut ground.noise);
    for (name, texture) in
        [("Sky", &mut ground.sky), ("Ground", &mut ground.texture), ("Hilltops", &mut ground.hilltops)]
    {
        text(ui, name, texture);
    }
}

fn cluster(ui: &mut Ui, kind: &mut ClusterKind) {
    identity(ui, &mut kind.name, &mut kind.tag, &mut kind.count);
    optional(ui, "Height noise", &mut kind.height_noise, relief);
    optional(ui, "Shift noise", &mut kind.shift_noise, relief);
    kinds(ui, "room", &mut kind.rooms, |kind| (kind.source(), kind.count), room);
}

fn room(ui: &mut Ui, kind: &mut RoomKind) {
    identity(ui, &mut kind.name, &mut kind.tag, &mut kind.count);
    span(ui, "Size", &mut kind.size, Recipe::SIZES, 1);
    span(ui, "Height", &mut kind.height, Recipe::HEIGHTS, 16);
    let shapes = [(RoomShape::Plain, "Plain"), (RoomShape::Vaulted, "Vaulted"), (RoomShape::Cavern, "Cavern")];
    one_of(ui, "Shape", &mut kind.shape, shapes);
    field(ui, "Pillars", |ui| ui.checkbox(&mut kind.pillars, ""));
    field(ui, "Only once", |ui| ui.checkbox(&mut kind.consume_once, "")).on_hover_text("Entering it uses it up.");
    looks(ui, &mut kind.textures, &mut kind.light);
}

fn identity(ui: &mut Ui, name: &mut String, tag: &mut String, count: &mut u32) {
    text(ui, "Name", name);
    text(ui, "Tag", tag);
    field(ui, "Count", |ui| ui.add(DragValue::new(count).speed(0.1)));
}

fn looks(ui: &mut Ui, Textures { floor, wall, ceiling, trim }: &mut Textures, light: &mut Light) {
    for (name, texture) in [("Floor", floor), ("Wall", wall), ("Ceiling", ceiling), ("Trim", trim)] {
        text(ui, name, texture);
    }
    field(ui, "Light", |ui| {
        let mut colour = <[f64; 3]>::from(light.color).map(|part| part as f32);
        if named(ui.color_edit_button_rgb(&mut colour), "Light colour").changed() {
            light.color = colour.map(|part| (f64::from(part) * 100.0).round() / 100.0).into();
        }
        ui.add(DragValue::new(&mut light.brightness).range(0.0..=100.0).speed(0.01))
    });
}

fn relief(ui: &mut Ui, relief: &mut Relief) {
    whole(ui, "Amplitude", &mut relief.amplitude, Relief::AMPLITUDES, 1);
    whole(ui, "Wavelength", &mut relief.wavelength, Relief::WAVELENGTHS, 1);
    whole(ui, "Octaves", &mut relief.octaves, Relief::OCTAVES, 1);
}

/// A list whose members fold away, and can be added and removed.
fn kinds<T: Default>(
    ui: &mut Ui,
    noun: &str,
    list: &mut Vec<T>,
    title: fn(&T) -> (&str, u32),
    form: fn(&mut Ui, &mut T),
) {
    let mut removed = None;
    for (index, kind) in list.iter_mut().enumerate() {
        let (name, count) = title(kind);
        CollapsingHeader::new(format!("{name} × {count}")).id_salt((noun, index)).show(ui, |ui| {
            form(ui, kind);
            if ui.button(format!("Remove this kind of {noun}")).clicked() {
                removed = Some(index);
            }
        });
    }
    removed.map(|index| list.remove(index));
    if ui.button(format!("Add a kind of {noun}")).clicked() {
        list.push(T::default());
    }
}

fn optional<T: Default>(ui: &mut Ui, name: &str, value: &mut Option<T>, form: fn(&mut Ui, &mut T)) {
    let mut is_on = value.is_some();
    if field(ui, name, |ui| ui.checkbox(&mut is_on, "")).changed() {
        *value = is_on.then(T::default);
    }
    if let Some(value) = value {
        ui.indent(name, |ui| form(ui, value));
    }
}

fn one_of<T: PartialEq, const N: usize>(ui: &mut Ui, name: &str, value: &mut T, choices: [(T, &str); N]) {
    field(ui, name, |ui| {
        for (choice, label) in choices {
            ui.selectable_value(value, choice, label);
        }
        ui.response()
    });
}

fn text(ui: &mut Ui, name: &str, text: &mut String) {
    field(ui, name, |ui| widgets::text_box(ui, text, ""));
}

/// A value from a file that is out of range stays as it is, for the plan to say why it is refused.
fn whole(ui: &mut Ui, name: &str, value: &mut i32, range: RangeInclusive<i32>, step: i32) -> Response {
    let is_wide = range.end() - range.start() > 100 * step;
    field(ui, name, |ui| {
        ui.add(Slider::new(value, range).step_by(step.into()).logarithmic(is_wide).clamping(SliderClamping::Edits))
    })
}

/// Each end pushes the other along.
fn span(ui: &mut Ui, name: &str, (least, most): &mut (i32, i32), range: RangeInclusive<i32>, step: i32) {
    let end = |ui: &mut Ui, value: &mut i32| {
        let number = DragValue::new(value).range(range.clone()).clamp_existing_to_range(false);
        let response = ui.add(number.speed(f64::from(step) / 8.0).update_while_editing(false));
        if response.changed() {
            *value = (*value + step / 2) / step * step;
        }
        response
    };
    field(ui, name, |ui| {
        let first = end(ui, least);
        ui.weak("to");
        if named(end(ui, most), &format!("{name} at most")).changed() {
            *least = (*least).min(*most);
        } else if first.changed() {
            *most = (*most).max(*least);
        }
        first
    });
}
