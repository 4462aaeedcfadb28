//! Putting a piece of a map where the mouse is.

use glam::{DAffine3, DVec3};
use hammerite_core::{Bounds, BrushKind, Edit, Motion, Scrap, turn};

use crate::tools::Placing;
use crate::{Editor, Input, Overlay, Pointer, Tool, View};

/// A piece of a map, with its box.
#[derive(Clone, Default)]
pub(super) struct Piece {
    scrap: Scrap,
    bounds: Bounds,
    /// Whether its outside is air, so that it belongs in the rock and not in a room.
    is_air: bool,
}

impl Piece {
    pub fn new(scrap: Scrap) -> Self {
        let boxes = |wanted: fn(BrushKind) -> bool| {
            let shapes = scrap.brushes.iter().filter(|brush| wanted(brush.kind)).filter_map(|brush| brush.shape().ok());
            shapes.fold(Bounds::EMPTY, |all, shape| all.union(&shape.bounds()))
        };
        let (air, others) = (boxes(|kind| kind == BrushKind::Air), boxes(|kind| kind != BrushKind::Air));
        let points = (scrap.entities.iter().filter_map(|entity| entity.position))
            .chain(scrap.decals.iter().map(|decal| decal.position))
            .chain(scrap.patches.iter().flat_map(|patch| patch.points.iter().copied()));
        let bounds = if scrap.brushes.is_empty() { Bounds::around(points).grown(16.0) } else { air.union(&others) };
        Self { is_air: !air.is_empty() && (others.is_empty() || !others.encloses(&air)), bounds, scrap }
    }

    /// It stands on the floor or the grid, or against a wall: air behind the wall, and anything else in front.
    /// Along the wall it moves in grid steps.
    pub fn paste_under(&self, editor: &Editor, pointer: &Pointer, turns: i32, name: Option<String>) -> Edit {
        let turned =
            Motion::about(turn(DVec3::Y, 90.0 * f64::from(turns % 4)), editor.grid.snap_point(self.bounds.centre()));
        let bounds = Bounds::around(self.bounds.corners().map(|corner| turned.affine.transform_point3(corner)));
        let wall = editor.wall_under(pointer).filter(|_| !pointer.view.is_flat());
        let point = if pointer.view.is_flat() { pointer.ray().origin } else { editor.point_under(pointer) };
        let mut by = editor.grid.snap_point(point - bounds.centre());
        match (pointer.view.kind.axis(), wall) {
            (Some(axis), _) => by[axis] = 0.0,
            (None, None) => by.y = point.y - bounds.min.y,
            (None, Some(hit)) => {
                let axis = hit.plane.nearest_axis();
                let is_beyond = (hit.normal()[axis] > 0.0) != (self.is_air && axis != 1);
                let floor = editor.floor_below(hit.in_front()).filter(|_| self.is_air && axis != 1);
                by.y = floor.map_or(by.y, |floor| floor.point.y - bounds.min.y);
                by[axis] = point[axis] - if is_beyond { bounds.min[axis] } else { bounds.max[axis] };
            }
        }
        let affine = DAffine3::from_translation((by * 1024.0).round() / 1024.0) * turned.affine;
        Edit::Paste { scrap: Box::new(self.scrap.clone()), motion: Motion { affine, ..turned }, name }
    }
}

/// Places a prefab with each click.
#[derive(Default)]
pub struct PlaceTool {
    piece: Piece,
    name: String,
    turns: i32,
    placing: Placing,
}

impl PlaceTool {
    /// The tool that places `scrap` as a group called `name`.
    pub fn new(scrap: Scrap, name: String) -> Self {
        Self { piece: Piece::new(scrap), name, ..Self::default() }
    }
}

impl Tool for PlaceTool {
    fn input(&mut self, editor: &mut Editor, input: Input) -> bool {
        if let Input::Scroll(_, notches) = input {
            self.turns = (self.turns + notches % 4) % 4;
        }
        self.placing.input(editor, input, "Place prefab", |editor, pointer| {
            Some(self.piece.paste_under(editor, pointer, self.turns, Some(self.name.clone())))
        });
        true
    }

    fn overlay(&self, _: &Editor, _: &View, overlay: &mut Overlay) {
        self.placing.overlay(overlay);
    }

    fn hint(&self, _: &Editor) -> String {
        self.placing.hint(&format!("Click: place {} | Ctrl+wheel: turn it", self.name))
    }

    fn is_busy(&self) -> bool {
        self.placing.is_busy()
    }
}
