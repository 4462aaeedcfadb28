//! The panels' places round the viewport. They dock, resize and close, and the layout is remembered.

use egui::{Color32, Stroke, Ui, Visuals, WidgetText};
use egui_tiles::{
    Behavior, Container, Linear, LinearDir, ResizeState, SimplificationOptions, TabState, Tabs, Tile, TileId, Tiles,
    Tree, UiResponse,
};
use hammerite_edit::Editor;
use serde::{Deserialize, Serialize};

use crate::panels::{Home, PANELS, Panel, PanelEntry};
use crate::viewport::Viewport;
use crate::{theme, toolbar};

const VIEWPORT: &str = "Viewport";

/// The arrangement of the panels, each named by its title.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Layout(Tree<String>);

impl Default for Layout {
    fn default() -> Self {
        let mut tiles = Tiles::default();
        let [lists, details, bottom] = [Home::Lists, Home::Details, Home::Bottom].map(|home| {
            let here = PANELS.iter().filter(|entry| entry.home == home && entry.open_at_first);
            let panes = here.map(|entry| tiles.insert_pane(entry.title.to_string())).collect();
            tiles.insert_tab_tile(panes)
        });
        let viewport = tiles.insert_pane(VIEWPORT.to_string());
        let left = tiles.insert_container(Linear::new_binary(LinearDir::Vertical, [viewport, bottom], 0.77));
        let right = tiles.insert_container(Linear::new_binary(LinearDir::Vertical, [lists, details], 0.36));
        let root = tiles.insert_container(Linear::new_binary(LinearDir::Horizontal, [left, right], 0.78));
        Self(Tree::new(egui::Id::unique("dock"), root, tiles))
    }
}

impl Layout {
    /// Whether a layout read from a file can be used.
    pub fn has_viewport(&self) -> bool {
        self.find(VIEWPORT).is_some()
    }

    fn find(&self, title: &str) -> Option<TileId> {
        self.0.tiles.find_pane(&title.to_string())
    }

    /// Whether the panel has a tab.
    pub fn is_open(&self, title: &str) -> bool {
        self.find(title).is_some()
    }

    /// Brings a panel to the front. A closed one joins the panels that share its home.
    pub fn show(&mut self, entry: &PanelEntry) {
        if !self.is_open(entry.title) {
            let neighbour = PANELS.iter().filter(|other| other.home == entry.home).find_map(|it| self.find(it.title));
            let parent = neighbour.and_then(|pane| self.0.tiles.parent_of(pane)).or(self.0.root());
            let pane = self.0.tiles.insert_pane(entry.title.to_string());
            if let Some(Tile::Container(container)) = parent.and_then(|parent| self.0.tiles.get_mut(parent)) {
                container.add_child(pane);
            }
        }
        self.0.make_active(|_, tile| matches!(tile, Tile::Pane(title) if title == entry.title));
    }

    /// Draws the viewport and the panels that are in front.
    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor, viewport: &mut Viewport, panels: &mut [Box<dyn Panel>]) {
        // The viewport gets its tabs here, and in a first frame they would otherwise be shown.
        self.0.simplify(&simplification());
        let lone_viewport = self.find(VIEWPORT).and_then(|pane| self.0.tiles.parent_of(pane)).filter(
            |parent| matches!(self.0.tiles.get_container(*parent), Some(Container::Tabs(tabs)) if tabs.children.len() == 1),
        );
        self.0.ui(&mut Panes { editor, viewport, panels, lone_viewport }, ui);
    }
}

fn simplification() -> SimplificationOptions {
    SimplificationOptions { all_panes_must_have_tabs: true, ..Default::default() }
}

struct Panes<'a> {
    editor: &'a mut Editor,
    viewport: &'a mut Viewport,
    panels: &'a mut [Box<dyn Panel>],
    /// The tabs that hold the viewport and nothing else, and so need no bar.
    lone_viewport: Option<TileId>,
}

impl Behavior<String> for Panes<'_> {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, title: &mut String) -> UiResponse {
        ui.painter().rect_filled(ui.max_rect(), 0.0, theme::PANEL);
        if let Some(index) = PANELS.iter().position(|entry| entry.title == title) {
            egui::Frame::NONE.inner_margin(theme::PADDING).show(ui, |ui| self.panels[index].ui(ui, self.editor));
        } else {
            ui.spacing_mut().item_spacing.y = 0.0;
            toolbar::ui(ui, self.editor);
            crate::banners::ui(ui, self.editor);
            self.viewport.ui(ui, self.editor);
        }
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, title: &String) -> WidgetText {
        title.into()
    }

    fn retain_pane(&mut self, title: &String) -> bool {
        title == VIEWPORT || PANELS.iter().any(|entry| entry.title == title)
    }

    fn on_tab_button(&mut self, tiles: &mut Tiles<String>, tile: TileId, response: egui::Response) -> egui::Response {
        if tiles.get_pane(&tile).is_some_and(|title| title != VIEWPORT) {
            response.context_menu(|ui| {
                if ui.button("Close panel").clicked() {
                    tiles.remove(tile);
                }
            });
        }
        response
    }

    fn is_tab_bar_visible(&self, tile: TileId, _: &Tabs) -> bool {
        Some(tile) != self.lone_viewport
    }

    fn simplification_options(&self) -> SimplificationOptions {
        simplification()
    }

    fn cycle_tabs_with_keyboard(&self) -> bool {
        false
    }

    fn tab_hover_cursor_icon(&self) -> egui::CursorIcon {
        egui::CursorIcon::Default
    }

    fn tab_bar_height(&self, _: &egui::Style) -> f32 {
        28.0
    }

    fn tab_title_spacing(&self, _: &Visuals) -> f32 {
        8.0
    }

    fn gap_width(&self, _: &egui::Style) -> f32 {
        3.0
    }

    fn min_size(&self) -> f32 {
        90.0
    }

    fn resize_stroke(&self, _: &egui::Style, state: ResizeState) -> Stroke {
        Stroke::new(3.0, if state == ResizeState::Idle { theme::FRAME } else { theme::ACCENT })
    }

    fn tab_bar_color(&self, _: &Visuals) -> Color32 {
        theme::FRAME
    }

    fn tab_bg_color(&self, _: &Visuals, _: &Tiles<String>, _: TileId, state: &TabState) -> Color32 {
        if state.active { theme::PANEL } else { Color32::TRANSPARENT }
    }

    fn tab_outline_stroke(&self, _: &Visuals, _: &Tiles<String>, _: TileId, _: &TabState) -> Stroke {
        Stroke::NONE
    }

    fn tab_bar_hline_stroke(&self, _: &Visuals) -> Stroke {
        Stroke::NONE
    }

    fn tab_text_color(&self, _: &Visuals, _: &Tiles<String>, _: TileId, state: &TabState) -> Color32 {
        if state.active { theme::STRONG } else { theme::WEAK }
    }
}
