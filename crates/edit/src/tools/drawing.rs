//! Drawing a box: on the grid in one drag, or on a wall as a rectangle and then a depth.

use glam::DVec3;
use hammerite_core::{Bounds, BrushKind, Edit, EditError, Plane};

use crate::carving::{Block, Frame, Looks, WALL, add_brushes};
use crate::{Editor, HandleShape, Input, Overlay, Pointer, Ray, WallHit, colours, has_no_wall, length_text};

/// The height of a box drawn on the grid.
const HEIGHT: f64 = 128.0;
/// How near, in points, the mouse must be for a wall to win over the grid.
const MAGNET: f64 = 5.0;
/// How far a depth looks for the next wall.
const FARTHEST_STOP: f64 = 4096.0;

/// How far past the next wall or room a depth still stops at it: in points, and at least in units.
const OVERSHOOT: (f64, f64) = (48.0, 96.0);

/// Turns what was drawn into an edit.
pub type Maker = fn(&Editor, &Block) -> Result<Edit, EditError>;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// One drag on the grid gives the whole box.
    OnGrid,
    /// The drag gives a rectangle on a wall.
    OnWall,
    /// The button is up, and the mouse gives the depth from where it was released.
    Depth { released: Pointer, corner: DVec3 },
}

/// A box being drawn. Any tool can draw with it, by giving it a [`Maker`] of its own.
pub struct Drawing {
    make: Maker,
    stage: Stage,
    frame: Frame,
    looks: Looks,
    /// Where the drag began, and the opposite corners of the box, in the frame.
    start: DVec3,
    from: DVec3,
    to: DVec3,
    /// The extent of the face that is drawn on, whose edges catch the mouse.
    face: Bounds,
    /// Depths at which the box meets a wall, or stops one wall's thickness short of a room.
    stops: Vec<f64>,
}

impl Drawing {
    /// The maker of plain boxes.
    pub const BOX: Maker = |editor, block| add_brushes(editor, "Room", vec![block.cuboid()?], block.entrance());

    /// Begins at the pointer, if that is over a wall or the grid. Flat views always draw on the grid.
    pub fn begin(editor: &Editor, pointer: &Pointer, make: Maker) -> Option<Self> {
        let mut drawing = Self::at(editor, pointer, make)?;
        if let Some(hit) = editor.wall_under(pointer) {
            drawing.looks = Looks::around(editor, &hit);
        }
        Some(drawing)
    }

    /// The point at which a drawing would begin.
    pub fn starting_point(editor: &Editor, pointer: &Pointer) -> Option<DVec3> {
        Self::at(editor, pointer, Self::BOX).map(|drawing| drawing.frame.world(drawing.from))
    }

    fn at(editor: &Editor, pointer: &Pointer, make: Maker) -> Option<Self> {
        let wall = editor.wall_under(pointer).filter(|_| !pointer.view.is_flat());
        let axis = pointer.view.kind.axis().unwrap_or(1);
        let point = wall.map(|hit| hit.point).or_else(|| editor.grid_under(pointer))?;
        let frame = Frame::on(wall.map(|hit| hit.plane).or_else(|| Plane::facing(DVec3::AXES[axis], point).ok())?);
        let corners = wall.and_then(|hit: WallHit| editor.polygon(hit.face)).into_iter().flatten();
        let face = Bounds::around(corners.map(|corner| frame.local(corner)));
        let stage = if wall.is_some() { Stage::OnWall } else { Stage::OnGrid };
        let (start, from, to, looks, stops) = Default::default();
        let mut drawing = Self { make, stage, frame, looks, start, from, to, face, stops };
        drawing.start = drawing.snap(editor, pointer, point);
        (drawing.from, drawing.to) = (drawing.start, drawing.start);
        if stage == Stage::OnGrid {
            let deep = editor.last_selected_bounds().filter(|_| axis != 1).map(|bounds| bounds.size()[axis]);
            drawing.to.z = deep.unwrap_or(HEIGHT);
        }
        Some(drawing)
    }

    /// Answers one input, and says whether the drawing goes on.
    pub fn input(&mut self, editor: &mut Editor, input: Input) -> bool {
        match (self.stage, input) {
            (_, Input::Cancel) => return false,
            (Stage::OnGrid, Input::Drag(pointer)) => {
                if pointer.modifiers.alt && !pointer.view.is_flat() {
                    self.set_height(editor, &pointer);
                } else {
                    self.set_corner(editor, &pointer);
                }
                self.show(editor, false);
            }
            (Stage::OnWall, Input::Drag(pointer)) => self.set_corner(editor, &pointer),
            (Stage::OnWall, Input::DragEnd(released)) => self.begin_depth(editor, released),
            (Stage::Depth { released, corner }, Input::Hover(pointer) | Input::Drag(pointer)) => {
                self.set_depth(editor, &released, corner, &pointer);
                self.show(editor, pointer.modifiers.ctrl);
            }
            (_, Input::DragEnd(_) | Input::Click(_) | Input::DoubleClick(_) | Input::Confirm) => {
                let label = ["Carve air", "Add solid", "Add detail", "Add volume"][self.kind(editor) as usize];
                if editor.commit(label) {
                    explain_if_unseen(editor);
                }
                return false;
            }
            _ => {}
        }
        true
    }

