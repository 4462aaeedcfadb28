//! The interface in a test harness.

use std::sync::Arc;

use egui::{Event, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use egui_kittest::wgpu::{WgpuTestRenderer, create_render_state};
use egui_wgpu::{RendererOptions, WgpuSetupCreateNew};
use glam::DVec3;
use hammerite_core::{Bounds, Brush, BrushKind, Look, Map};
use hammerite_edit::{Document, Editor, ViewKind};
use hammerite_editor::App;
use hammerite_formats::{Folders, MapFile};
use image::RgbaImage;
use tempfile::TempDir;

pub struct Window {
    pub harness: Harness<'static, Option<App>>,
    pub folder: TempDir,
}

/// Rooms of 256 by 128 by 256 in a row along X, each abutting the next.
pub fn rooms(count: u32) -> Map {
    let mut map = Map::default();
    for corner in
        (0..count).map(|index| DVec3::new(f64::from(index % 400) * 256.0, 0.0, f64::from(index / 400) * -512.0))
    {
        let bounds = Bounds::new(corner, corner + DVec3::new(256.0, 128.0, 256.0));
        map.push_brush(Brush::cuboid(BrushKind::Air, bounds, &Look::textured("brick")).unwrap());
    }
    map
}

impl Window {
    /// The smallest window that the editor is meant for.
    pub fn on(map: Map) -> Self {
        Self::scaled(map, 1.0)
    }

    pub fn scaled(map: Map, pixels_per_point: f32) -> Self {
        let folder = TempDir::new().unwrap();
        let folders = Folders::under(folder.path());
        let file = MapFile::untitled(map.clone(), &folders).file;
        let mut app = App::new(Editor::new(Document::new(map), file, folders));
        app.editor
            .view_mut(ViewKind::Perspective)
            .look_from(DVec3::new(-200.0, 420.0, 560.0), DVec3::new(160.0, 32.0, 128.0));

        let mut setup = WgpuSetupCreateNew::without_display_handle();
        setup.device_descriptor = Arc::new(hammerite_render::device_descriptor);
        let graphics = create_render_state(setup.into(), RendererOptions::PREDICTABLE);
        let builder =
            Harness::builder().with_size([1280.0, 720.0]).with_pixels_per_point(pixels_per_point).with_step_dt(0.1);
        let builder = builder.renderer(WgpuTestRenderer::from_render_state(graphics.clone()));
        let mut harness =
            builder.build_ui_state(|ui, app: &mut Option<App>| app.iter_mut().for_each(|app| app.ui(ui)), None);
        app.attach(&harness.ctx, graphics);
        *harness.state_mut() = Some(app);
        let mut window = Self { harness, folder };
        window.settle();
        window
    }

    pub fn editor(&mut self) -> &mut Editor {
        &mut self.harness.state_mut().as_mut().unwrap().editor
    }

    /// Runs frames until the work that the last events began has been shown.
    pub fn settle(&mut self) -> &mut Self {
        self.harness.step();
        for _ in 0..2 {
            self.editor().document.finish_compiling();
            self.editor().finish_jobs();
            self.harness.run_steps(2);
        }
        self
    }

    /// Where a point of the world is in the window.
    pub fn place_of(&mut self, point: [f64; 3]) -> Pos2 {
        let at = self.editor().view(ViewKind::Perspective).project(point.into()).unwrap();
        self.harness.state().as_ref().unwrap().viewport_rect().min + vec2(at.x as f32, at.y as f32)
    }

    pub fn drag_with(&mut self, button: PointerButton, from: Pos2, to: Pos2) -> &mut Self {
        let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        let moves = [from.lerp(to, 0.5), to].map(Event::PointerMoved);
        for event in [Event::PointerMoved(from), press(from, true)].into_iter().chain(moves).chain([press(to, false)]) {
            self.harness.event(event);
        }
        self.settle()
    }

    pub fn drag(&mut self, from: [f64; 3], to: [f64; 3]) -> &mut Self {
        let (from, to) = (self.place_of(from), self.place_of(to));
        self.drag_with(PointerButton::Primary, from, to)
    }

    pub fn click_at(&mut self, point: [f64; 3]) -> &mut Self {
        self.drag(point, point)
    }

    /// Clicks the last control whose label begins so, which is the one in front.
    pub fn click(&mut self, label: &str) -> &mut Self {
        let begins_so =
            |node: &egui_kittest::kittest::AccessKitNode| node.label().is_some_and(|it| it.trim().starts_with(label));
        self.harness.get_all_by(begins_so).next_back().unwrap().click();
        self.settle()
    }

    pub fn press(&mut self, modifiers: Modifiers, key: egui::Key) -> &mut Self {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle()
    }

    /// Types as a keyboard does: each letter is a key and also text.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        for letter in text.chars().map(String::from) {
            egui::Key::from_name(&letter).into_iter().for_each(|key| self.harness.key_press(key));
            self.harness.event(Event::Text(letter));
        }
        self.settle()
    }

    /// Gives all of `events` to one frame, as happens after a slow one.
    pub fn all_at_once(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        let (context, input) = (self.harness.ctx.clone(), self.harness.input().clone());
        let input = egui::RawInput { events: events.into_iter().collect(), ..input };
        let mut output = self.harness.state_mut().as_mut().unwrap().frame(&context, input);
        output.textures_delta.clear();
        self
    }

    pub fn shows(&self, label: &str) -> bool {
        self.harness.query_all_by_label(label).next().is_some()
    }

    /// The picture of the window. It is also left in Cargo's `target/tmp`, to look at.
    pub fn screenshot(&mut self, name: &str) -> RgbaImage {
        self.harness.state_mut().as_mut().unwrap().finish_loading();
        let picture = self.settle().harness.render().unwrap();
        picture.save(format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR"))).unwrap();
        picture
    }
}
