//! The control for one property, whatever it holds. What is not set is faint, and what differs says so.

use std::sync::Arc;

use egui::{Checkbox, ComboBox, DragValue, Popup, Response, Ui, vec2};
use egui_material_icons::icons::*;
use hammerite_core::Value;
use hammerite_edit::{Editor, FilePurpose, Setting, Shared, parse_value, value_text};
use hammerite_formats::definitions::{Field, FieldKind};

use crate::theme;
use crate::widgets::{self, field};

/// A control's response, and the value that the designer gave it.
type Outcome = (Response, Option<Value>);

/// A field that no definition has.
pub fn described(key: &str, [label, help]: [&str; 2], kind: FieldKind, default: Option<Value>) -> Arc<Field> {
    Arc::new(Field { key: key.into(), label: label.into(), help: help.into(), kind, default, range: None })
}

pub fn row(ui: &mut Ui, editor: &mut Editor, setting: &Setting) {
    let mut given = None;
    let control = ui.push_id(&setting.field.key, |ui| {
        field(ui, setting.field.caption(), |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            let size = vec2((ui.available_width() - theme::ROW - 3.0).max(0.0), theme::ROW);
            let control = ui.allocate_ui(size, |ui| {
                ui.set_width(size.x);
                if setting.value == Shared::Unset {
                    ui.visuals_mut().override_text_color = Some(theme::WEAK);
                }
                control(ui, editor, setting)
            });
            given = control.inner.1.map(Some);
            if setting.value != Shared::Unset && widgets::small_button(ui, ICON_CLOSE, "Unset") {
                given = Some(None);
            }
            control.inner.0
        })
    });
    control.inner.on_hover_ui(|ui| {
        ui.strong(setting.field.caption());
        ui.weak(&setting.field.key);
        if !setting.field.help.is_empty() {
            ui.label(&setting.field.help);
        }
    });
    if let Some(value) = given {
        editor.set_setting(setting, value.filter(|value| *value != Value::Text(String::new())));
    }
}

/// What a control says in place of a value.
fn absence(setting: &Setting) -> &'static str {
    if setting.value == Shared::Mixed { "Mixed" } else { "Unset" }
}

/// A value that does not fit its field, as an imported one may not, is edited as text.
fn control(ui: &mut Ui, editor: &mut Editor, setting: &Setting) -> Outcome {
    let read = setting.shown().map(|it| if let Value::Text(text) = it { parse_value(text) } else { it.clone() });
    match (&setting.field.kind, read) {
        (FieldKind::Flag, None | Some(Value::Bool(_))) => flag(ui, setting),
        (FieldKind::Number | FieldKind::Integer, None) => number(ui, setting, None),
        (FieldKind::Number | FieldKind::Integer, Some(Value::Number(shown))) => number(ui, setting, Some(shown)),
        (FieldKind::Vector, Some(Value::Numbers(shown))) if shown.len() == 3 => vector(ui, setting, shown),
        (FieldKind::Colour | FieldKind::Colour255, None) => colour(ui, setting, None),
        (FieldKind::Colour | FieldKind::Colour255, Some(Value::Numbers(shown))) if shown.len() >= 3 => {
            colour(ui, setting, Some(shown))
        }
        (FieldKind::Choice(choices), read) => choice(ui, setting, choices, read),
        (FieldKind::Bits(bits), _) => (self::bits(ui, editor, setting, bits), None),
        (FieldKind::Target, _) => target(ui, editor, setting),
        (FieldKind::File(endings), _) => file(ui, editor, setting, endings),
        _ => text(ui, setting, 0.0),
    }
}

fn flag(ui: &mut Ui, setting: &Setting) -> Outcome {
    let (mut is_on, is_unknown) = (setting.shown() == Some(&true.into()), setting.shown().is_none());
    let note = if is_unknown { absence(setting) } else { "" };
    let response = ui.add(Checkbox::new(&mut is_on, note).indeterminate(is_unknown));
    (response.clone(), response.changed().then_some(is_on.into()))
}

fn drag<'a>(value: &'a mut f64, setting: &Setting) -> DragValue<'a> {
    let is_whole = setting.field.kind == FieldKind::Integer;
    let step = setting
        .field
        .range
        .map_or(f64::MAX, |(least, most)| (most - least) / 200.0)
        .min((value.abs() * 0.01).max(0.05));
    let drag =
        DragValue::new(value).range(setting.field.limits()).clamp_existing_to_range(false).update_while_editing(false);
    let text = |number: f64, _| ((number * 1e4).round() / 1e4).to_string();
    if is_whole { drag.speed(0.2).max_decimals(0) } else { drag.speed(step).custom_formatter(text) }
}

fn number(ui: &mut Ui, setting: &Setting, shown: Option<f64>) -> Outcome {
    let start = shown.unwrap_or(0.0);
    let (mut value, absent) = (start, absence(setting));
    let mut drag = drag(&mut value, setting);
    if shown.is_none() {
        drag = drag.custom_formatter(move |number, _| if number == start { absent.into() } else { number.to_string() });
    }
    // A typed zero is a value too, though the control sees no change in it.
    let typed = std::cell::Cell::new(false);
    let parse = |text: &str| text.trim().parse().ok().inspect(|_| typed.set(true));
    let response = ui.add_sized(vec2(ui.available_width(), theme::ROW), drag.custom_parser(parse));
    let is_given = response.changed() || shown.is_none() && typed.get() && response.lost_focus();
    (response, (is_given && value.is_finite()).then_some(value.into()))
}

