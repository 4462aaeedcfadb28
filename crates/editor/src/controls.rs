//! Hands the mouse and the keyboard to the editor, in the order in which they came, and moves the camera.

use egui::{Context, Event, MouseWheelUnit, PointerButton, Pos2, Rect, Vec2, vec2};
use glam::{DVec2, DVec3};
use hammerite_edit::{Editor, Modifiers, Pointer, Shortcut, ViewKind};

use crate::keyboard::{Keyboard, convert, outranks_typing};

const POINTS_PER_NOTCH: f32 = 50.0;
const DOUBLE_CLICK_SECONDS: f64 = 0.35;
/// A press that moves less than this, in points, is a click.
const CLICK_DISTANCE: f32 = 4.0;

/// What a held button is doing.
#[derive(Clone, Copy, PartialEq)]
enum Grip {
    Tool,
    Look,
    Orbit(DVec3),
    Pan(DVec3),
}

/// A button that went down in a view, and keeps the mouse until it comes up.
#[derive(Clone, Copy)]
struct Hold {
    button: PointerButton,
    view: ViewKind,
    grip: Grip,
    /// How far the mouse has gone since, in points.
    travel: f32,
}

/// The state of the mouse and keyboard between frames.
#[derive(Default)]
pub struct Controls {
    /// Where the views were last drawn.
    pub rects: Vec<(ViewKind, Rect)>,
    /// Where a right click asked for the menu.
    pub menu_at: Option<Pos2>,
    /// Whether a field, menu or dialog had the keyboard when the last frame ended.
    pub keyboard_taken: bool,
    /// The place of a dialog beside which the camera can still be moved.
    pub dialog_aside: Option<Rect>,
    position: Option<Pos2>,
    modifiers: Modifiers,
    /// The left button's hold, and the camera's: the designer can look round in the middle of a drag.
    holds: [Option<Hold>; 2],
    keyboard: Keyboard,
    last_click: Option<(f64, Pos2)>,
    notches: f32,
    /// Whether the editor has yet to hear where the mouse is. Many moves in one frame cost one compile.
    moved: bool,
    was_covered: bool,
}

impl Controls {
    /// Handles this frame's events. While `covered` by a dialog or a menu, the viewport gets no new ones.
    pub fn handle(&mut self, context: &Context, editor: &mut Editor, covered: bool) {
        // A tool that was chosen in the palette shows its preview without waiting for the mouse to move.
        self.moved |= std::mem::replace(&mut self.was_covered, covered) && !covered;
        for event in context.input(|input| input.events.clone()) {
            if !matches!(event, Event::PointerMoved(_) | Event::MouseMoved(_)) {
                self.report_move(context, editor, covered);
            }
            self.event(context, editor, event, covered);
        }
        self.turn_past_the_edge(context, editor);
        self.fly(context, editor);
        self.report_move(context, editor, covered);
    }

    fn event(&mut self, context: &Context, editor: &mut Editor, event: Event, covered: bool) {
        let keys_are_ours = !covered && !self.keyboard_taken;
        let modifiers = self.modifiers;
        let letter = |key: &str| Shortcut { modifiers, key: key.into() };
        match event {
            Event::PointerMoved(position) => self.move_to(editor, position),
            Event::PointerGone if self.holds.iter().all(Option::is_none) => (self.position, self.moved) = (None, true),
            Event::ModifiersChanged(modifiers) => (self.modifiers, self.moved) = (convert(modifiers), true),
            Event::PointerButton { pos, button, pressed, modifiers } => {
                (self.position, self.modifiers) = (Some(pos), convert(modifiers));
                if !pressed {
                    self.release(context, editor, button, pos);
                } else if !covered || self.dialog_aside.is_some() && button != PointerButton::Primary {
                    self.press(context, editor, button);
                }
            }
            Event::MouseWheel { unit, delta, .. } if !covered || self.dialog_aside.is_some() => {
                self.wheel(
                    context,
                    editor,
                    if unit == MouseWheelUnit::Point { delta.y / POINTS_PER_NOTCH } else { delta.y },
                );
            }
            Event::Key { key, physical_key, pressed: false, .. } => self.keyboard.release(physical_key.unwrap_or(key)),
            Event::Key { key, physical_key, modifiers, .. }
                if keys_are_ours || !covered && outranks_typing(key, modifiers) =>
            {
                self.keyboard.press(editor, key, physical_key.unwrap_or(key), modifiers);
            }
            Event::Copy if keys_are_ours => editor.key(&letter("C")),
            Event::Cut if keys_are_ours => editor.key(&letter("X")),
            Event::Paste(text) if editor.prompts.paste.is_some() => editor.clipboard_arrived(&text),
            Event::Paste(_) if keys_are_ours => editor.key(&letter("V")),
            Event::WindowFocused(false) => self.keyboard = Keyboard::default(),
            _ => {}
        }
    }

    fn pointer_in(&self, editor: &Editor, view: ViewKind) -> Option<Pointer> {
        let (_, rect) = self.rects.iter().find(|(kind, _)| *kind == view)?;
        let at = self.position? - rect.min;
        Some(Pointer { view: *editor.view(view), at: DVec2::new(at.x.into(), at.y.into()), modifiers: self.modifiers })
    }

    /// The mouse, if it is on a view with nothing in between.
    pub fn hovering(&self, context: &Context, editor: &Editor) -> Option<Pointer> {
        let position = self.position?;
        let is_bare = match self.dialog_aside {
            Some(dialog) => !dialog.contains(position),
            None => context.layer_id_at(position).is_none_or(|layer| layer.order == egui::Order::Background),
        };
        // The rim is left to the splitters between the panels.
        let (view, _) = self.rects.iter().find(|(_, rect)| is_bare && rect.shrink(3.0).contains(position))?;
        self.pointer_in(editor, *view)
    }

