//! The one set of colours, spacings and fonts.

use egui::epaint::text::VariationCoords;
use egui::style::{ScrollStyle, WidgetVisuals};
use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame, Margin, Shadow, Stroke,
    Style, TextStyle, Theme, vec2,
};
use hammerite_edit::Colour;

/// Behind everything: the bars, and the gaps between panels.
pub const FRAME: Color32 = Color32::from_rgb(19, 20, 24);
/// A panel's background.
pub const PANEL: Color32 = Color32::from_rgb(29, 31, 36);
/// Menus, dialogs and tooltips.
pub const RAISED: Color32 = Color32::from_rgb(37, 39, 46);
/// Buttons and fields at rest.
pub const CONTROL: Color32 = Color32::from_rgb(46, 49, 57);
/// Buttons and rows under the mouse.
pub const HOVERED: Color32 = Color32::from_rgb(59, 63, 73);
/// Hairlines.
pub const LINE: Color32 = Color32::from_rgb(52, 55, 63);
/// Headings and what is active.
pub const STRONG: Color32 = Color32::from_rgb(242, 244, 248);
/// Ordinary text.
pub const TEXT: Color32 = Color32::from_rgb(203, 207, 216);
/// Captions and hints.
pub const WEAK: Color32 = Color32::from_rgb(140, 146, 160);
/// Focus, progress and links.
pub const ACCENT: Color32 = Color32::from_rgb(84, 170, 255);
/// Behind what is selected.
pub const SELECTED: Color32 = Color32::from_rgb(40, 78, 124);
/// Warnings.
pub const WARNING: Color32 = Color32::from_rgb(255, 196, 92);
/// Errors.
pub const ERROR: Color32 = Color32::from_rgb(255, 116, 116);

/// The height of a row in a list, and of a control.
pub const ROW: f32 = 22.0;
/// The space round a panel's contents.
pub const PADDING: i8 = 8;
/// The rounding of controls.
pub const RADIUS: u8 = 4;

const BOLD: &str = "bold";

/// One of the viewport's colours, for use in a panel.
pub fn colour([red, green, blue, opacity]: Colour) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, opacity)
}

/// The heavier font, for headings.
pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

/// The font of icons.
pub fn icon_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(egui_material_icons::FONT_FAMILY.into()))
}

/// The frame of the menu bar, the tool strip and the status bar.
pub fn bar(across: i8, down: i8) -> Frame {
    Frame::NONE.fill(FRAME).inner_margin(Margin::symmetric(across, down))
}

/// The frame of a dialog.
pub fn dialog() -> Frame {
    Frame::NONE.fill(RAISED).stroke(Stroke::new(1.0, LINE)).corner_radius(8).inner_margin(16).shadow(shadow())
}

fn shadow() -> Shadow {
    Shadow { offset: [0, 6], blur: 18, spread: 0, color: Color32::from_black_alpha(110) }
}

/// Gives `context` the editor's look. It takes effect in the next frame.
pub fn install(context: &Context) {
    context.set_fonts(fonts());
    context.set_theme(Theme::Dark);
    context.all_styles_mut(|style| {
        set_sizes(style);
        set_colours(style);
    });
    // Ctrl with plus, minus and digits belongs to the action table.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    // Where a frame is slow, even a quick click seems long.
    context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    let icons = egui_material_icons::font_insert();
    fonts.font_data.insert(icons.name.clone(), icons.data.into());
    fonts.families.insert(icon_font(1.0).family, vec![icons.name.clone(), "430".into()]);
    for (family, weight) in [(FontFamily::Proportional, 430), (FontFamily::Monospace, 430), (bold(1.0).family, 600)] {
        let mut data = FontData::from_static(damascene_fonts_inter::INTER_VARIABLE);
        data.tweak.coords = VariationCoords::new([(b"wght", weight as f32)]);
        fonts.font_data.insert(weight.to_string(), data.into());
        fonts.families.insert(family, vec![weight.to_string()]);
    }
    fonts
}

fn set_sizes(style: &mut Style) {
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(11.0)),
        (TextStyle::Body, FontId::proportional(12.5)),
        (TextStyle::Button, FontId::proportional(12.5)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
        (TextStyle::Heading, bold(15.0)),
    ]
    .into();
    style.animation_time = 0.0;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(6.0, 4.0);
    spacing.button_padding = vec2(8.0, 3.0);
    spacing.interact_size = vec2(36.0, ROW);
    spacing.menu_margin = Margin::same(5);
    spacing.indent = 12.0;
    spacing.tooltip_width = 320.0;
    spacing.slider_rail_height = 4.0;
    spacing.combo_height = 400.0;
    spacing.scroll = ScrollStyle::thin();
}

fn set_colours(style: &mut Style) {
    let widget = |fill: Color32, text: Color32, outline: Stroke| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: outline,
        corner_radius: CornerRadius::same(RADIUS),
        fg_stroke: Stroke::new(1.2, text),
        expansion: 0.0,
    };
    let visuals = &mut style.visuals;
    visuals.widgets.noninteractive = widget(PANEL, TEXT, Stroke::new(1.0, LINE));
    visuals.widgets.inactive = widget(CONTROL, TEXT, Stroke::NONE);
    // An empty checkbox and a slider's rail must show on a dialog too.
    visuals.widgets.inactive.bg_fill = Color32::from_rgb(68, 73, 85);
    visuals.widgets.hovered =
        WidgetVisuals { bg_fill: Color32::from_rgb(84, 90, 104), ..widget(HOVERED, STRONG, Stroke::NONE) };
    visuals.widgets.active = widget(SELECTED, STRONG, Stroke::NONE);
    visuals.widgets.open = widget(CONTROL, STRONG, Stroke::NONE);
    visuals.selection.bg_fill = SELECTED;
    visuals.selection.stroke = Stroke::new(1.0, STRONG);
    visuals.weak_text_color = Some(WEAK);
    visuals.hyperlink_color = ACCENT;
    visuals.warn_fg_color = WARNING;
    visuals.error_fg_color = ERROR;
    visuals.panel_fill = PANEL;
    visuals.faint_bg_color = RAISED;
    visuals.extreme_bg_color = FRAME;
    visuals.window_fill = RAISED;
    visuals.window_stroke = Stroke::new(1.0, LINE);
    visuals.window_shadow = shadow();
    visuals.popup_shadow = shadow();
    visuals.menu_corner_radius = CornerRadius::same(6);
    visuals.slider_trailing_fill = true;
    visuals.indent_has_left_vline = false;
    // A blinking caret would keep an idle editor drawing.
    visuals.text_cursor.blink = false;
}
