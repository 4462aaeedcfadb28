//! The shape tool: draw a box as usual, and a shape fills it.

use glam::{DAffine3, DMat3, DVec3};
use hammerite_core::{BrushKind, Edit, EditError, Primitive, Stand, turn};

use super::{add_pieces, to_world};
use crate::carving::Block;
use crate::tools::Drawing;
use crate::{Editor, HandleShape, Input, Overlay, Tool, View, colours};

/// What the shape tool draws.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShapeOptions {
    /// Every shape, with its settings.
    pub shapes: [Primitive; 8],
    /// The index of the one that is drawn.
    pub chosen: usize,
    /// Quarter turns from the way that the shape would face.
    pub turns: i32,
}

impl Default for ShapeOptions {
    fn default() -> Self {
        let (sides, rise, headroom) = (16, 16.0, 96.0);
        let shapes = [
            Primitive::Box,
            Primitive::Wedge,
            Primitive::Cylinder { sides },
            Primitive::Cone { sides },
            Primitive::Sphere { sides },
            Primitive::Arch { segments: 8, thickness: 16.0 },
            Primitive::Stairs { rise, headroom },
            Primitive::Spiral { rise, headroom, degrees: 360.0, newel: 16.0, sides },
        ];
        Self { shapes, chosen: 2, turns: 0 }
    }
}

impl ShapeOptions {
    /// The shape that is drawn, to change.
    pub fn shape(&mut self) -> &mut Primitive {
        &mut self.shapes[self.chosen % 8]
    }
}

/// Draws wedges, cylinders, cones, spheres, arches and stairs, as [`ShapeOptions`] says.
#[derive(Default)]
pub struct ShapeTool {
    drawing: Option<Box<Drawing>>,
}

/// The shape's up and ahead, in the block's frame.
///
/// Round shapes stand out from what they were drawn on. The rest stay upright, and run into a wall or along a floor.
fn bearing(editor: &Editor, block: &Block, shape: Primitive) -> (DVec3, DVec3) {
    let (size, from_world) = (block.bounds.size(), block.frame.axes.transpose());
    let is_level = block.frame.plane.nearest_axis() == 1;
    match shape {
        Primitive::Cylinder { .. } | Primitive::Cone { .. } => (DVec3::Z * block.bounds.centre().z.signum(), DVec3::Y),
        _ if !is_level && editor.aim().view.is_flat() && !matches!(shape, Primitive::Arch { .. }) => {
            (DVec3::Y, DVec3::X)
        }
        _ if !is_level => (DVec3::Y, DVec3::NEG_Z),
        _ => {
            let view = editor.aim().view;
            let away = from_world * if view.is_flat() { view.up() + 0.5 * view.right() } else { view.forward() };
            let longer = if matches!(shape, Primitive::Arch { .. }) { size.y - size.x } else { size.x - size.y };
            let axis = usize::from(if longer == 0.0 { away.y.abs() >= away.x.abs() } else { longer < 0.0 });
            // Steps that are dug into a floor go down from the designer, and others go up.
            let way = away[axis].signum() * if block.is_pushed { -1.0 } else { 1.0 };
            (DVec3::Z * (from_world * DVec3::Y).z.signum(), DVec3::AXES[axis] * way)
        }
    }
}

fn make(editor: &Editor, block: &Block) -> Result<Edit, EditError> {
    let mut options = editor.state::<ShapeOptions>().copied().unwrap_or_default();
    let shape = *options.shape();
    let (up, ahead) = bearing(editor, block, shape);
    let ahead = turn(up, 90.0 * f64::from(options.turns.rem_euclid(4))) * ahead;
    let mut stand = Stand::filling(block.bounds, up, ahead)?;
    let climbs = matches!(shape, Primitive::Stairs { .. });
    if climbs && block.kind == BrushKind::Air && block.is_pushed && ahead == DVec3::Z {
        // A passage that climbs toward the room goes down from it, so its top step is where the rectangle begins.
        stand.to_world.translation -= up * stand.size.y;
    }
    stand.to_world = to_world(&block.frame) * stand.to_world;
    if stand.to_world.matrix3.determinant() < 0.0 {
        let mirror = DMat3::from_diagonal(DVec3::new(-1.0, 1.0, 1.0));
        stand.to_world *= DAffine3::from_mat3_translation(mirror, DVec3::X * stand.size.x);
    }
    let is_round = matches!(
        shape,
        Primitive::Cylinder { sides: 12.. } | Primitive::Cone { sides: 12.. } | Primitive::Sphere { sides: 12.. }
    );
    add_pieces(editor, block, shape.name(), shape.pieces(&stand, block.kind)?, is_round)
}

impl Tool for ShapeTool {
    fn input(&mut self, editor: &mut Editor, input: Input) -> bool {
        match (&mut self.drawing, input) {
            (None, Input::DragStart(pointer)) => self.drawing = Drawing::begin(editor, &pointer, make).map(Box::new),
            (None, _) => return false,
            (Some(drawing), Input::Scroll(_, notches)) => {
                editor.state_mut::<ShapeOptions>().turns += notches % 4;
                drawing.show(editor, false);
            }
            (Some(drawing), input) => {
                if !drawing.input(editor, input) {
                    self.drawing = None;
                }
            }
        }
        true
    }

    fn overlay(&self, editor: &Editor, view: &View, overlay: &mut Overlay) {
        match (&self.drawing, editor.pointer().filter(|pointer| pointer.view.kind == view.kind)) {
            (Some(drawing), _) => drawing.overlay(overlay),
            (None, pointer) => {
                let start = pointer.and_then(|pointer| Drawing::starting_point(editor, &pointer));
                start.into_iter().for_each(|at| overlay.handle(at, HandleShape::Dot, colours::HOVER, false));
            }
        }
    }

    fn hint(&self, _: &Editor) -> String {
        match &self.drawing {
            Some(drawing) => format!("Ctrl+wheel: turn the shape | {}", drawing.hint()),
            None => {
                "Drag on the grid or a wall: draw the box that the shape fills | K: air, solid or detail | Esc: done"
                    .into()
            }
        }
    }

    fn is_busy(&self) -> bool {
        self.drawing.is_some()
    }
}