    fn report_move(&mut self, context: &Context, editor: &mut Editor, covered: bool) {
        if !std::mem::take(&mut self.moved) {
            return;
        }
        let pointer = match self.holds {
            [Some(hold), _] => self.pointer_in(editor, hold.view),
            [None, Some(_)] => None,
            [None, None] => self.hovering(context, editor).filter(|_| !covered),
        };
        match pointer {
            Some(pointer) => editor.move_pointer(pointer),
            None => editor.lose_pointer(),
        }
    }

    fn move_to(&mut self, editor: &mut Editor, position: Pos2) {
        let by = position - self.position.replace(position).unwrap_or(position);
        self.moved = true;
        self.holds.iter_mut().flatten().for_each(|hold| hold.travel += by.length());
        self.move_camera(editor, by);
    }

    /// Whether a button that moves the camera is down.
    pub fn holds_camera(&self) -> bool {
        self.holds[1].is_some()
    }

    /// At the screen's edge the pointer stops and the mouse does not, so there the mouse's own motion turns the view.
    fn turn_past_the_edge(&mut self, context: &Context, editor: &mut Editor) {
        let (pointer, mouse) = context.input(|input| (input.pointer.delta(), input.pointer.motion()));
        let (Some(at), Some(mouse)) = (self.position, mouse) else { return };
        let inside = context.content_rect().shrink(2.0);
        let lost = |axis: usize| {
            let is_stuck = pointer[axis] == 0.0 && inside.clamp(at)[axis] != at[axis];
            if is_stuck { mouse[axis] } else { 0.0 }
        };
        self.move_camera(editor, vec2(lost(0), lost(1)));
    }

    fn move_camera(&mut self, editor: &mut Editor, by: Vec2) {
        let Some(hold) = self.holds[1] else { return };
        let by = DVec2::new(by.x.into(), by.y.into());
        let turn = editor.preferences.turn_for(by);
        let view = editor.view_mut(hold.view);
        match hold.grip {
            Grip::Look => view.look(turn),
            Grip::Orbit(pivot) => view.orbit(pivot, turn),
            Grip::Pan(grabbed) => view.pan(grabbed, by),
            Grip::Tool => {}
        }
    }

    fn press(&mut self, context: &Context, editor: &mut Editor, button: PointerButton) {
        let Some(pointer) = self.hovering(context, editor) else { return };
        let grip = match button {
            PointerButton::Primary => Grip::Tool,
            PointerButton::Secondary if !pointer.view.is_flat() && !self.modifiers.alt => Grip::Look,
            PointerButton::Secondary if !pointer.view.is_flat() => Grip::Orbit(editor.point_under(&pointer)),
            _ => Grip::Pan(editor.point_under(&pointer)),
        };
        self.holds[usize::from(grip != Grip::Tool)] = Some(Hold { button, view: pointer.view.kind, grip, travel: 0.0 });
        self.keyboard_taken = false;
        context.memory_mut(egui::Memory::stop_text_input);
        if grip == Grip::Tool {
            editor.press(pointer);
        }
    }

    fn release(&mut self, context: &Context, editor: &mut Editor, button: PointerButton, position: Pos2) {
        let Some(hold) = self.holds.iter_mut().find_map(|slot| slot.take_if(|hold| hold.button == button)) else {
            return;
        };
        let Some(pointer) = self.pointer_in(editor, hold.view) else { return };
        let is_click = hold.travel < CLICK_DISTANCE;
        if hold.grip == Grip::Tool {
            let now = context.input(|input| input.time);
            let is_recent = |(then, there): (f64, Pos2)| {
                now - then < DOUBLE_CLICK_SECONDS && there.distance(position) < CLICK_DISTANCE
            };
            let double = self.last_click.take().is_some_and(is_recent);
            self.last_click = (is_click && !double).then_some((now, position));
            editor.release(pointer, double);
        } else if button == PointerButton::Secondary
            && is_click
            && !editor.is_in_gesture()
            && self.dialog_aside.is_none()
        {
            editor.aim_at(pointer);
            self.menu_at = Some(position);
        }
        self.moved = true;
    }

    fn wheel(&mut self, context: &Context, editor: &mut Editor, notches: f32) {
        if let Some(hold) = self.holds[1].as_mut().filter(|hold| hold.grip == Grip::Look) {
            hold.travel += CLICK_DISTANCE;
            return editor.change_fly_speed(notches.into());
        }
        let Some(pointer) = self.hovering(context, editor) else { return };
        if self.modifiers.ctrl && self.dialog_aside.is_none() {
            self.notches += notches;
            editor.scroll(pointer, self.notches as i32);
            self.notches = self.notches.fract();
        } else {
            let target = editor.point_under(&pointer);
            editor.view_mut(pointer.view.kind).dolly(target, notches.into());
            self.moved = true;
        }
    }

    fn fly(&mut self, context: &Context, editor: &mut Editor) {
        let Some(direction) = self.keyboard.flight().filter(|_| !self.modifiers.ctrl) else { return };
        let seconds = f64::from(context.input(|input| input.stable_dt).min(0.1));
        let speed = editor.preferences.fly_speed * if self.modifiers.shift { 3.0 } else { 1.0 };
        editor.view_mut(ViewKind::Perspective).fly(direction * speed * seconds);
        // Letting go of the right button after flying with it down is no click.
        self.holds[1].iter_mut().for_each(|hold| hold.travel += CLICK_DISTANCE);
        self.moved = true;
        context.request_repaint();
    }
}
