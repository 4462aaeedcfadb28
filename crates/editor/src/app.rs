//! The whole interface, with no window of its own: [`crate::run`] gives it one, and tests draw it off screen.

use egui::{CentralPanel, Context, Frame, FullOutput, Panel as Bar, Popup, RawInput, Ui, ViewportCommand};
use egui_wgpu::RenderState;
use hammerite_edit::{Editor, Request};

use crate::dialogs::Dialogs;
use crate::dock::Layout;
use crate::pacing::Pacing;
use crate::panels::{PANELS, Panel};
use crate::play::Playing;
use crate::viewport::Viewport;
use crate::{menus, status_bar, theme, toolbar};

const LAYOUT_FILE: &str = "layout.ron";

/// The editor with its panels.
pub struct App {
    /// What the interface shows and changes.
    pub editor: Editor,
    layout: Layout,
    /// One for each of [`PANELS`].
    panels: Vec<Box<dyn Panel>>,
    viewport: Viewport,
    dialogs: Dialogs,
    playing: Option<Playing>,
    pacing: Pacing,
    shown_title: String,
    focus: Option<egui::Id>,
}

impl App {
    /// Lays the panels out as they were left. Call [`App::attach`] before the first frame.
    pub fn new(mut editor: Editor) -> Self {
        let layout = editor.read_setting(LAYOUT_FILE).filter(Layout::has_viewport).unwrap_or_default();
        let (viewport, dialogs, pacing, shown_title, focus) = Default::default();
        Self { editor, layout, panels: Vec::new(), viewport, dialogs, playing: None, pacing, shown_title, focus }
    }

    /// Gives the interface what it draws with.
    pub fn attach(&mut self, context: &Context, graphics: RenderState) {
        theme::install(context);
        // Panels may hold textures, which belong to one context.
        self.panels = PANELS.iter().map(|entry| (entry.make)()).collect();
        // A software adapter would spend all its time on flicker.
        self.editor.display.flicker &= graphics.adapter.get_info().device_type != wgpu::DeviceType::Cpu;
        self.viewport.attach(graphics);
        let context = context.clone();
        self.editor.set_waker(move || context.request_repaint());
    }

    /// The window's title.
    pub fn title(&self) -> String {
        let unsaved = if self.editor.document.is_modified() { "*" } else { "" };
        format!("{}{unsaved} - Hammerite", self.editor.map_name())
    }

    /// Where the 3D view was last drawn, in points.
    pub fn viewport_rect(&self) -> egui::Rect {
        self.viewport.controls.rects.first().map_or(egui::Rect::NOTHING, |(_, rect)| *rect)
    }

    /// Waits for the textures that the viewport is still loading.
    pub fn finish_loading(&mut self) {
        self.viewport.finish_loading();
    }

    /// Whether the mouse's own motion is wanted, besides the pointer's.
    pub(crate) fn is_turning_with_mouse(&self) -> bool {
        self.playing.is_some() || self.viewport.controls.holds_camera()
    }

    pub(crate) fn close_requested(&mut self) {
        self.editor.cancel_gesture();
        self.editor.stop_playing();
        self.editor.run("file.quit");
    }

    pub(crate) fn remember_layout(&mut self) {
        self.editor.write_setting(LAYOUT_FILE, &self.layout);
    }

    /// Runs one frame. After a slow one that takes several passes, of which only the last draws the level.
    pub fn frame(&mut self, context: &Context, mut input: RawInput) -> FullOutput {
        let events = std::mem::take(&mut input.events);
        let passes = if self.playing.is_some() { vec![events] } else { self.pacing.passes(events) };
        let mut output = FullOutput::default();
        for (still_to_come, events) in (0..passes.len()).rev().zip(passes) {
            self.viewport.is_catching_up = still_to_come > 0;
            output.append(context.run_ui(RawInput { events, ..input.take() }, |ui| self.ui(ui)));
        }
        output
    }

    /// Runs one pass of a frame.
    pub fn ui(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        let covered = self.dialogs.is_open(&self.editor) || Popup::is_any_open(&context);
        for file in context.input(|input| input.raw.dropped_files.clone()) {
            self.editor.drop_file(file.path().to_owned());
        }
        self.viewport.controls.dialog_aside = self.dialogs.standing_aside();
        match self.playing {
            // Whatever was held when the game began has been let go since.
            Some(_) => self.viewport.controls = Default::default(),
            None => self.viewport.controls.handle(&context, &mut self.editor, covered),
        }
        Playing::follow(&mut self.playing, &context, &mut self.editor);
        if let Some(delay) = self.editor.tick() {
            context.request_repaint_after(delay);
        }
        let seen = self.editor.document.revision();

        if self.playing.is_none() {
            self.bars(ui);
        }
        CentralPanel::no_frame().frame(Frame::NONE.fill(theme::FRAME)).show(ui, |ui| match &self.playing {
            Some(playing) => playing.ui(ui, &mut self.editor, &mut self.viewport),
            None => self.layout.ui(ui, &mut self.editor, &mut self.viewport, &mut self.panels),
        });
        self.dialogs.ui(&context, &mut self.editor);

        self.follow_focus(&context);
        self.carry_out_requests(&context);
        if self.editor.document.revision() != seen || self.editor.game().is_some() {
            context.request_repaint();
        }
    }

    fn bars(&mut self, ui: &mut Ui) {
        let editor = &mut self.editor;
        let plain = |bar: Bar, frame: Frame| bar.frame(frame).resizable(false).show_separator_line(false);
        plain(Bar::top("menus"), theme::bar(4, 3)).show(ui, |ui| menus::bar(ui, editor));
        plain(Bar::bottom("status"), theme::bar(10, 2)).exact_size(26.0).show(ui, |ui| status_bar::ui(ui, editor));
        toolbar::tool_strip(ui, editor);
    }

    /// One drag of a slider, or one stay in a text field, is one undo step.
    fn follow_focus(&mut self, context: &Context) {
        let focus = context.memory(|memory| memory.focused());
        let is_at_rest = focus.is_none() && !context.input(|input| input.pointer.any_down());
        if std::mem::replace(&mut self.focus, focus).is_some_and(|had| Some(had) != focus) || is_at_rest {
            self.editor.document.finish_adjusting();
        }
        self.viewport.controls.keyboard_taken = context.text_edit_focused();
    }

    fn carry_out_requests(&mut self, context: &Context) {
        for request in std::mem::take(&mut self.editor.prompts.requests) {
            context.request_repaint();
            match request {
                Request::Show(title) => match PANELS.iter().find(|entry| entry.title == title) {
                    Some(entry) => self.layout.show(entry),
                    None => self.dialogs.show(title),
                },
                Request::ResetLayout => self.layout = Layout::default(),
                Request::Copy(text) => context.copy_text(text),
                Request::Paste => context.send_viewport_cmd(ViewportCommand::RequestPaste),
                Request::Quit => context.send_viewport_cmd(ViewportCommand::Close),
            }
        }
        context.set_zoom_factor(self.editor.preferences.interface_scale);
        let title = self.title();
        if title != self.shown_title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.shown_title = title;
        }
    }
}
