//! The operating system's window: its events in, and frames out only when something changed.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use egui::{Vec2, ViewportBuilder, ViewportCommand, ViewportId, ViewportInfo, vec2};
use egui_wgpu::winit::Painter;
use egui_wgpu::{RendererOptions, WgpuConfiguration, WgpuSetupCreateNew};
use egui_winit::ActionRequested;
use hammerite_edit::Editor;
use serde::{Deserialize, Serialize};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::{Window, WindowId};

use crate::{App, Error};

const ROOT: ViewportId = ViewportId::ROOT;
const PLACEMENT_FILE: &str = "window.ron";
const SMALLEST: Vec2 = vec2(800.0, 500.0);

/// How the window was left.
#[derive(Serialize, Deserialize)]
struct Placement {
    size: Vec2,
    is_maximized: bool,
}

impl Default for Placement {
    fn default() -> Self {
        Self { size: vec2(1600.0, 900.0), is_maximized: false }
    }
}

impl Placement {
    fn is_usable(&self) -> bool {
        self.size == self.size.clamp(SMALLEST, Vec2::splat(8192.0))
    }

    fn follow(&mut self, window: &Window) {
        self.is_maximized = window.is_maximized();
        if !self.is_maximized {
            self.size = in_points(window.inner_size(), window.scale_factor());
        }
    }
}

fn in_points(size: PhysicalSize<u32>, scale: f64) -> Vec2 {
    vec2(size.width as f32, size.height as f32) / scale as f32
}

/// Shows `editor` in a window until the designer quits.
pub fn run(event_loop: EventLoop<Instant>, mut editor: Editor) -> Result<(), Error> {
    let placement = editor.read_setting(PLACEMENT_FILE).filter(Placement::is_usable).unwrap_or_default();
    let (context, proxy) = (egui::Context::default(), event_loop.create_proxy());
    let mut shell =
        Shell { context, proxy, app: App::new(editor), placement, open: None, next_frame: None, failure: None };
    event_loop.run_app(&mut shell).map_err(|error| Error::Window(error.to_string()))?;
    shell.failure.map_or(Ok(()), Err)
}

struct Shell {
    context: egui::Context,
    proxy: EventLoopProxy<Instant>,
    app: App,
    placement: Placement,
    open: Option<OpenWindow>,
    next_frame: Option<Instant>,
    failure: Option<Error>,
}

struct OpenWindow {
    window: Arc<Window>,
    input: egui_winit::State,
    info: ViewportInfo,
    painter: Painter,
    device_lost: Arc<AtomicBool>,
}

impl Shell {
    /// Also replaces a window whose graphics device was lost: a new context makes egui send its textures again.
    fn open_window(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        self.open = None;
        self.context = egui::Context::default();
        let proxy = self.proxy.clone();
        self.context.set_request_repaint_callback(move |request| {
            if let Some(when) = Instant::now().checked_add(request.delay) {
                // This fails only once the window has closed.
                let _ = proxy.send_event(when);
            }
        });
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let screen = monitor.map(|monitor| in_points(monitor.size(), monitor.scale_factor()));
        let builder = ViewportBuilder::default()
            .with_title(self.app.title())
            .with_app_id("hammerite")
            .with_icon(icon())
            .with_inner_size(screen.map_or(self.placement.size, |screen| self.placement.size.min(screen)))
            .with_maximized(self.placement.is_maximized)
            .with_min_inner_size(SMALLEST);
        let window = egui_winit::create_window(&self.context, event_loop, &builder);
        let window = Arc::new(window.map_err(|error| Error::Window(error.to_string()))?);
        let (painter, device_lost) = self.start_graphics(event_loop, &window)?;
        let scale = Some(window.scale_factor() as f32);
        let input =
            egui_winit::State::new(self.context.clone(), ROOT, &window, scale, None, painter.max_texture_side());
        self.open = Some(OpenWindow { window, input, info: ViewportInfo::default(), painter, device_lost });
        Ok(())
    }

