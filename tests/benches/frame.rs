//! Times the whole editor, off screen: opening a map, and each frame while a solid in it is dragged.
//!
//! `cargo bench -p hammerite-tests --bench frame -- /path/to/MAP.ron`. With no map, it opens the showcase level.
//! The adapter's own work is waited for between frames, and is not counted.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use egui::{Context, Event, PointerButton, Pos2, RawInput, Rect, vec2};
use egui_kittest::wgpu::{create_render_state, default_wgpu_setup};
use egui_wgpu::{RenderState, RendererOptions, ScreenDescriptor, wgpu};
use glam::{DVec3, dvec3};
use hammerite_core::{BrushId, BrushKind};
use hammerite_edit::{Editor, Object, Selection, ViewKind};
use hammerite_editor::App;
use hammerite_formats::Folders;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const SCREEN: [u32; 2] = [1280, 720];
const FRAMES: usize = 40;

struct Bench {
    app: App,
    context: Context,
    graphics: RenderState,
}

impl Bench {
    /// Runs a frame as the window does, and gives the processor time that this thread spent on it.
    fn frame(&mut self, events: Vec<Event>) -> Duration {
        let RenderState { device, queue, renderer, .. } = &self.graphics;
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let start = ThreadTime::now();
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(SCREEN[0] as f32, SCREEN[1] as f32)));
        let mut output =
            self.context.run_ui(RawInput { screen_rect, events, ..RawInput::default() }, |ui| self.app.ui(ui));
        let shapes = self.context.tessellate(output.shapes, 1.0);
        let mut encoder = device.create_command_encoder(&Default::default());
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| renderer.write().update_texture(device, queue, id, delta));
        }
        output.textures_delta.clear();
        let screen = ScreenDescriptor { size_in_pixels: SCREEN, pixels_per_point: 1.0 };
        let uploads = renderer.write().update_buffers(device, queue, &mut encoder, &shapes, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        start.elapsed()
    }

    /// Drags `brush` to and fro by its middle, seen from `away`, and prints what the frames cost.
    fn drag(&mut self, title: &str, brush: BrushId, away: DVec3) {
        let editor = &mut self.app.editor;
        let middle = editor.world().shape(brush).unwrap().bounds().centre();
        editor.select(Selection::of([Object::Brush(brush)]));
        editor.view_mut(ViewKind::Perspective).look_from(middle + away, middle);
        editor.grid.size = 1.0;
        let at = self.app.viewport_rect().center();
        let button = |pressed| Event::PointerButton {
            pos: at,
            button: PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        };
        self.frame(vec![Event::PointerMoved(at)]);
        self.frame(vec![button(true)]);
        let mut costs: Vec<[Duration; 3]> = Vec::new();
        for step in 0..FRAMES {
            let before = self.app.editor.document.shown_map().clone();
            let window = self.frame(vec![Event::PointerMoved(at + vec2(8.0 + (step % 8) as f32 * 2.0, 0.0))]);
            let document = &mut self.app.editor.document;
            document.finish_compiling();
            assert!(*document.shown_map() != before, "the drag moved nothing");
            let compiler = document.compile_time().unwrap_or_default();
            costs.push([window, compiler, window + compiler]);
        }
        self.app.editor.cancel_gesture();
        self.frame(vec![button(false)]);
        let [window, compiler, all] = [0, 1, 2].map(|part| {
            costs.sort_by_key(|cost| cost[part]);
            [FRAMES / 2, FRAMES * 9 / 10].map(|rank| costs[rank][part].as_secs_f64() * 1e3)
        });
        println!(
            "{title}: median {:.2} ms, p90 {:.2} (window {:.2}, compiler {:.2})",
            all[0], all[1], window[0], compiler[0]
        );
    }
}

fn main() {
    let map = std::env::args().skip(1).find(|argument| !argument.starts_with("--")).map(PathBuf::from);
    let (home, start) = (tempfile::tempdir().unwrap(), Instant::now());
    let editor = Editor::start(Folders::under(home.path()), map.as_deref(), Vec::new()).unwrap();
    let opened = start.elapsed();
    let graphics = create_render_state(default_wgpu_setup(), RendererOptions::default());
    let mut bench = Bench { app: App::new(editor), context: Context::default(), graphics: graphics.clone() };
    bench.app.attach(&bench.context, graphics);
    bench.frame(Vec::new());
    let world = bench.app.editor.world().clone();
    println!(
        "{} brushes: read and compiled in {opened:.2?}, first frame sent at {:.2?}",
        world.map().brush_table().len(),
        start.elapsed()
    );

    let solids = world.map().brushes().filter(|brush| brush.kind == BrushKind::Solid);
    let from_centre =
        |id: BrushId| world.shape(id).map_or(f64::MAX, |shape| shape.centre().distance(world.bounds().centre()));
    let brush = solids
        .map(|brush| brush.id)
        .min_by(|a, b| from_centre(*a).total_cmp(&from_centre(*b)))
        .expect("the map has no solid");
    bench.drag("dragging, from nearby", brush, dvec3(110.0, 60.0, 130.0));
    bench.drag("dragging, from 4,000 units above", brush, dvec3(1100.0, 4000.0, 1300.0));
}
