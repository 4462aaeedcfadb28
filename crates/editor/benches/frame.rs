//! The time to open a map, and the processor time of a frame while each tool drags.
//!
//! `cargo bench -p hammerite-editor -- MAP [SELECTED]` selects the brushes nearest to the middle of `MAP`.
//! A frame is timed by its own thread's clock, so neither a software adapter's drawing nor live light is counted.
//! The answer is the part of a frame from the input to the previewed map.
//! The drags are made twice: as the editor makes them, and then with the compiler moved onto that thread too.

use std::error::Error;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use cpu_time::ThreadTime;
use egui::{Event, PointerButton, Pos2, RawInput, Rect, Vec2, vec2};
use egui_wgpu::{RenderState, RendererOptions, ScreenDescriptor, WgpuSetupCreateNew};
use glam::{DVec2, DVec3};
use hammerite_core::BrushId;
use hammerite_edit::{Document, Editor, Object, Overlay, Pointer, Request, View, ViewKind};
use hammerite_editor::App;
use hammerite_formats::Folders;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const FRAMES: usize = 42;
const SIZE: [u32; 2] = [1280, 720];

/// Where a drag takes hold.
type Grip = fn(&Editor, &Overlay) -> Option<DVec3>;

const FIRST_HANDLE: Grip = |_, overlay| overlay.handles.first().map(|handle| handle.0);
const DRAGS: [(&str, &str, Grip); 9] = [
    ("move", "tool.build", |editor, _| Some(editor.outline().bounds.centre())),
    ("resize", "tool.build", FIRST_HANDLE),
    ("scale", "tool.scale", FIRST_HANDLE),
    ("shear", "tool.shear", |_, overlay| overlay.handles.get(2).map(|handle| handle.0)),
    ("rotate", "tool.rotate", |_, overlay| overlay.on_top.get(54).map(|line| line.0[0])),
    ("vertex", "tool.vertex", FIRST_HANDLE),
    ("edge", "tool.edge", FIRST_HANDLE),
    ("face", "tool.face", FIRST_HANDLE),
    ("clip", "tool.clip", |editor, _| Some(editor.outline().bounds.centre())),
];

struct Bench {
    app: App,
    context: egui::Context,
    graphics: RenderState,
}

fn button(pos: Pos2, button: PointerButton, pressed: bool) -> Event {
    Event::PointerButton { pos, button, pressed, modifiers: Default::default() }
}

/// To and fro, so that nearly every frame is a new edit.
fn stroke(step: usize) -> Vec2 {
    vec2(9.0, 5.0) * (1 + step % 7) as f32
}

/// Milliseconds for a tool's answer, and for the whole frame that it is part of.
type Times = Vec<[f64; 2]>;

fn report(name: &str, times: Times) {
    let Some(last) = times.len().checked_sub(1) else { return println!("  {name:8} changed nothing") };
    let [answer, frame] = [0, 1].map(|part| {
        let mut times: Vec<f64> = times.iter().map(|both| both[part]).collect();
        times.sort_by(f64::total_cmp);
        format!("median {:6.2} ms, worst {:6.2}", times[times.len() / 2], times[last])
    });
    println!("  {name:8} answer: {answer}   frame: {frame}   of {}", times.len());
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let started = ThreadTime::now();
    work();
    started.elapsed().as_secs_f64() * 1000.0
}

impl Bench {
    fn open(map: &Path, home: &Path) -> Result<Self, Box<dyn Error>> {
        let started = Instant::now();
        let mut app = App::new(Editor::start(Folders::under(home), Some(map), Vec::new())?);
        let compiled = started.elapsed();
        let mut setup = WgpuSetupCreateNew::without_display_handle();
        setup.device_descriptor = Arc::new(hammerite_render::device_descriptor);
        let graphics = egui_kittest::wgpu::create_render_state(setup.into(), RendererOptions::default());
        let context = egui::Context::default();
        app.attach(&context, graphics.clone());
        let mut bench = Self { app, context, graphics };
        bench.submit(Event::PointerGone);
        let (submitted, memory) = (started.elapsed(), memory_stats::memory_stats().map_or(0, |it| it.physical_mem));
        bench.wait();
        println!(
            "{} brushes: compiled after {compiled:.2?}, first frame sent after {submitted:.2?} with {} MB, drawn after {:.2?}",
            bench.app.editor.map().brush_table().len(),
            memory / 1_000_000,
            started.elapsed()
        );
        Ok(bench)
    }

