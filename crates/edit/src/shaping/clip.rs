//! The clip tool: two or three points on the selection give a plane, and Enter cuts along it.

use glam::DVec3;
use hammerite_core::{Edit, EditError, Keep, Plane, Side};

use crate::{Editor, HandleShape, Input, Overlay, Pointer, Tool, View, colours, nearest_direction, nearest_on_screen};

/// Past this many brushes, the cut is not drawn on each.
const MOST_MARKED: usize = 512;

/// Which side the clip tool keeps. The plane faces away from the middle of the selection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ClipOptions(pub Keep);

/// Cuts the selected brushes with a plane.
#[derive(Default)]
pub struct ClipTool {
    /// Each with the direction in which the surface under it faces.
    points: Vec<(DVec3, DVec3)>,
    dragged: Option<usize>,
    /// The cut, and the edges of what it takes away.
    marks: Overlay,
}

/// The grid point under the mouse: on a selected brush, or else on a wall or the grid.
fn point_under(editor: &Editor, pointer: &Pointer) -> Option<(DVec3, DVec3)> {
    let (ray, bounds) = (pointer.ray(), editor.outline().bounds);
    if let Some(axis) = pointer.view.kind.axis() {
        let mut point = editor.grid.snap_point(ray.origin);
        point[axis] = if bounds.is_empty() { 0.0 } else { bounds.max[axis] };
        return Some((point, DVec3::AXES[axis]));
    }
    let on_brush = |id| {
        let seen = usize::from(editor.map().brush(id)?.kind == hammerite_core::BrushKind::Air);
        Some(editor.shape(id)?.crossing(ray.origin, ray.direction)?[seen]).filter(|(distance, _)| *distance > 0.0)
    };
    let selected = editor.selection().brushes().filter_map(on_brush).min_by(|a, b| a.0.total_cmp(&b.0));
    let selected = selected.map(|(distance, plane)| (ray.at(distance), plane));
    let on_grid = || editor.grid_under(pointer).and_then(|at| Some((at, Plane::facing(DVec3::Y, at).ok()?)));
    let (point, plane) =
        selected.or_else(|| editor.wall_under(pointer).map(|hit| (hit.point, hit.plane))).or_else(on_grid)?;
    let reach = 6.0 * pointer.view.units_per_point(point);
    let snap = |axis: usize| editor.grid.snap_with(point[axis], [bounds.min[axis], bounds.max[axis]], reach);
    let (mut snapped, axis) = (DVec3::new(snap(0), snap(1), snap(2)), plane.nearest_axis());
    snapped[axis] -= plane.distance_to(snapped) / plane.normal()[axis];
    Some(((snapped * 1024.0).round() / 1024.0, plane.normal()))
}

impl ClipTool {
    /// The next point, if numbers have been typed: that far from the last one toward the mouse, or by x, y and z.
    fn typed_point(&self, editor: &Editor) -> Option<(DVec3, DVec3)> {
        let &(last, facing) = self.points.last().filter(|_| self.points.len() < 3 && self.dragged.is_none())?;
        let by = match editor.typed()[..] {
            [] => return None,
            [length] => nearest_direction(point_under(editor, &editor.aim())?.0 - last) * length,
            [x, y, ref rest @ ..] => DVec3::new(x, y, rest.first().copied().unwrap_or(0.0)),
        };
        Some((last + by, facing))
    }

    /// With two points, the plane runs straight into the surface that they are on.
    fn plane(&self, editor: &Editor) -> Result<Option<Plane>, EditError> {
        let points: Vec<_> = self.points.iter().copied().chain(self.typed_point(editor)).collect();
        let plane = match points[..] {
            [(a, first), (b, second)] if a != b => {
                let mut ways = [first, second, DVec3::Y, DVec3::X].map(nearest_direction).into_iter();
                Plane::through(a, b, a + ways.find(|way| way.cross(b - a).length() > 1e-6).unwrap_or(DVec3::Z))
            }
            [(a, _), (b, _), (c, _)] => Plane::through(a, b, c),
            _ => return Ok(None),
        };
        let plane = plane.map_err(|_| EditError::refused("the three points are in line"))?;
        let middle = editor.selection_bounds().map_or(DVec3::ZERO, |bounds| bounds.centre());
        Ok(Some(if plane.distance_to(middle) > 0.0 { plane.flipped() } else { plane }))
    }

    fn show(&mut self, editor: &mut Editor) {
        let (keep, brushes) = (editor.state_mut::<ClipOptions>().0, editor.selected_brushes());
        match self.plane(editor) {
            Ok(Some(plane)) => {
                let edit = Edit::Clip { brushes, plane, keep };
                if editor.previewed() != Some(&edit) {
                    self.marks = marks(editor, plane, keep);
                }
                editor.preview(Ok(edit));
            }
            Ok(None) => {
                self.marks = Overlay::default();
                editor.revert();
            }
            Err(error) => drop(editor.preview(Err(error))),
        }
    }