fn vector(ui: &mut Ui, setting: &Setting, mut shown: Vec<f64>) -> Outcome {
    ui.spacing_mut().button_padding.x = 2.0;
    let size = vec2(((ui.available_width() - 6.0) / 3.0).floor(), theme::ROW);
    let [x, y, z] = [0, 1, 2].map(|axis| {
        let name = format!("{} {}", setting.field.caption(), ["X", "Y", "Z"][axis]);
        widgets::named(ui.add_sized(size, drag(&mut shown[axis], setting)), &name)
    });
    let response = x | y | z;
    (response.clone(), response.changed().then_some(shown.into()))
}

fn colour(ui: &mut Ui, setting: &Setting, shown: Option<Vec<f64>>) -> Outcome {
    let is_linear = setting.field.kind == FieldKind::Colour;
    let mut numbers = shown.clone().unwrap_or(vec![if is_linear { 1.0 } else { 255.0 }; 3]);
    // Quake's tools take a colour whose parts are all within 1 as shares of 255.
    let whole = if numbers[..3].iter().all(|part| *part <= 1.0) { 255.0 } else { 1.0 };
    let mut linear = [0, 1, 2].map(|at| numbers[at] as f32);
    let mut bytes = [0, 1, 2].map(|at| (numbers[at] * whole).round() as u8);
    let mut response =
        if is_linear { ui.color_edit_button_rgb(&mut linear) } else { ui.color_edit_button_srgb(&mut bytes) };
    if response.changed() {
        let rounded = linear.map(|part| (f64::from(part) * 1000.0).round() / 1000.0);
        numbers[..3].copy_from_slice(&if is_linear { rounded } else { bytes.map(f64::from) });
    }
    if let Some(brightness) = numbers.get_mut(3) {
        response |= widgets::named(ui.add(drag(brightness, setting)), "Brightness");
    } else if shown.is_none() {
        ui.weak(absence(setting));
    }
    (response.clone(), response.changed().then_some(numbers.into()))
}

fn choice(ui: &mut Ui, setting: &Setting, choices: &[(Value, String)], read: Option<Value>) -> Outcome {
    let is_shown = |value: &Value| Some(value) == read.as_ref() || Some(value) == setting.shown();
    let label = choices.iter().find(|(value, _)| is_shown(value)).map(|(_, label)| label.clone());
    let label = label.or(setting.shown().map(value_text)).unwrap_or(absence(setting).into());
    let mut chosen = None;
    let list = ComboBox::from_id_salt("choice").width(ui.available_width()).truncate().selected_text(label).show_ui(
        ui,
        |ui| {
            for (value, label) in choices {
                if ui.selectable_label(is_shown(value), label).clicked() {
                    chosen = Some(value.clone());
                }
            }
        },
    );
    (list.response, chosen)
}

fn bits(ui: &mut Ui, editor: &mut Editor, setting: &Setting, bits: &[(u32, String)]) -> Response {
    let [all, any] = setting.bits;
    let column = ui.vertical(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.spacing_mut().item_spacing.y = 0.0;
        for (bit, label) in bits {
            let mut is_on = all & bit == *bit;
            let is_mixed = !is_on && any & bit != 0;
            if ui.add(Checkbox::new(&mut is_on, label).indeterminate(is_mixed)).changed() {
                editor.set_bit(setting, *bit, is_on);
            }
        }
    });
    column.response
}

/// Leaves `spare` points beside it. What was not text stays what it spells, and is set when the box is left.
fn text(ui: &mut Ui, setting: &Setting, spare: f32) -> Outcome {
    use FieldKind::*;
    let is_text = matches!(setting.field.kind, Text | Name | Target | File(_));
    let (own, hint) = match &setting.value {
        Shared::Same(value) => (Some(value), String::new()),
        _ => (None, setting.shown().map_or(absence(setting).into(), value_text)),
    };
    let is_text = is_text && own.is_none_or(|value| matches!(value, Value::Text(_)));
    let (id, stored) = (ui.scope_id().with("typing"), own.map(value_text).unwrap_or_default());
    let mut line = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| stored.clone());
    let width = (ui.available_width() - spare).max(0.0);
    let edit = egui::TextEdit::singleline(&mut line).hint_text(hint).margin(vec2(6.0, 3.0));
    let response = ui.add(edit.desired_width(width));
    if response.has_focus() && !is_text {
        ui.data_mut(|data| data.insert_temp(id, line.clone()));
    }
    let given = match is_text {
        true => response.changed().then(|| line.into()),
        false => (response.lost_focus() && line != stored).then(|| parse_value(line.trim())),
    };
    (response, given)
}

fn target(ui: &mut Ui, editor: &mut Editor, setting: &Setting) -> Outcome {
    let (response, mut given) = text(ui, setting, theme::ROW + 3.0);
    Popup::menu(&widgets::icon_button(ui, ICON_EXPAND_MORE, "Choose a target", false, theme::ROW)).show(|ui| {
        if setting.field.key == hammerite_core::keys::TARGETS[0] {
            widgets::action_button(ui, editor, "entity.link");
        }
        egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            for name in editor.entity_names() {
                if ui.button(&name).clicked() {
                    given = Some(name.into());
                }
            }
        });
    });
    (response, given)
}

fn file(ui: &mut Ui, editor: &mut Editor, setting: &Setting, endings: &[String]) -> Outcome {
    let outcome = text(ui, setting, theme::ROW + 3.0);
    if widgets::small_button(ui, ICON_FOLDER_OPEN, "Choose a file") {
        let (setting, start) = (setting.clone(), editor.suggested_folder());
        let endings = Vec::from_iter(endings.iter().map(String::as_str));
        editor.choose_file("Choose a file", FilePurpose::Open, &endings, start, move |editor, path| {
            editor.set_setting(&setting, Some(editor.name_for_file(&path).into()));
        });
    }
    outcome
}
