//! Aligning a texture on the wall itself.

use glam::{BVec2, DMat2, DVec2, DVec3, IVec2};
use hammerite_core::{Alignment, Edit, FaceId, FaceShape, Map, Uv};

use super::{Grip, UvSheet};
use crate::{Editor, HandleShape, Input, Overlay, Pointer, Selection, Tool, View, colours, nearest_direction};

/// How near the mouse takes hold of a handle, in points.
const REACH: f64 = 10.0;
/// From the pin to the handles that turn and scale, in points.
const ARM: f64 = 70.0;

/// Slides, turns and scales the selected faces' textures, and places their pins.
#[derive(Default)]
pub struct TextureTool {
    drag: Option<Drag>,
    hot: Option<Grip>,
}

struct Drag {
    grip: Grip,
    wall: Wall,
    sheet: UvSheet,
    from: DVec3,
}

/// A face, as it is in one map.
struct Wall {
    id: FaceId,
    shape: FaceShape,
    uv: Uv,
    pivot: DVec3,
    is_pinned: bool,
}

impl Wall {
    fn new(map: &Map, id: FaceId) -> Option<Self> {
        let (face, shape) = (map.face(id)?, map.face_shape(id)?);
        let pin = face.anchor.and_then(|pin| shape.point_at(&face.look.uv, pin));
        Some(Self {
            id,
            uv: face.look.uv,
            pivot: pin.unwrap_or_else(|| shape.centroid()),
            is_pinned: pin.is_some(),
            shape,
        })
    }

    fn texel(&self, point: DVec3) -> DVec2 {
        self.uv.texel(&self.shape.seen, point)
    }

    /// The pin, and handles along the texture's own axes.
    fn handles(&self, view: &View) -> Vec<(Grip, DVec3)> {
        let arm = |toward: DVec2| {
            let along = self.shape.point_at(&self.uv, self.texel(self.pivot) + toward)? - self.pivot;
            Some(self.pivot + along.try_normalize()? * ARM * view.units_per_point(self.pivot))
        };
        let scales = [IVec2::X, IVec2::NEG_Y].map(|side| (Grip::Scale(side), arm(side.as_dvec2())));
        let all = [(Grip::Pin, Some(self.pivot)), (Grip::Turn, arm(DVec2::new(1.0, -1.0)))].into_iter().chain(scales);
        all.filter_map(|(grip, at)| Some((grip, at?))).collect()
    }

    fn handle_under(&self, pointer: &Pointer) -> Option<(Grip, DVec3)> {
        let is_near = |at: DVec3| pointer.view.project(at).is_some_and(|shown| shown.distance(pointer.at) <= REACH);
        self.handles(&pointer.view).into_iter().find(|&(_, at)| is_near(at))
    }
}

impl Drag {
    fn start(editor: &mut Editor, pointer: &Pointer) -> Option<Self> {
        let held = lead_wall(editor).and_then(|wall| Some((wall.handle_under(pointer)?, wall)));
        let ((grip, from), wall) = match held {
            Some(held) => held,
            None => {
                let (face, point) = editor.face_under(pointer)?;
                select(editor, face, true);
                ((Grip::Move, point), Wall::new(editor.map(), face)?)
            }
        };
        let sheet = UvSheet::new(editor.map(), wall.id, editor.texture_size(wall.id), &[])?;
        Some(Self { grip, wall, sheet, from })
    }

    /// In the UV editor the face moves over the texture. Here the texture moves over the face, which is the reverse.
    fn edit(&self, editor: &Editor, pointer: &Pointer) -> Option<Edit> {
        let to = pointer.ray().on_plane(self.from, self.wall.shape.seen.normal())?;
        let texels = [self.from, to].map(|point| self.wall.texel(point));
        let zoom = pointer.view.units_per_point(to)
            * hammerite_core::TEXELS_PER_UNIT
            * self.wall.uv.affine().matrix2.determinant().abs().sqrt();
        let (faces, path) = match self.grip {
            Grip::Pin => (vec![self.wall.id], texels),
            _ => (editor.aligned_faces(), [texels[1], texels[0]]),
        };
        let how = self.sheet.dragged(self.grip, path, zoom, !pointer.modifiers.ctrl, pointer.modifiers.shift);
        Some(Edit::Align { faces, how: typed(editor, self.grip, path[1] - path[0], &how).unwrap_or(how) })
    }
}

