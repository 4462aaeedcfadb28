//! The polygon tool: click the corners of an outline on the grid or a wall, and then give it a depth.

use glam::{DVec2, DVec3};
use hammerite_core::{Bounds, BrushKind, Edit, EditError, Plane, prisms};

use super::{add_pieces, to_world};
use crate::carving::{Block, Frame, Looks};
use crate::tools::{AxisDrag, Drawing};
use crate::{Editor, HandleShape, Input, Overlay, Pointer, Tool, View, colours, length_text, nearest_on_screen};

/// How high an outline on the grid is until the mouse says otherwise.
const HEIGHT: f64 = 128.0;

/// Draws an outline, which may be concave, and extrudes it.
#[derive(Default)]
pub struct PolygonTool(Option<Sketch>);

struct Sketch {
    frame: Frame,
    looks: Looks,
    is_on_wall: bool,
    corners: Vec<DVec2>,
    /// Where the next click would put a corner.
    next: DVec2,
    /// Once the outline is closed: the drag that gives its depth, and that depth.
    depth: Option<(AxisDrag, f64)>,
}

impl Sketch {
    fn begin(editor: &Editor, pointer: &Pointer) -> Option<Self> {
        let (start, wall) = (Drawing::starting_point(editor, pointer)?, editor.wall_under(pointer));
        let looks = wall.map(|hit| Looks::around(editor, &hit)).unwrap_or_default();
        let wall = wall.filter(|_| !pointer.view.is_flat()).map(|hit| hit.plane);
        let frame =
            Frame::on(wall.or_else(|| Plane::facing(DVec3::AXES[pointer.view.kind.axis().unwrap_or(1)], start).ok())?);
        let next = (frame.local(start).truncate() * 1024.0).round() / 1024.0;
        Some(Self { frame, looks, is_on_wall: wall.is_some(), corners: vec![next], next, depth: None })
    }

    fn world(&self, corner: DVec2) -> DVec3 {
        self.frame.world(corner.extend(0.0))
    }

    fn follow(&mut self, editor: &Editor, pointer: &Pointer) {
        let (first, last) = (self.corners[0], self.corners[self.corners.len() - 1]);
        let Some(point) = pointer.ray().on_plane(self.world(first), self.frame.plane.normal()) else { return };
        let local = self.frame.local(point);
        let way = crate::nearest_direction(local.with_z(0.0) - last.extend(0.0)).truncate();
        self.next = match editor.typed()[..] {
            [] if nearest_on_screen(pointer, [self.world(first)]).is_some() => first,
            [] if pointer.modifiers.shift => last + (editor.grid.snap_point(local).truncate() - last) * way.abs(),
            [] => editor.grid.snap_point(local).truncate(),
            [length] => last + way * length,
            [x, y, ..] => last + DVec2::new(x, y),
        };
    }

    fn close(&mut self, editor: &mut Editor) {
        editor.clear_typed();
        if let Err(error) = prisms(&self.corners, 1.0, &to_world(&self.frame)) {
            editor.preview(Err(error));
            editor.commit("");
            return;
        }
        let pointer = editor.aim();
        self.depth = Some((AxisDrag::begin(&pointer, self.world(self.next), self.frame.plane.normal()), 0.0));
        self.deepen(editor, &pointer);
    }

    fn deepen(&mut self, editor: &mut Editor, pointer: &Pointer) {
        let Some((drag, depth)) = &mut self.depth else { return };
        let travelled = drag.follow(pointer);
        let start = if self.is_on_wall { 0.0 } else { HEIGHT };
        let pushes = self.is_on_wall && if travelled == 0.0 { editor.kind == BrushKind::Air } else { travelled < 0.0 };
        let typed = editor.typed().first().map(|length| if pushes { -length } else { *length });
        *depth = typed.unwrap_or(editor.grid.snap(start + travelled));
        match *depth {
            0.0 => editor.revert(),
            depth => drop(editor.preview(self.edit(editor, depth, pointer.modifiers.ctrl))),
        }
    }

