//! The window while the level is played: the picture alone, with the mouse and the keys given to the player.

mod speaker;

use egui::{Align2, Context, CursorGrab, Event, InputState, Key, Painter, PointerButton, Ui, ViewportCommand, vec2};
use glam::DVec2;
use hammerite_edit::play::Intent;
use hammerite_edit::{Action, Editor};

use crate::keyboard::shortcut;
use crate::plan::{Framing, Sheet};
use crate::theme;
use crate::viewport::{Viewport, tag};

/// Radians a second, with the arrow keys.
const TURNING: f64 = 2.4;
const KEYS: [&str; 2] =
    ["W A S D  walk      Shift  run      Space  jump      C  crouch", "E  use      Tab  plan      Esc  stop"];
/// How long they are shown, in seconds.
const KEYS_SHOWN: f64 = 8.0;

/// What the window keeps while a game lasts.
pub struct Playing {
    /// It plays for as long as it is kept.
    speaker: Option<speaker::Speaker>,
    /// By their place on the keyboard, not by their letter.
    held: Vec<Key>,
    began: f64,
    last_frame: f64,
    has_mouse: bool,
}

impl Playing {
    /// Keeps `playing` in step with the editor's game, and gives the game this frame's input.
    pub fn follow(playing: &mut Option<Self>, context: &Context, editor: &mut Editor) {
        let now = context.input(|input| input.time);
        if let (Some(game), None) = (editor.game(), &playing) {
            let speaker = speaker::open(game.mixer());
            *playing = Some(Self { speaker, held: Vec::new(), began: now, last_frame: now, has_mouse: false });
            context.memory_mut(egui::Memory::stop_text_input);
        } else if let Some(playing) = playing {
            let seconds = now - std::mem::replace(&mut playing.last_frame, now);
            let intent = context.input(|input| playing.read(input, editor, seconds));
            editor.advance_game(&intent, seconds);
        }
        if let Some(playing) = playing {
            let has_focus = context.input(|input| input.focused);
            playing.hold_mouse(context, has_focus && editor.game().is_some() && editor.prompts.question.is_none());
            context.request_repaint();
        }
        playing.take_if(|_| editor.game().is_none());
    }

    fn hold_mouse(&mut self, context: &Context, is_wanted: bool) {
        if std::mem::replace(&mut self.has_mouse, is_wanted) != is_wanted {
            // macOS can only lock the pointer, and X11 can only confine it.
            let grab = if cfg!(target_os = "macos") { CursorGrab::Locked } else { CursorGrab::Confined };
            context.send_viewport_cmd(ViewportCommand::CursorGrab(if is_wanted { grab } else { CursorGrab::None }));
            context.send_viewport_cmd(ViewportCommand::CursorVisible(!is_wanted));
        }
    }

    fn read(&mut self, input: &InputState, editor: &mut Editor, seconds: f64) -> Intent {
        let (mut mouse, mut operate, mut tapped) = (DVec2::ZERO, false, Vec::new());
        for event in &input.events {
            match *event {
                Event::MouseMoved(by) if self.has_mouse => mouse += DVec2::new(by.x.into(), by.y.into()),
                Event::PointerButton { button: PointerButton::Primary, pressed: true, .. } => operate |= self.has_mouse,
                Event::Key { key, physical_key, pressed: true, repeat: false, modifiers } => {
                    tapped.push(physical_key.unwrap_or(key));
                    self.held.push(physical_key.unwrap_or(key));
                    Self::command(editor, key, modifiers);
                }
                Event::Key { key, physical_key, pressed: false, .. } => {
                    self.held.retain(|held| *held != physical_key.unwrap_or(key));
                }
                Event::WindowFocused(false) => self.held.clear(),
                _ => {}
            }
        }
        // A key that went down and up within one frame counts for that frame.
        let is_down = |key: Key| self.held.contains(&key) || tapped.contains(&key);
        let axis = |more: Key, less: Key| f64::from(i8::from(is_down(more)) - i8::from(is_down(less)));
        let by_keys = DVec2::new(axis(Key::ArrowRight, Key::ArrowLeft), axis(Key::PageDown, Key::PageUp));
        Intent {
            walk: DVec2::new(axis(Key::D, Key::A), axis(Key::W, Key::S) + axis(Key::ArrowUp, Key::ArrowDown)),
            turn: editor.preferences.turn_for(mouse) + by_keys * TURNING * seconds.min(0.25),
            run: input.modifiers.shift,
            jump: is_down(Key::Space),
            crouch: is_down(Key::C) || input.modifiers.ctrl,
            operate: operate || tapped.contains(&Key::E),
        }
    }

    /// Of the editor's keys, only those for playing and for the statistics work in a game.
    fn command(editor: &mut Editor, key: Key, modifiers: egui::Modifiers) {
        let is_key_of = |id: &str| {
            let bound = Action::find(id).map(|action| editor.preferences.shortcuts(action)).unwrap_or_default();
            shortcut(key, modifiers).is_some_and(|pressed| bound.contains(&pressed))
        };
        if key == Key::Escape || is_key_of("play.here") || is_key_of("play.start") {
            editor.stop_playing();
        } else if is_key_of("view.statistics") {
            editor.run("view.statistics");
        }
    }

    pub fn ui(&self, ui: &mut Ui, editor: &mut Editor, viewport: &mut Viewport) {
        let painter = ui.painter_at(ui.available_rect_before_wrap());
        let screen = painter.clip_rect();
        viewport.ui(ui, editor);
        painter.circle(screen.center(), 2.0, theme::STRONG, egui::Stroke::new(1.0, theme::FRAME));
        if let Some(prompt) = editor.game().and_then(|game| game.prompt()) {
            tag(
                &painter,
                screen.center() + vec2(0.0, 28.0),
                Align2::CENTER_TOP,
                &format!("E  {prompt}"),
                theme::STRONG,
            );
        }
        if let Some(room) = editor.game().and_then(|game| game.exploration().just_consumed()) {
            let at = screen.center_bottom() - vec2(0.0, 48.0);
            tag(&painter, at, Align2::CENTER_BOTTOM, &format!("Consumed: {room}"), theme::STRONG);
        }
        if self.last_frame < self.began + KEYS_SHOWN {
            for (line, down) in KEYS.into_iter().zip([14.0, 36.0]) {
                tag(&painter, screen.center_top() + vec2(0.0, down), Align2::CENTER_TOP, line, theme::TEXT);
            }
        }
        if self.speaker.is_none() {
            let corner = screen.right_bottom() - vec2(14.0, 12.0);
            tag(&painter, corner, Align2::RIGHT_BOTTOM, "No audio device: playing silently", theme::WARNING);
        }
        if self.held.contains(&Key::Tab) {
            plan(&painter, editor);
        }
    }
}

fn plan(painter: &Painter, editor: &mut Editor) {
    let (plan, rect) = (editor.plan(), painter.clip_rect().scale_from_center(0.8));
    painter.rect_filled(rect, 8.0, theme::FRAME.gamma_multiply(0.88));
    let mut framing = Framing::of(&plan.bounds, rect);
    // A level that would be too small to read is shown round the player.
    if let Some(eye) = editor.game().map(|game| game.player().eye()).filter(|_| framing.zoom > 12.0) {
        framing = Framing { centre: DVec2::new(eye.x, eye.z), zoom: 12.0 };
    }
    Sheet { painter: painter.with_clip_rect(rect), framing }.paint(&plan, editor);
}
