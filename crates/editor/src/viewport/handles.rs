//! The things to grab. There may be thousands, so each look is triangulated once and then copied.

use std::f32::consts::TAU;

use egui::emath::GuiRounding;
use egui::epaint::{RectShape, Tessellator, Vertex};
use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use hammerite_edit::{Colour, HandleShape};

use super::marks::BACKING;
use crate::theme;

/// The sides of a round one.
const SIDES: u8 = 12;

/// A handle's shape and colour, and whether the mouse is on it.
type Look = (HandleShape, Colour, bool);

pub fn paint(painter: &Painter, handles: impl Iterator<Item = (Pos2, Look)>) {
    let (mut mesh, mut patterns) = (Mesh::default(), Vec::<(Look, Mesh)>::new());
    for (at, look) in handles {
        let index = patterns.iter().position(|(other, _)| *other == look).unwrap_or_else(|| {
            patterns.push((look, pattern(look, painter.pixels_per_point())));
            patterns.len() - 1
        });
        let ((_, pattern), first) = (&patterns[index], mesh.vertices.len() as u32);
        let by = at.round_to_pixels(painter.pixels_per_point()).to_vec2();
        mesh.indices.extend(pattern.indices.iter().map(|index| first + index));
        mesh.vertices.extend(pattern.vertices.iter().map(|vertex| Vertex { pos: vertex.pos + by, ..*vertex }));
    }
    painter.add(mesh);
}

/// A handle at the origin.
fn pattern((shape, colour, hot): Look, pixels_per_point: f32) -> Mesh {
    let (radius, fill) = if hot { (6.5, Color32::WHITE) } else { (4.5, theme::colour(colour)) };
    let (center, stroke) = (Pos2::ZERO, Stroke::new(1.2, BACKING));
    // egui's own circles have several times as many corners as these sizes need.
    let round = |radius: f32| {
        let corner = |step: u8| center + radius * Vec2::angled(TAU * f32::from(step) / f32::from(SIDES));
        Shape::convex_polygon((0..SIDES).map(corner).collect(), fill, stroke)
    };
    let shape = match shape {
        HandleShape::Disc => round(radius + 0.5),
        HandleShape::Dot => round(2.5),
        HandleShape::Square => {
            let rect = Rect::from_center_size(center, vec2(radius, radius) * 1.8);
            RectShape::new(rect, 0.0, fill, stroke, StrokeKind::Outside).into()
        }
        HandleShape::Diamond => {
            let corners = [vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0), vec2(0.0, -1.0)];
            Shape::convex_polygon(corners.map(|corner| center + corner * radius * 1.6).into(), fill, stroke)
        }
    };
    let mut mesh = Mesh::default();
    Tessellator::new(pixels_per_point, Default::default(), [1, 1], Vec::new()).tessellate_shape(shape, &mut mesh);
    mesh
}