    /// A point of the wall, on the grid, on an edge of the face, or in line with a neighbouring room.
    fn snap(&self, editor: &Editor, pointer: &Pointer, point: DVec3) -> DVec3 {
        let mut boxes = vec![(self.face, 0.0)];
        if self.stage == Stage::OnGrid || self.frame.plane.axis() == Some(1) {
            let near = editor.world().brushes_touching(Bounds::around([point]).grown(WALL + editor.grid.size));
            for id in near.into_iter().filter(|id| editor.is_of_kind(*id, BrushKind::Air)) {
                let corners = editor.object_bounds(crate::Object::Brush(id)).corners();
                let room = Bounds::around(corners.map(|corner| self.frame.local(corner)));
                let is_next_room = self.stage == Stage::OnGrid && editor.kind == BrushKind::Air;
                boxes.extend([(room, 0.0)].into_iter().chain(is_next_room.then_some((room, WALL))));
            }
        }
        let (local, reach) = (self.frame.local(point), MAGNET * pointer.view.units_per_point(point));
        let [x, y] = [0, 1].map(|axis| {
            let stops = boxes.iter().flat_map(|(bounds, gap)| [bounds.min[axis] - gap, bounds.max[axis] + gap]);
            editor.grid.snap_with(local[axis], stops.filter(|stop| stop.is_finite()), reach)
        });
        DVec3::new(x, y, 0.0)
    }

    fn set_corner(&mut self, editor: &Editor, pointer: &Pointer) {
        let start = self.frame.world(self.from);
        let Some(point) = pointer.ray().on_plane(start, self.frame.plane.normal()) else { return };
        let way = (self.frame.local(point) - self.start).signum();
        self.from = self.start;
        // A drag that snapped to the wall's edge and heads outward would miss the wall, so it takes in one step of it.
        for axis in [0, 1].into_iter().filter(|_| !self.face.is_empty() && editor.typed().is_empty()) {
            let edge = if way[axis] > 0.0 { self.face.max[axis] } else { self.face.min[axis] };
            if (self.start[axis] - edge) * way[axis] > -1e-6 {
                self.from[axis] = edge - way[axis] * editor.grid.size.min(self.face.size()[axis]);
            }
        }
        let size = (self.snap(editor, pointer, point) - self.from).abs().truncate();
        let mut size = size.map(|length| if length < 1e-6 { editor.grid.size } else { length });
        if pointer.modifiers.shift {
            size = glam::DVec2::splat(size.max_element());
        }
        match editor.typed()[..] {
            [] => {}
            [both] => size = glam::DVec2::splat(both),
            [x, y, ref rest @ ..] => {
                size = [x, y].into();
                self.to.z = rest.first().copied().filter(|_| self.stage == Stage::OnGrid).unwrap_or(self.to.z);
            }
        }
        self.to = (self.from.truncate() + size * way.truncate()).extend(self.to.z);
    }

    fn set_height(&mut self, editor: &Editor, pointer: &Pointer) {
        let along = pointer.ray().along_line(self.frame.world(self.to.with_z(0.0)), DVec3::Y);
        let height = editor.typed().first().copied().or(along.map(|height| editor.grid.snap(height)));
        self.to.z = height.filter(|height| *height != 0.0).unwrap_or(self.to.z);
    }

    fn begin_depth(&mut self, editor: &mut Editor, released: Pointer) {
        let (normal, origin) = (self.frame.plane.normal(), self.frame.world(self.bounds().centre()));
        let ahead = editor.wall_along(Ray { origin: origin + 0.25 * normal, direction: normal });
        let behind = editor.crossings(Ray { origin: origin - 0.25 * normal, direction: -normal }, FARTHEST_STOP);
        self.stops = ahead.map(|hit| self.frame.local(hit.point).z).into_iter().collect();
        if let Some(room) = behind.iter().find(|crossing| crossing.into_air) {
            let depth = ((room.distance + 0.25) * 1024.0).round() / 1024.0;
            self.stops.extend([-depth].into_iter().chain((depth > WALL).then_some(WALL - depth)));
        }
        let corner = released.ray().on_plane(origin, normal).unwrap_or(origin);
        self.stage = Stage::Depth { released, corner };
        editor.clear_typed();
    }

