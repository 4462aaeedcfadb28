//! Turning, by rings.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3};
use hammerite_core::Motion;

use super::gizmo::{GIZMO_SIZE, centre, part_under};
use super::{FreeDrag, Tool};
use crate::picking::nearest_on_screen;
use crate::{Editor, HandleShape, Input, Overlay, Pointer, Selection, View, colours, length_text};

const RING_SEGMENTS: u32 = 48;
const STEP_DEGREES: f64 = 15.0;

#[derive(Default)]
enum Gesture {
    #[default]
    None,
    Turning {
        axis: usize,
        pivot: DVec3,
        grabbed: DVec3,
        degrees: f64,
        copies: bool,
    },
    PlacingPivot(FreeDrag, DVec3),
}

/// Turns the selection about a pivot, which can itself be dragged.
#[derive(Default)]
pub struct RotateTool {
    gesture: Gesture,
    /// Where the designer put the pivot, and for which selection.
    placed: Option<(DVec3, Selection)>,
}

fn ring(view: &View, pivot: DVec3, axis: usize) -> impl Iterator<Item = (usize, [DVec3; 2])> + use<> {
    let spoke = DVec3::AXES[(axis + 1) % 3] * GIZMO_SIZE * view.units_per_point(pivot);
    let at = move |step| {
        pivot + DQuat::from_axis_angle(DVec3::AXES[axis], TAU * f64::from(step) / f64::from(RING_SEGMENTS)) * spoke
    };
    (0..RING_SEGMENTS).map(move |step| (axis, [at(step), at(step + 1)]))
}

fn rings(view: View, pivot: DVec3) -> impl Iterator<Item = (usize, [DVec3; 2])> {
    (0..3)
        .filter(move |&axis| view.kind.axis().is_none_or(|seen| seen == axis))
        .flat_map(move |axis| ring(&view, pivot, axis))
}

/// The angle from `grabbed` to the mouse. A ring seen edge on is rolled like a wheel instead.
fn angle(pointer: &Pointer, axis: DVec3, pivot: DVec3, grabbed: DVec3) -> Option<f64> {
    let (ray, from, view) = (pointer.ray(), grabbed - pivot, &pointer.view);
    if view.is_flat() || (pivot - view.position).normalize_or_zero().dot(axis).abs() > 0.2 {
        let to = ray.on_plane(pivot, axis)? - pivot;
        return Some(from.cross(to).dot(axis).atan2(from.dot(to)).to_degrees());
    }
    let along = axis.cross(-view.forward()).try_normalize()?;
    Some((ray.along_line(grabbed, along)? / from.length()).to_degrees())
}

impl RotateTool {
    fn pivot(&self, editor: &Editor) -> Option<DVec3> {
        let placed = self.placed.as_ref().filter(|(_, selection)| selection.is_same(editor.selection()));
        centre(editor).map(|centre| placed.map(|(pivot, _)| *pivot).or(editor.last_pivot()).unwrap_or(centre))
    }

    fn begin(&self, editor: &Editor, pointer: &Pointer) -> Option<Gesture> {
        let pivot = self.pivot(editor)?;
        if nearest_on_screen(pointer, [pivot]).is_some() {
            return Some(Gesture::PlacingPivot(FreeDrag::begin(pointer, pivot), pivot));
        }
        let (axis, grabbed) = part_under(pointer, rings(pointer.view, pivot))?;
        Some(Gesture::Turning { axis, pivot, grabbed, degrees: 0.0, copies: pointer.modifiers.ctrl })
    }
}

impl Tool for RotateTool {
    fn input(&mut self, editor: &mut Editor, input: Input) -> bool {
        match (&mut self.gesture, input) {
            (Gesture::None, Input::DragStart(pointer)) => {
                self.gesture = self.begin(editor, &pointer).unwrap_or_default();
                return self.is_busy();
            }
            (Gesture::Turning { axis, pivot, grabbed, degrees, copies }, Input::Drag(pointer)) => {
                let (axis, step) = (DVec3::AXES[*axis], if pointer.modifiers.shift { 1.0 } else { STEP_DEGREES });
                let turned = angle(&pointer, axis, *pivot, *grabbed).unwrap_or(*degrees);
                *degrees =
                    editor.typed().first().map_or((turned / step).round() * step, |typed| typed * turned.signum());
                editor.preview_motion(Motion::about(hammerite_core::turn(axis, *degrees), *pivot), *copies);
            }
            (Gesture::PlacingPivot(drag, from), Input::Drag(pointer)) => {
                let by = drag.follow(editor, &pointer);
                let on_grid = DVec3::select(by.cmpne(DVec3::ZERO), editor.grid.snap_point(*from + by), *from);
                self.placed =
                    Some((if editor.typed().is_empty() { on_grid } else { *from + by }, editor.selection().clone()));
            }
            (Gesture::None, _) => return false,
            (_, Input::DragEnd(_)) => {
                editor.commit_motion("Rotate");
                self.gesture = Gesture::None;
            }
            (_, Input::Cancel) => self.gesture = Gesture::None,
            _ => {}
        }
        true
    }

    fn overlay(&self, editor: &Editor, view: &View, overlay: &mut Overlay) {
        if let Gesture::Turning { axis, pivot, grabbed, degrees, .. } = self.gesture {
            let now = pivot + hammerite_core::turn(DVec3::AXES[axis], degrees) * (grabbed - pivot);
            overlay.on_top.extend(ring(view, pivot, axis).map(|(_, segment)| (segment, colours::AXES[axis], 2.5)));
            overlay.on_top.extend([grabbed, now].map(|end| ([pivot, end], colours::HOVER, 1.5)));
            return overlay.label(now, format!("{}°", length_text(degrees)), colours::HOVER);
        }
        let Some(pivot) = self.pivot(editor) else { return };
        let hot = editor.pointer().and_then(|pointer| self.begin(editor, &pointer));
        for (axis, segment) in rings(*view, pivot) {
            let is_hot = matches!(hot, Some(Gesture::Turning { axis: other, .. }) if other == axis);
            overlay.on_top.push((segment, if is_hot { colours::HOVER } else { colours::AXES[axis] }, 2.5));
        }
        overlay.handle(pivot, HandleShape::Disc, colours::ACTIVE, matches!(hot, Some(Gesture::PlacingPivot(..))));
    }

    fn hint(&self, _: &Editor) -> String {
        "Drag a ring: turn by 15° | Shift: by 1° | Ctrl+drag: turn a copy | Digits: degrees | Drag the dot: pivot | Esc: done".into()
    }

    fn is_busy(&self) -> bool {
        !matches!(self.gesture, Gesture::None)
    }
}
