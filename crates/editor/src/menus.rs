//! The menu bar and the right-click menu, both made from the action table.

use egui::{Atom, Button, MenuBar, RichText, Ui, vec2};
use egui_material_icons::icons::ICON_CHECK;
use hammerite_edit::{Action, Editor, MENUS, TABLE};

use crate::{theme, widgets};

/// The menus whose actions a right click offers directly. The others are submenus there.
const AT_HAND: [&str; 3] = ["Edit", "Brush", "Light"];

/// An action, with the number of its list in the table.
type Entry = (usize, &'static Action);

fn entries(wanted: impl Fn(&Action) -> bool) -> Vec<Entry> {
    let all = TABLE.iter().enumerate().flat_map(|(list, actions)| actions.iter().map(move |action| (list, action)));
    all.filter(|(_, action)| wanted(action)).collect()
}

/// Draws the menu bar.
pub fn bar(ui: &mut Ui, editor: &mut Editor) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        ui.spacing_mut().item_spacing.x = 0.0;
        for menu in MENUS {
            let in_menu = |action: &Action| top_menu(action) == menu;
            ui.menu_button(menu, |ui| sheet(ui, |ui| contents(ui, editor, &entries(in_menu))));
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let unsaved = if editor.document.is_modified() { "  ·  unsaved" } else { "" };
            ui.add_space(6.0);
            ui.weak(format!("{}{unsaved}", editor.map_name()));
        });
    });
}

/// Draws what a right click in the viewport offers.
pub fn context(ui: &mut Ui, editor: &mut Editor) {
    let offered = entries(|action| action.in_context_menu && editor.can_run(action));
    sheet(ui, |ui| {
        let from = |menu: &'static str| offered.iter().map(|it| it.1).filter(move |it| top_menu(it) == menu);
        let (flat, folded): (Vec<_>, Vec<_>) =
            MENUS.into_iter().filter(|menu| from(menu).next().is_some()).partition(|menu| AT_HAND.contains(menu));
        for menu in flat {
            from(menu).for_each(|action| item(ui, editor, action));
            ui.separator();
        }
        for menu in folded {
            submenu(ui, menu, |ui| from(menu).for_each(|action| item(ui, editor, action)));
        }
    });
}

fn top_menu(action: &Action) -> &'static str {
    action.menu.split('/').next().unwrap_or_default()
}

/// The inside of any menu. It scrolls if the window is too low for it.
fn sheet(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.set_min_width(210.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    let most = ui.ctx().content_rect().height() - 48.0;
    egui::ScrollArea::vertical().max_height(most).min_scrolled_height(most).show(ui, contents);
}

fn contents(ui: &mut Ui, editor: &mut Editor, entries: &[Entry]) {
    let mut submenus = Vec::new();
    let mut previous = None;
    for &(list, action) in entries {
        let inner = action.menu.split_once('/').map(|(_, inner)| inner);
        if inner.is_some() && submenus.contains(&inner) {
            continue;
        }
        if previous.replace(list).is_some_and(|previous| previous != list) {
            ui.separator();
        }
        match inner {
            None => item(ui, editor, action),
            Some(name) => submenu(ui, name, |ui| {
                for (_, member) in entries.iter().filter(|(_, other)| other.menu == action.menu) {
                    item(ui, editor, member);
                }
                if action.menu == "File/Open recent" {
                    recent_files(ui, editor);
                }
            }),
        }
        submenus.push(inner);
    }
}

fn submenu(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    ui.menu_button((tick(false), name), |ui| sheet(ui, contents));
}

fn tick(on: bool) -> Atom<'static> {
    use egui::AtomExt;
    let colour = if on { theme::ACCENT } else { egui::Color32::TRANSPARENT };
    let mark = RichText::new(if on { ICON_CHECK.codepoint } else { "" }).font(theme::icon_font(14.0)).color(colour);
    if on { mark.atom_size(vec2(16.0, 14.0)) } else { Atom::default().atom_size(vec2(16.0, 14.0)) }
}

fn item(ui: &mut Ui, editor: &mut Editor, action: &Action) {
    let button = Button::new((tick(action.is_on(editor)), action.label));
    let response = ui.add_enabled(editor.can_run(action), button.shortcut_text(widgets::shortcut_text(editor, action)));
    if response.on_hover_text(action.help).on_disabled_hover_text(action.help).clicked() {
        editor.run(action.id);
    }
}

fn recent_files(ui: &mut Ui, editor: &mut Editor) {
    for path in editor.preferences.recent.clone() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if ui.button((tick(false), name.as_ref())).on_hover_text(path.display().to_string()).clicked() {
            editor.open_after_asking(path);
        }
    }
}