/// What typed numbers make of a drag that `travelled` in texels: texels, degrees, or a factor on the texture's size.
fn typed(editor: &Editor, grip: Grip, travelled: DVec2, dragged: &Alignment) -> Option<Alignment> {
    Some(match (grip, &editor.typed()[..], dragged) {
        (Grip::Move, &[length], _) => Alignment::Shift(nearest_direction(travelled.extend(0.0)).truncate() * length),
        (Grip::Move, &[across, down, ..], _) => Alignment::Shift(-DVec2::new(across, down)),
        (Grip::Turn, &[degrees, ..], Alignment::Turn(way)) => Alignment::Turn(degrees * way.signum()),
        (Grip::Scale(side), &[factor, ..], _) if factor != 0.0 => {
            let is_scaled = side.cmpne(IVec2::ZERO) | BVec2::splat(editor.aim().modifiers.shift);
            Alignment::Stretch(DMat2::from_diagonal(DVec2::select(is_scaled, DVec2::splat(factor.recip()), DVec2::ONE)))
        }
        _ => return None,
    })
}

fn lead_wall(editor: &Editor) -> Option<Wall> {
    Wall::new(editor.document.shown_map(), editor.lead_face()?)
}

/// Makes `face` the lead face: among those selected if `keep` and it is one of them, and otherwise alone.
fn select(editor: &mut Editor, face: FaceId, keep: bool) {
    let old = editor.selection().clone();
    let selection = if keep && old.faces.contains(&face) { old } else { Selection::of_faces([face]) };
    editor.select(Selection { clicked_face: Some(face), ..selection });
}

impl Tool for TextureTool {
    fn input(&mut self, editor: &mut Editor, input: Input) -> bool {
        match (input, &self.drag) {
            (Input::Hover(pointer), _) => {
                self.hot = lead_wall(editor).and_then(|wall| Some(wall.handle_under(&pointer)?.0))
            }
            (Input::Click(pointer), _) if pointer.modifiers == crate::Modifiers::default() && self.hot.is_none() => {
                let Some((face, _)) = editor.face_under(&pointer) else { return false };
                select(editor, face, false);
            }
            (Input::Click(_), _) => return self.hot.is_some(),
            (Input::DoubleClick(pointer), _) => {
                let Some((face, point)) = editor.face_under(&pointer) else { return false };
                let pin = Wall::new(editor.map(), face).map(|wall| wall.texel(point).round());
                editor.apply("Place pin", &Edit::Align { faces: vec![face], how: Alignment::Pin(pin) });
            }
            (Input::DragStart(pointer), _) => self.drag = Drag::start(editor, &pointer),
            (Input::Drag(pointer), Some(drag)) => {
                if let Some(edit) = drag.edit(editor, &pointer) {
                    editor.preview(Ok(edit));
                }
            }
            (Input::DragEnd(_), Some(drag)) => {
                editor.commit(drag.grip.label());
                self.drag = None;
            }
            (Input::Cancel, _) => self.drag = None,
            (Input::Drag(_) | Input::DragEnd(_), None) => {}
            _ => return false,
        }
        true
    }

    fn overlay(&self, editor: &Editor, view: &View, overlay: &mut Overlay) {
        let Some(wall) = lead_wall(editor) else { return };
        for (grip, at) in wall.handles(view) {
            let (shape, colour) = match grip {
                Grip::Pin if wall.is_pinned => (HandleShape::Disc, colours::REFUSED),
                Grip::Pin => (HandleShape::Disc, colours::ACTIVE),
                Grip::Scale(side) => (HandleShape::Square, colours::AXES[usize::from(side.x == 0)]),
                _ => (HandleShape::Diamond, colours::AXES[2]),
            };
            overlay.line(wall.pivot, at, colour);
            overlay.handle(at, shape, colour, self.hot == Some(grip));
        }
    }

    fn hint(&self, _: &Editor) -> String {
        match &self.drag {
            Some(_) => "Ctrl: no snapping | Shift: scale evenly | Digits: texels, degrees or a factor | Esc: cancel",
            None => {
                "Drag: slide the texture | Drag a handle: pin, scale, turn | Double-click: place the pin | Esc: done"
            }
        }
        .into()
    }

    fn is_busy(&self) -> bool {
        self.drag.is_some()
    }
}