    fn start_graphics(
        &mut self,
        event_loop: &ActiveEventLoop,
        window: &Arc<Window>,
    ) -> Result<(Painter, Arc<AtomicBool>), Error> {
        let mut setup = WgpuSetupCreateNew::from_display_handle(event_loop.owned_display_handle());
        setup.device_descriptor = Arc::new(hammerite_render::device_descriptor);
        let configuration = WgpuConfiguration { wgpu_setup: setup.into(), ..Default::default() };
        let options = RendererOptions { dithering: false, ..Default::default() };
        let mut painter = pollster::block_on(Painter::new(self.context.clone(), configuration, false, options));
        pollster::block_on(painter.set_window(ROOT, Some(window.clone()))).map_err(Error::Graphics)?;
        let lost = Arc::new(AtomicBool::new(false));
        if let Some(graphics) = painter.render_state() {
            let (lost, context) = (lost.clone(), self.context.clone());
            graphics.device.set_device_lost_callback(move |_, _| {
                lost.store(true, Ordering::Relaxed);
                context.request_repaint();
            });
            self.app.attach(&self.context, graphics);
        }
        Ok((painter, lost))
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop) {
        let Some(OpenWindow { window, input, info, painter, .. }) = &mut self.open else { return };
        self.next_frame = None;
        egui_winit::update_viewport_info(info, &self.context, window, false);
        let mut raw = input.take_egui_input(window);
        raw.viewports.insert(ROOT, info.clone());
        let mut output = self.app.frame(&self.context, raw);
        input.handle_platform_output(window, output.platform_output);

        let commands = output.viewport_output.remove(&ROOT).map(|root| root.commands).unwrap_or_default();
        if commands.contains(&ViewportCommand::Close) {
            event_loop.exit();
        }
        let mut actions = Vec::new();
        egui_winit::process_viewport_commands(&self.context, info, commands, window, &mut actions);
        if actions.iter().any(|action| matches!(action, ActionRequested::Paste)) {
            let text = input.clipboard_text().unwrap_or_default();
            input.egui_input_mut().events.push(egui::Event::Paste(text));
            window.request_redraw();
        }

        let (scale, textures) = (output.pixels_per_point, &mut output.textures_delta);
        let shapes = self.context.tessellate(output.shapes, scale);
        painter.paint_and_update_textures(ROOT, scale, [0.0, 0.0, 0.0, 1.0], &shapes, textures, Vec::new(), window);
    }

    fn stop_on_failure(&mut self, event_loop: &ActiveEventLoop, result: Result<(), Error>) {
        if let Err(error) = result {
            self.failure = Some(error);
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<Instant> for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            let opened = self.open_window(event_loop);
            self.stop_on_failure(event_loop, opened);
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, when: Instant) {
        self.next_frame = Some(self.next_frame.map_or(when, |next| next.min(when)));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        match event {
            WindowEvent::RedrawRequested if open.device_lost.load(Ordering::Relaxed) => {
                let replaced = self.open_window(event_loop);
                return self.stop_on_failure(event_loop, replaced);
            }
            WindowEvent::RedrawRequested => return self.frame(event_loop),
            WindowEvent::CloseRequested => self.app.close_requested(),
            WindowEvent::Resized(size) => {
                if let (Some(width), Some(height)) = (NonZeroU32::new(size.width), NonZeroU32::new(size.height)) {
                    open.painter.on_window_resized(ROOT, width, height);
                }
            }
            _ => {}
        }
        if open.input.on_window_event(&open.window, &event).repaint {
            open.window.request_redraw();
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some(open), DeviceEvent::MouseMotion { delta }) = (&mut self.open, event)
            && self.app.is_turning_with_mouse()
        {
            open.input.on_mouse_motion(delta);
            open.window.request_redraw();
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(open) = &self.open
            && self.next_frame.take_if(|when| *when <= Instant::now()).is_some()
        {
            open.window.request_redraw();
        }
        event_loop.set_control_flow(self.next_frame.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.app.remember_layout();
        if let Some(open) = self.open.take() {
            self.placement.follow(&open.window);
            self.app.editor.write_setting(PLACEMENT_FILE, &self.placement);
        }
    }
}

fn icon() -> egui::IconData {
    let picture =
        image::load_from_memory(include_bytes!("../../../assets/icon.png")).expect("it is a PNG").into_rgba8();
    egui::IconData { width: picture.width(), height: picture.height(), rgba: picture.into_raw() }
}