    fn set_depth(&mut self, editor: &Editor, released: &Pointer, corner: DVec3, pointer: &Pointer) {
        let normal = self.frame.plane.normal();
        let scale = pointer.view.units_per_point(corner);
        // Seen head on, depth has no direction on the screen, so up is away for a wall and out for a floor.
        let is_head_on = (corner - pointer.view.position).normalize_or_zero().dot(normal).abs() > 0.94;
        let rise = (released.at.y - pointer.at.y) * scale;
        let depth = match pointer.view.is_flat() || !is_head_on {
            true => pointer.ray().along_line(corner, normal).unwrap_or(self.to.z),
            false if normal.y > 0.7 => rise,
            false => -2.0 * rise,
        };
        // The far side lands on the world's grid, also when the wall is off it.
        let offset = self.frame.plane.axis().map_or(0.0, |_| self.frame.plane.distance());
        let stops = self.stops.iter().map(|stop| stop + offset).chain([offset]);
        self.to.z = editor.grid.snap_with(depth + offset, stops, MAGNET * scale) - offset;
        // A pillar that went on through the ceiling would stand in the room above.
        let last = self.stops.iter().filter(|stop| *stop * depth > 0.0).max_by(|a, b| a.abs().total_cmp(&b.abs()));
        let overshoot = 0.0..(OVERSHOOT.0 * scale).max(OVERSHOOT.1);
        self.to.z = last.copied().filter(|last| overshoot.contains(&(depth.abs() - last.abs()))).unwrap_or(self.to.z);
        if let Some(length) = editor.typed().first() {
            let pulls = if depth.abs() > MAGNET * scale { depth > 0.0 } else { editor.kind != BrushKind::Air };
            self.to.z = if pulls { *length } else { -length };
        }
    }

    fn bounds(&self) -> Bounds {
        Bounds::new(self.from, self.to)
    }

    fn kind(&self, editor: &Editor) -> BrushKind {
        match (self.stage, editor.kind) {
            (Stage::OnGrid, kind) => kind,
            _ if self.to.z < 0.0 => BrushKind::Air,
            (_, BrushKind::Air) => BrushKind::Solid,
            (_, kind) => kind,
        }
    }

    pub(crate) fn show(&self, editor: &mut Editor, is_open: bool) {
        if self.to.z == 0.0 {
            return editor.revert();
        }
        let is_pushed = self.stage != Stage::OnGrid && self.to.z < 0.0;
        let (frame, bounds, kind, looks) = (self.frame, self.bounds(), self.kind(editor), self.looks.clone());
        let edit = (self.make)(editor, &Block { frame, bounds, kind, looks, is_pushed, is_open });
        editor.preview(edit);
    }

    /// Draws the rectangle on the wall, and the line along which its depth runs.
    pub fn overlay(&self, overlay: &mut Overlay) {
        let corners = self.frame.rectangle(self.bounds());
        if self.stage == Stage::OnGrid {
            return;
        }
        if self.to.z == 0.0 {
            overlay.face(&corners, colours::ACTIVE);
            overlay.label(corners[0].midpoint(corners[1]), length_text(self.bounds().size().x), colours::ACTIVE);
            overlay.label(corners[1].midpoint(corners[2]), length_text(self.bounds().size().y), colours::ACTIVE);
        } else {
            overlay.outline(&corners, colours::ACTIVE);
        }
        if let Stage::Depth { corner, .. } = self.stage {
            let normal = self.frame.plane.normal();
            overlay.line(corner, corner + normal * (self.to.z.max(0.0) + 96.0), colours::faded(colours::SOLID, 170));
            overlay.line(corner, corner + normal * (self.to.z.min(0.0) - 96.0), colours::faded(colours::AIR, 170));
            overlay.handle(corner + normal * self.to.z, HandleShape::Disc, colours::ACTIVE, false);
        }
    }

    /// What the mouse does at this stage.
    pub fn hint(&self) -> &'static str {
        match self.stage {
            Stage::OnGrid => "Release: make the box | Alt: height | Shift: square | Digits: x,z,height | Esc: cancel",
            Stage::OnWall => "Release: go on to its depth | Shift: square | Digits: width,height | Esc: cancel",
            Stage::Depth { .. } => {
                "Push in: a new room | Ctrl: extend this room | Pull out: a solid | Digits: depth | Click: done | Esc: cancel"
            }
        }
    }
}

/// A brush that makes no wall looks like a failure, so the designer is told why.
fn explain_if_unseen(editor: &mut Editor) {
    let is_unseen = |id| has_no_wall(editor.world(), id);
    let first = editor.selection().brushes().next().and_then(|id| editor.map().brush(id)).map(|brush| brush.kind);
    if editor.world().map().is_same(editor.map()) && editor.selection().brushes().all(is_unseen) {
        editor.notify(match first {
            Some(BrushKind::Air) => "That air is inside other air, so it has no walls. K switches to solids.",
            _ => "That is buried in the rock, so it cannot be seen. K switches to air, which carves.",
        });
    }
}