    fn place(&mut self, editor: &mut Editor, pointer: &Pointer) {
        let point = self
            .typed_point(editor)
            .or_else(|| point_under(editor, pointer))
            .filter(|point| self.points.iter().all(|other| other.0 != point.0));
        self.points.extend(point.filter(|_| self.points.len() < 3));
        editor.clear_typed();
        self.show(editor);
    }

    fn held(&self, pointer: &Pointer) -> Option<usize> {
        nearest_on_screen(pointer, self.points.iter().map(|(point, _)| *point))
    }
}

fn marks(editor: &Editor, plane: Plane, keep: Keep) -> Overlay {
    let mut marks = Overlay::default();
    let lost = if keep == Keep::Front { plane } else { plane.flipped() };
    for shape in editor.selection().brushes().take(MOST_MARKED).filter_map(|id| editor.shape(id)) {
        let Some(part) = shape.clone().into_owned().clipped(&lost) else { continue };
        if keep != Keep::Both {
            part.edges().into_iter().for_each(|[from, to]| marks.line(from, to, colours::faded(colours::REFUSED, 170)));
        }
        if let Some(cut) = part.face_on(&lost).filter(|_| shape.side(&plane) == Side::Across) {
            marks.face(&cut.corners(), colours::ACTIVE);
        }
    }
    marks
}

impl Tool for ClipTool {
    fn input(&mut self, editor: &mut Editor, input: Input) -> bool {
        if !crate::has_brushes(editor) {
            *self = Self::default();
            return false;
        }
        match input {
            Input::Click(pointer) if pointer.modifiers.ctrl && !self.is_busy() => return false,
            Input::Click(pointer) | Input::DoubleClick(pointer) => self.place(editor, &pointer),
            Input::DragStart(pointer) => {
                self.dragged = self.held(&pointer);
                if self.dragged.is_none() {
                    self.points.clear();
                    self.points.extend(point_under(editor, &pointer).into_iter().flat_map(|point| [point; 2]));
                    self.dragged = self.points.len().checked_sub(1);
                }
            }
            Input::Drag(pointer) => {
                if let Some((index, point)) = self.dragged.zip(point_under(editor, &pointer)) {
                    self.points[index] = point;
                    self.show(editor);
                }
            }
            Input::DragEnd(_) => {
                self.dragged = None;
                self.points.dedup_by_key(|(point, _)| *point);
            }
            Input::Scroll(_, notches) if self.is_busy() => {
                let ClipOptions(keep) = editor.state_mut();
                *keep = [Keep::Behind, Keep::Front, Keep::Both][(*keep as i32 + notches % 3).rem_euclid(3) as usize];
                self.show(editor);
            }
            Input::Hover(_) if self.is_busy() => self.show(editor),
            Input::Confirm if self.typed_point(editor).is_some() => self.place(editor, &editor.aim()),
            Input::Confirm if self.points.len() > 1 => {
                self.show(editor);
                editor.commit_keeping_selection("Clip");
                *self = Self::default();
            }
            Input::Cancel => *self = Self::default(),
            _ => return false,
        }
        true
    }

    fn overlay(&self, editor: &Editor, view: &View, overlay: &mut Overlay) {
        overlay.lines.extend_from_slice(&self.marks.lines);
        overlay.polygons.extend_from_slice(&self.marks.polygons);
        let pointer = editor.pointer().filter(|pointer| pointer.view.kind == view.kind && crate::has_brushes(editor));
        let held = self.dragged.or(pointer.and_then(|pointer| self.held(&pointer)));
        for (index, (point, _)) in self.points.iter().enumerate() {
            overlay.handle(*point, HandleShape::Disc, colours::ACTIVE, held == Some(index));
            overlay.on_top.push((
                [*point, self.points[(index + 1) % self.points.len()].0],
                colours::ACTIVE,
                Overlay::WIDTH,
            ));
        }
        let under = || pointer.filter(|_| held.is_none()).and_then(|pointer| point_under(editor, &pointer));
        if let Some((next, _)) = self.typed_point(editor).or_else(under) {
            overlay.handle(next, HandleShape::Dot, colours::HOVER, false);
        }
    }

    fn hint(&self, editor: &Editor) -> String {
        let hint = match self.points.len() {
            _ if !crate::has_brushes(editor) => "Click: select a brush to clip | Esc: done",
            0 => "Click two or three points, or drag a line | Ctrl+click: select more | Esc: done",
            1 => "Click: the second point | Digits: its distance, or x,y,z from the first | Esc: cancel",
            _ => {
                "Enter: cut | Ctrl+wheel: keep the other side, or both | Click: a third point | Drag: move a point | Esc: cancel"
            }
        };
        hint.into()
    }

    fn is_busy(&self) -> bool {
        !self.points.is_empty()
    }
}
