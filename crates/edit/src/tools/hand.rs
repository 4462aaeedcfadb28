//! Which tool is in hand, and passing the mouse and the typed numbers on to it.

use std::any::Any;

use glam::DVec3;

use super::{Build, Tool};
use crate::input::Button;
use crate::{Editor, Input, Modifiers, Overlay, Pointer, Shortcut, View, ViewKind};

/// The tool in hand, and what the mouse and the number keys are doing.
#[derive(Default)]
pub(crate) struct Hand {
    build: Build,
    /// With none, [`Build`] has the mouse to itself.
    tool: Option<Box<dyn Tool>>,
    /// Set when a tool, while it is handling input, asks to be put down.
    put_down: bool,
    button: Button,
    pointer: Option<Pointer>,
    /// Where the right-click menu was opened.
    aim: Option<Pointer>,
    typed: String,
}

impl Editor {
    /// The tool in hand, if it is a `T`.
    pub fn tool<T: Tool>(&self) -> Option<&T> {
        (self.hand.tool.as_deref().unwrap_or(&self.hand.build) as &dyn Any).downcast_ref()
    }

    /// Takes up `tool`.
    pub fn take_up(&mut self, tool: impl Tool) {
        self.cancel_gesture();
        self.hand.tool = Some(Box::new(tool));
    }

    /// Goes back to [`Build`]. A tool may call this on itself.
    pub fn put_tool_down(&mut self) {
        self.cancel_gesture();
        (self.hand.tool, self.hand.put_down, self.hand.build.is_under_tool) = (None, true, false);
    }

    /// Takes up a new `T`, or puts it down if it is in hand.
    pub fn toggle_tool<T: Tool + Default>(&mut self) {
        if self.tool::<T>().is_some() { self.put_tool_down() } else { self.take_up(T::default()) }
    }

    /// Whether a gesture has begun and not ended.
    pub fn is_in_gesture(&self) -> bool {
        self.hand.build.is_busy() || self.hand.tool.as_ref().is_some_and(|tool| tool.is_busy())
    }

    /// Drops the gesture in progress, and any preview.
    pub fn cancel_gesture(&mut self) {
        if self.is_in_gesture() {
            self.send(Input::Cancel);
            self.hand.button.spend();
        }
        self.revert();
    }

    /// Cancels the gesture, or else puts the tool down, or else selects nothing, or else closes the open group.
    pub fn escape(&mut self) {
        if self.is_in_gesture() {
            self.cancel_gesture();
        } else if self.hand.tool.is_some() {
            self.put_tool_down();
        } else if !self.selection().is_empty() || !self.close_group() {
            self.select(Default::default());
        }
    }

    /// The mouse, while it is over a view.
    pub fn pointer(&self) -> Option<Pointer> {
        self.hand.pointer
    }

    /// Where an action should act: under the mouse, where the menu was opened, or in the middle of the 3D view.
    pub fn aim(&self) -> Pointer {
        let view = *self.view(ViewKind::Perspective);
        self.hand.pointer.or(self.hand.aim).unwrap_or(Pointer { view, at: 0.5 * view.size, modifiers: Modifiers::NONE })
    }

    /// Notes where the right-click menu is opening.
    pub fn aim_at(&mut self, pointer: Pointer) {
        self.hand.aim = Some(pointer);
    }

    /// The left button goes down.
    pub fn press(&mut self, pointer: Pointer) {
        self.hand.pointer = Some(pointer);
        self.hand.button = Button::Pressed(pointer);
    }

    /// The mouse moves, or the camera or a modifier does.
    pub fn move_pointer(&mut self, pointer: Pointer) {
        (self.hand.pointer, self.hand.aim) = (Some(pointer), None);
        self.hand.button.moved(pointer).into_iter().for_each(|input| self.send(input));
    }

    /// The left button comes up; `double` if this makes a double click.
    pub fn release(&mut self, pointer: Pointer, double: bool) {
        self.move_pointer(pointer);
        if let Some(input) = self.hand.button.released(pointer, double) {
            self.send(input);
        }
    }

