//! What the mouse does, as tools hear it.

use glam::DVec2;

use crate::{Modifiers, Ray, View};

/// A press that moves farther than this, in points, is a drag.
const DRAG_DISTANCE: f64 = 4.0;

/// The mouse, in one of the views.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    /// The view that it is over.
    pub view: View,
    /// Where it is, in points from the view's top left.
    pub at: DVec2,
    /// What is held.
    pub modifiers: Modifiers,
}

impl Pointer {
    /// The line of sight under the mouse.
    pub fn ray(&self) -> Ray {
        self.view.ray(self.at)
    }
}

/// A gesture of the left button or the wheel, or a key that steers a gesture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// The mouse moved with no button down. Sent again when modifiers or typed numbers change.
    Hover(Pointer),
    /// A press and release in one place.
    Click(Pointer),
    /// A second click, after the [`Input::Click`] of the first.
    DoubleClick(Pointer),
    /// A drag began. The pointer is where the button went down, and an [`Input::Drag`] follows at once.
    DragStart(Pointer),
    /// The drag went on. Sent again when modifiers or typed numbers change.
    Drag(Pointer),
    /// The button came up, or Enter accepted the typed numbers. An [`Input::Drag`] to this place came before.
    DragEnd(Pointer),
    /// The wheel turned by some notches while Ctrl was held. Positive is away from the designer.
    Scroll(Pointer, i32),
    /// Enter, with no button down.
    Confirm,
    /// Escape while the tool is busy. The tool forgets its gesture; the preview is reverted for it.
    Cancel,
}

/// Turns the left button's presses and releases into clicks and drags.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Button {
    #[default]
    Up,
    Pressed(Pointer),
    Dragging,
    /// Still down, after its drag was ended from the keyboard.
    Spent,
}

impl Button {
    pub fn moved(&mut self, to: Pointer) -> Vec<Input> {
        match *self {
            Self::Up => vec![Input::Hover(to)],
            Self::Pressed(from) if from.at.distance(to.at) > DRAG_DISTANCE => {
                *self = Self::Dragging;
                vec![Input::DragStart(from), Input::Drag(to)]
            }
            Self::Dragging => vec![Input::Drag(to)],
            Self::Pressed(_) | Self::Spent => Vec::new(),
        }
    }

    pub fn released(&mut self, at: Pointer, double: bool) -> Option<Input> {
        match std::mem::take(self) {
            Self::Pressed(_) if double => Some(Input::DoubleClick(at)),
            Self::Pressed(_) => Some(Input::Click(at)),
            Self::Dragging => Some(Input::DragEnd(at)),
            Self::Up | Self::Spent => None,
        }
    }

    pub fn spend(&mut self) {
        if !matches!(self, Self::Up) {
            *self = Self::Spent;
        }
    }
}