    fn submit(&mut self, event: Event) {
        let RenderState { device, queue, renderer, .. } = &self.graphics;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(SIZE[0] as f32, SIZE[1] as f32)));
        let input = RawInput { screen_rect, events: vec![event], ..Default::default() };
        let mut output = self.app.frame(&self.context, input);
        let shapes = self.context.tessellate(output.shapes, 1.0);
        let mut encoder = device.create_command_encoder(&Default::default());
        let screen = ScreenDescriptor { size_in_pixels: SIZE, pixels_per_point: 1.0 };
        renderer.write().update_buffers(device, queue, &mut encoder, &shapes, &screen);
        queue.submit([encoder.finish()]);
        output.textures_delta.clear();
    }

    fn wait(&mut self) {
        self.graphics.device.poll(wgpu::PollType::wait_indefinitely()).expect("the device is lost");
        self.app.editor.document.finish_compiling();
    }

    /// Milliseconds for the input, the edit, the uploads, the draw calls and the panels.
    fn frame(&mut self, event: Event) -> f64 {
        let spent = milliseconds(|| self.submit(event));
        self.wait();
        spent
    }

    /// Lets the tool answer a move of the mouse ahead of the frame, which then finds the preview made.
    fn answer(&mut self, to: Pos2) -> f64 {
        let (at, editor) = (to - self.app.viewport_rect().min, &mut self.app.editor);
        let Some(pointer) = editor.pointer() else { return 0.0 };
        milliseconds(|| editor.move_pointer(Pointer { at: DVec2::new(at.x.into(), at.y.into()), ..pointer }))
    }

    /// The times of the frames in which the mouse changed the preview or the camera, or was refused.
    fn wave(&mut self, from: Pos2) -> Times {
        let state = |editor: &Editor| (editor.previewed().cloned(), *editor.view(ViewKind::Perspective));
        let timed = |step| {
            let (before, to) = (state(&self.app.editor), from + stroke(step));
            let (answer, rest) = (self.answer(to), self.frame(Event::PointerMoved(to)));
            let counts = state(&self.app.editor) != before || self.app.editor.prompts.refusal.is_some();
            counts.then_some([answer, answer + rest])
        };
        (0..FRAMES).filter_map(timed).collect()
    }

    fn press(&mut self, at: Pos2, which: PointerButton) {
        self.frame(Event::PointerMoved(at));
        self.frame(button(at, which, true));
    }

    fn drag(&mut self, tool: &str, grip: Grip) -> Times {
        self.app.editor.run(tool);
        self.drag_in_hand(grip)
    }

    fn drag_in_hand(&mut self, grip: Grip) -> Times {
        self.frame(Event::PointerGone);
        let (editor, view) = (&self.app.editor, self.app.editor.view(ViewKind::Perspective));
        let Some(at) = grip(editor, &editor.overlay(view)).and_then(|it| view.project(it)) else { return Vec::new() };
        let from = self.app.viewport_rect().min + vec2(at.x as f32, at.y as f32);
        self.press(from, PointerButton::Primary);
        let times = self.wave(from);
        self.app.editor.put_tool_down();
        self.frame(button(from, PointerButton::Primary, false));
        times
    }

    /// Chooses every corner with a box, and drags them all.
    fn drag_corners(&mut self) -> Times {
        self.app.editor.run("tool.vertex");
        let all = self.app.viewport_rect().shrink(8.0);
        self.press(all.min, PointerButton::Primary);
        self.frame(Event::PointerMoved(all.max));
        self.frame(button(all.max, PointerButton::Primary, false));
        self.drag_in_hand(FIRST_HANDLE)
    }

    /// Points about with a tool that previews whatever is under the mouse.
    fn hover(&mut self, tool: &str) -> Times {
        self.app.editor.run(tool);
        let times = self.wave(self.app.viewport_rect().center());
        self.app.editor.put_tool_down();
        times
    }

    /// Draws a rectangle on whatever is in the middle of the view, and gives it depths.
    fn draw(&mut self) -> Times {
        let (selection, from) = (self.app.editor.selection().clone(), self.app.viewport_rect().center());
        self.app.editor.select(Default::default());
        self.press(from, PointerButton::Primary);
        self.frame(Event::PointerMoved(from + stroke(3)));
        self.frame(button(from + stroke(3), PointerButton::Primary, false));
        let times = self.wave(from);
        self.app.editor.cancel_gesture();
        self.app.editor.select(selection);
        times
    }

    fn look_round(&mut self) -> Times {
        let (view, from) = (*self.app.editor.view(ViewKind::Perspective), self.app.viewport_rect().center());
        self.press(from, PointerButton::Secondary);
        let times = self.wave(from);
        self.frame(button(from, PointerButton::Secondary, false));
        *self.app.editor.view_mut(ViewKind::Perspective) = view;
        times
    }

    fn every_tool(&mut self, selected: usize) {
        select_near_middle(&mut self.app.editor, selected);
        DRAGS.into_iter().for_each(|(name, tool, grip)| report(name, self.drag(tool, grip)));
        report("corners", self.drag_corners());
        ["doorway", "light", "entity", "decal"]
            .into_iter()
            .for_each(|it| report(it, self.hover(&format!("tool.{it}"))));
        report("draw", self.draw());
        report("look", self.look_round());
    }
}

fn select_near_middle(editor: &mut Editor, count: usize) {
    let middle = editor.world().bounds().centre();
    let off = |id: &BrushId| editor.object_bounds(Object::Brush(*id)).centre().distance(middle);
    let mut brushes: Vec<_> = editor.map().brush_ids().filter(|id| !editor.is_hull(*id)).collect();
    brushes.sort_by_cached_key(|id| off(id) as u64);
    editor.select_objects(brushes.into_iter().take(count).map(Object::Brush));
    *editor.view_mut(ViewKind::Perspective) = View::new(ViewKind::Perspective);
    editor.frame(editor.selection_bounds().unwrap_or_default().grown(256.0));
    editor.grid.size = 8.0;
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let map = arguments.next().unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/../../maps/showcase.ron").into());
    let (selected, home) = (arguments.next().map_or(Ok(1), |count| count.parse())?, tempfile::tempdir()?);
    let mut bench = Bench::open(map.as_ref(), home.path())?;
    bench.app.finish_loading();

    println!("{selected} selected, as the editor runs:");
    bench.every_tool(selected);

    println!("with the compiler on the same thread, and the Rooms and Problems panels in front:");
    ["Rooms", "Problems"].into_iter().for_each(|panel| bench.app.editor.request(Request::Show(panel)));
    bench.app.editor.document = Document::new(bench.app.editor.map().clone());
    let _this_thread_alone = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build()?;
    bench.every_tool(selected);
    Ok(())
}