    /// The wheel turns while Ctrl is held.
    pub fn scroll(&mut self, pointer: Pointer, notches: i32) {
        if notches != 0 {
            self.send(Input::Scroll(pointer, notches));
        }
    }

    /// The mouse is over no view.
    pub fn lose_pointer(&mut self) {
        if !self.is_in_gesture() && self.hand.pointer.take().is_some() {
            self.revert();
        }
    }

    /// Lets the tool answer again, after something other than the mouse has changed.
    pub fn repeat_pointer(&mut self) {
        if let Some(pointer) = self.hand.pointer {
            self.move_pointer(Pointer { view: *self.view(pointer.view.kind), ..pointer });
        }
    }

    /// Accepts the tool's gesture, as Enter does.
    pub fn confirm(&mut self) {
        self.send(Input::Confirm);
    }

    /// The numbers typed during this gesture, which commas or spaces divide.
    pub fn typed(&self) -> Vec<f64> {
        self.hand.typed.split(',').filter_map(|number| number.parse().ok()).collect()
    }

    /// Those numbers as a displacement: a length along `way`, or x and z, or x, y and z.
    pub fn typed_vector(&self, way: DVec3) -> Option<DVec3> {
        match self.typed()[..] {
            [] => None,
            [length] => Some(way * length),
            [x, z] => Some(DVec3::new(x, 0.0, z)),
            [x, y, z, ..] => Some(DVec3::new(x, y, z)),
        }
    }

    /// Those numbers as they were typed.
    pub fn typed_text(&self) -> &str {
        &self.hand.typed
    }

    /// Forgets the typed numbers, between the stages of a gesture.
    pub fn clear_typed(&mut self) {
        self.hand.typed.clear();
    }

    /// Says whether the key was part of a gesture.
    pub(crate) fn gesture_key(&mut self, shortcut: &Shortcut) -> bool {
        let is_busy = self.is_in_gesture();
        let typed = &mut self.hand.typed;
        match (shortcut.key.as_str(), self.hand.pointer) {
            ("Enter", Some(pointer)) if matches!(self.hand.button, Button::Dragging) => {
                self.hand.button.spend();
                self.send(Input::DragEnd(pointer));
            }
            ("Enter", _) if is_busy || self.hand.tool.is_some() => self.send(Input::Confirm),
            ("Escape", _) if is_busy => self.cancel_gesture(),
            _ if !is_busy => return false,
            ("Backspace", _) => drop(typed.pop()),
            ("Minus", _) => typed.push('-'),
            ("," | "Space", _) => typed.push(','),
            (key, _) if key == "." || key.parse::<u8>().is_ok() => typed.push_str(key),
            _ => return false,
        }
        self.repeat_pointer();
        true
    }

    fn send(&mut self, input: Input) {
        let mut handled = false;
        if !self.hand.build.is_busy()
            && let Some(mut tool) = self.hand.tool.take()
        {
            self.hand.put_down = false;
            handled = tool.is_busy() | tool.input(self, input);
            if !self.hand.put_down {
                self.hand.tool.get_or_insert(tool);
            }
        }
        if !handled {
            let mut build = std::mem::take(&mut self.hand.build);
            build.is_under_tool = self.hand.tool.is_some();
            build.input(self, input);
            self.hand.build = build;
        }
        if !self.is_in_gesture() {
            self.clear_typed();
        }
    }

    fn active_tool(&self) -> &dyn Tool {
        self.hand.tool.as_deref().filter(|_| !self.hand.build.is_busy()).unwrap_or(&self.hand.build)
    }

    pub(crate) fn draw_tools(&self, view: &View, overlay: &mut Overlay) {
        self.active_tool().overlay(self, view, overlay);
    }

    /// What the mouse and the modifiers do now.
    pub fn hint(&self) -> String {
        self.active_tool().hint(self)
    }
}
