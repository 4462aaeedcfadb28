//! Every key and value of what is selected, whether or not the editor knows the key.

use std::collections::BTreeSet;

use egui::{Align, DragValue, Id, Key, Layout, Ui};
use egui_material_icons::icons;
use hammerite_core::{Edit, Owner, Value};
use hammerite_edit::Editor;

use super::{MOST_INSPECTED, common};
use crate::widgets::{self, field};

/// The selected faces or objects, or with none the map.
fn owners(editor: &Editor) -> impl Iterator<Item = Owner> + '_ {
    let selection = editor.selection();
    let faces = selection.faces.iter().copied().map(Owner::Face);
    faces
        .chain(selection.objects.iter().map(|object| Owner::from(*object)))
        .chain(selection.is_empty().then_some(Owner::Map))
}

fn set(editor: &mut Editor, key: &str, value: Option<Value>) {
    editor.adjust("Set property", &Edit::SetProperty { owners: owners(editor).collect(), key: key.into(), value });
}

pub fn ui(ui: &mut Ui, editor: &mut Editor) {
    let bags: Vec<_> =
        owners(editor).take(MOST_INSPECTED).filter_map(|it| editor.map().properties_of(it).cloned()).collect();
    for key in bags.iter().flat_map(|bag| bag.iter().map(|(key, _)| key)).collect::<BTreeSet<_>>() {
        let shared = common(bags.iter().map(|bag| bag.get(key))).flatten();
        let mut value = shared.cloned().unwrap_or(Value::Text(String::new()));
        field(ui, key, |ui| {
            let row = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if widgets::small_button(ui, icons::ICON_CLOSE, "Remove") {
                    set(editor, key, None);
                }
                let control = ui
                    .with_layout(Layout::left_to_right(Align::Center), |ui| control(ui, &mut value, shared.is_none()));
                if control.inner.changed() {
                    set(editor, key, Some(value));
                }
                control.inner
            });
            row.inner
        });
    }
    add_row(ui, editor);
}

fn control(ui: &mut Ui, value: &mut Value, is_mixed: bool) -> egui::Response {
    let number = |ui: &mut Ui, number: &mut f64| {
        let speed = (number.abs() * 0.01).max(0.01);
        ui.add(DragValue::new(number).speed(speed).update_while_editing(false))
    };
    match value {
        Value::Bool(on) => ui.checkbox(on, ""),
        Value::Number(one) => number(ui, one),
        Value::Text(text) => widgets::text_box(ui, text, if is_mixed { "Mixed" } else { "" }),
        Value::Numbers(many) => {
            let controls: Vec<_> =
                many.iter_mut().take(4).map(|one| widgets::named(number(ui, one), "Number")).collect();
            controls.into_iter().reduce(|all, one| all | one).unwrap_or_else(|| ui.weak("Empty list"))
        }
    }
}

fn add_row(ui: &mut Ui, editor: &mut Editor) {
    let id = Id::unique("new property");
    let mut line: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    if widgets::text_box(ui, &mut line, "Add: key = value").lost_focus()
        && ui.input(|input| input.key_pressed(Key::Enter))
    {
        let (key, value) = line.split_once('=').unwrap_or((&line, ""));
        if !key.trim().is_empty() {
            set(editor, key.trim(), Some(parse(value.trim())));
        }
        line.clear();
    }
    ui.data_mut(|data| data.insert_temp(id, line));
}

/// What typed text stands for: a switch, a number, several numbers, or else itself.
fn parse(text: &str) -> Value {
    let words = text.split([' ', ',']).filter(|word| !word.is_empty());
    let numbers: Option<Vec<f64>> =
        words.map(|word| word.parse().ok().filter(|number: &f64| number.is_finite())).collect();
    match (text.parse(), numbers.unwrap_or_default().as_slice()) {
        (Ok(on), _) => Value::Bool(on),
        (_, []) => Value::Text(text.trim_matches('"').into()),
        (_, [one]) => Value::Number(*one),
        (_, many) => Value::Numbers(many.to_vec()),
    }
}
