//! The processor time of a frame while dragging, and of each tool's answer to the mouse.
//!
//! `cargo bench -p hammerite-editor -- MAP [SELECTED]` selects the brushes nearest to the middle of `MAP`.
//! Everything runs on one thread, whose own clock is read, so a software adapter's drawing is not counted.

use std::error::Error;
use std::sync::Arc;

use cpu_time::ThreadTime;
use egui::{Event, PointerButton, Pos2, RawInput, Rect, vec2};
use egui_wgpu::{RenderState, RendererOptions, ScreenDescriptor, WgpuSetupCreateNew};
use glam::DVec3;
use hammerite_core::BrushId;
use hammerite_edit::{Document, Editor, Object, ViewKind};
use hammerite_editor::App;
use hammerite_formats::Folders;

const FRAMES: usize = 120;
const SIZE: [u32; 2] = [1600, 900];

struct Bench {
    app: App,
    context: egui::Context,
    graphics: RenderState,
}

impl Bench {
    /// Milliseconds for the input, the edit, the compile, the uploads, the draw calls and the panels.
    fn frame(&mut self, event: Event) -> f64 {
        let RenderState { device, queue, renderer, .. } = &self.graphics;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(SIZE[0] as f32, SIZE[1] as f32)));
        let started = ThreadTime::now();
        let mut output = self
            .context
            .run_ui(RawInput { screen_rect, events: vec![event], ..Default::default() }, |ui| self.app.ui(ui));
        let shapes = self.context.tessellate(output.shapes, 1.0);
        let mut encoder = device.create_command_encoder(&Default::default());
        let screen = ScreenDescriptor { size_in_pixels: SIZE, pixels_per_point: 1.0 };
        renderer.write().update_buffers(device, queue, &mut encoder, &shapes, &screen);
        queue.submit([encoder.finish()]);
        let spent = started.elapsed();
        output.textures_delta.clear();
        device.poll(wgpu::PollType::wait_indefinitely()).expect("the device is lost");
        spent.as_secs_f64() * 1000.0
    }

    /// Drags the handle that `pick` chooses to and fro, so that nearly every frame is a new edit.
    fn drag(&mut self, name: &str, pick: impl Fn(&Editor) -> Option<DVec3>) {
        self.frame(Event::PointerGone);
        let editor = &self.app.editor;
        let Some(at) = pick(editor).and_then(|point| editor.view(ViewKind::Perspective).project(point)) else { return };
        let from = self.app.viewport_rect().min + vec2(at.x as f32, at.y as f32);
        let button = |pressed| Event::PointerButton {
            pos: from,
            button: PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        };
        self.frame(Event::PointerMoved(from));
        self.frame(button(true));
        let mut times = Vec::new();
        for step in 0..FRAMES {
            let shown = self.app.editor.document.revision();
            let time = self.frame(Event::PointerMoved(from + vec2(9.0, 5.0) * (1 + step % 7) as f32));
            times.extend((self.app.editor.document.revision() != shown).then_some(time));
        }
        self.app.editor.cancel_gesture();
        self.frame(button(false));
        times.sort_by(f64::total_cmp);
        let at = |share: f64| times.get((times.len() as f64 * share) as usize).copied().unwrap_or(f64::NAN);
        println!(
            "{name:8} median {:6.2} ms   p95 {:6.2} ms   over {} frames that changed the level",
            at(0.5),
            at(0.95),
            times.len()
        );
    }
}

fn select_near_middle(editor: &mut Editor, count: usize) {
    let middle = editor.world().bounds().centre();
    let off = |id: &BrushId| editor.object_bounds(Object::Brush(*id)).centre().distance(middle);
    let mut brushes: Vec<_> = editor.map().brush_ids().filter(|id| !editor.is_hull(*id)).collect();
    brushes.sort_by_cached_key(|id| off(id) as u64);
    editor.select_objects(brushes.into_iter().take(count).map(Object::Brush));
    *editor.view_mut(ViewKind::Perspective) = hammerite_edit::View::new(ViewKind::Perspective);
    editor.frame(editor.selection_bounds().unwrap_or_default().grown(256.0));
    editor.grid.size = 8.0;
}

fn run(map: &str, selected: usize) -> Result<(), Box<dyn Error + Send + Sync>> {
    let home = tempfile::tempdir()?;
    let mut setup = WgpuSetupCreateNew::without_display_handle();
    setup.device_descriptor = Arc::new(hammerite_render::device_descriptor);
    let graphics = egui_kittest::wgpu::create_render_state(setup.into(), RendererOptions::default());
    let mut app = App::new(Editor::start(Folders::under(home.path()), Some(map.as_ref()), Vec::new())?);
    let context = egui::Context::default();
    app.attach(&context, graphics.clone());
    // A new document compiles on the calling thread, where the clock sees it.
    app.editor.document = Document::new(app.editor.map().clone());
    select_near_middle(&mut app.editor, selected);
    println!("{map}: {} brushes, {selected} selected", app.editor.map().brush_table().len());

    let mut bench = Bench { app, context, graphics };
    bench.frame(Event::PointerGone);
    bench.app.finish_loading();
    let centre = |editor: &Editor| Some(editor.outline().bounds.centre());
    let first_handle =
        |editor: &Editor| editor.overlay(editor.view(ViewKind::Perspective)).handles.first().map(|it| it.0);
    bench.drag("move", centre);
    bench.drag("resize", first_handle);
    bench.app.editor.run("tool.scale");
    bench.drag("scale", first_handle);
    bench.app.editor.run("tool.shear");
    bench.drag("shear", |editor| Some(centre(editor)?.with_y(editor.outline().bounds.max.y)));
    bench.app.editor.run("tool.rotate");
    bench.drag("rotate", |editor| {
        editor.overlay(editor.view(ViewKind::Perspective)).on_top.get(54).map(|line| line.0[0])
    });
    Ok(())
}

fn main() -> Result<(), Box<dyn Error + Send + Sync>> {
    let mut arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let map = arguments.next().unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/../../maps/showcase.ron").into());
    let selected = arguments.next().map_or(Ok(1), |count| count.parse())?;
    rayon::ThreadPoolBuilder::new().num_threads(1).build()?.install(|| run(&map, selected))
}