    fn edit(&self, editor: &Editor, depth: f64, is_open: bool) -> Result<Edit, EditError> {
        let is_pushed = self.is_on_wall && depth < 0.0;
        let kind = match editor.kind {
            _ if is_pushed => BrushKind::Air,
            BrushKind::Air if self.is_on_wall => BrushKind::Solid,
            kind => kind,
        };
        let bounds = Bounds::around(self.corners.iter().flat_map(|corner| [corner.extend(0.0), corner.extend(depth)]));
        let block = Block { frame: self.frame, bounds, kind, looks: self.looks.clone(), is_pushed, is_open };
        add_pieces(editor, &block, "Polygon", prisms(&self.corners, depth, &to_world(&self.frame))?, false)
    }

    fn add_corner(&mut self, editor: &mut Editor) {
        if self.next == self.corners[0] && self.corners.len() > 2 {
            self.close(editor);
        } else if self.corners.last() != Some(&self.next) {
            self.corners.push(self.next);
            editor.clear_typed();
        }
    }
}

impl Tool for PolygonTool {
    fn input(&mut self, editor: &mut Editor, input: Input) -> bool {
        let Some(sketch) = &mut self.0 else {
            if let Input::Click(pointer) | Input::DoubleClick(pointer) | Input::DragStart(pointer) = input {
                self.0 = Sketch::begin(editor, &pointer);
            }
            return self.0.is_some();
        };
        match (sketch.depth.is_some(), input) {
            (_, Input::Cancel) => self.0 = None,
            (false, Input::Hover(pointer) | Input::Drag(pointer)) => sketch.follow(editor, &pointer),
            (false, Input::Click(pointer) | Input::DoubleClick(pointer)) if pointer.modifiers.ctrl => {
                sketch.corners.truncate((sketch.corners.len() - 1).max(1));
            }
            (false, Input::DoubleClick(_)) if sketch.corners.last() == Some(&sketch.next) => sketch.close(editor),
            (false, Input::Confirm) if editor.typed().is_empty() => sketch.close(editor),
            (false, Input::Click(_) | Input::DoubleClick(_) | Input::DragEnd(_) | Input::Confirm) => {
                sketch.add_corner(editor)
            }
            (true, Input::Hover(pointer) | Input::Drag(pointer)) => sketch.deepen(editor, &pointer),
            (true, Input::Click(_) | Input::DoubleClick(_) | Input::DragEnd(_) | Input::Confirm)
                if editor.commit("Add polygon") =>
            {
                self.0 = None;
            }
            _ => {}
        }
        true
    }

    fn overlay(&self, editor: &Editor, _: &View, overlay: &mut Overlay) {
        let Some(sketch) = &self.0 else {
            let start = editor.pointer().and_then(|pointer| Drawing::starting_point(editor, &pointer));
            return start.into_iter().for_each(|at| overlay.handle(at, HandleShape::Dot, colours::HOVER, false));
        };
        let corners: Vec<DVec3> = sketch.corners.iter().map(|corner| sketch.world(*corner)).collect();
        if let Some((drag, depth)) = &sketch.depth {
            overlay.outline(&corners, colours::ACTIVE);
            return drag.overlay(*depth, overlay);
        }
        let (next, last) = (sketch.world(sketch.next), corners[corners.len() - 1]);
        corners.windows(2).for_each(|pair| overlay.line(pair[0], pair[1], colours::ACTIVE));
        corners.iter().for_each(|corner| overlay.handle(*corner, HandleShape::Disc, colours::ACTIVE, *corner == next));
        overlay.line(last, next, colours::HOVER);
        overlay.line(next, corners[0], colours::faded(colours::ACTIVE, 90));
        overlay.handle(next, HandleShape::Dot, colours::HOVER, false);
        if next != last {
            overlay.label(last.midpoint(next), length_text(last.distance(next)), colours::HOVER);
        }
    }

    fn hint(&self, _: &Editor) -> String {
        let hint = match &self.0 {
            None => "Click on the grid or a wall: begin an outline | Esc: done",
            Some(Sketch { depth: None, .. }) => {
                "Click: next corner | First corner or Enter: close | Ctrl+click: take one back | Shift: square | Digits: length"
            }
            Some(_) => "Move: depth | Ctrl: extend this room | Digits: depth | Click: done | Esc: cancel",
        };
        hint.into()
    }

    fn is_busy(&self) -> bool {
        self.0.is_some()
    }
}
