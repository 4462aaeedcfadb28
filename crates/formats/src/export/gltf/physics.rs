//! Collision and occluders. Only the Godot preset hangs them on nodes as meshes, which other readers would draw.

use glam::DVec3;
use hammerite_core::Convex;
use serde_json::{Value, json};

use super::document::Document;
use super::meshes::position;
use crate::export::Preset;
use crate::export::pieces::Piece;

/// Triangles with no material.
#[derive(Default)]
pub(super) struct BareMesh {
    positions: Vec<[f32; 3]>,
    indices: Vec<u32>,
}

impl BareMesh {
    pub fn of_convex(shape: &Convex, origin: DVec3) -> Self {
        let corners = shape.corners();
        let mut mesh =
            Self { positions: corners.iter().map(|corner| position(corner - origin)).collect(), indices: Vec::new() };
        for polygon in shape.polygons() {
            let rim: Vec<_> = polygon
                .corners()
                .iter()
                .filter_map(|corner| corners.iter().position(|other| other == corner))
                .collect();
            mesh.indices
                .extend(rim.windows(2).skip(1).flat_map(|pair| [rim[0], pair[0], pair[1]]).map(|index| index as u32));
        }
        mesh
    }

    pub fn of_pieces<'a>(pieces: impl Iterator<Item = &'a Piece<'a>>) -> Self {
        let mut mesh = Self::default();
        pieces.for_each(|piece| mesh.add(piece.points.iter().copied(), &piece.triangles));
        mesh
    }

    pub fn add(&mut self, points: impl Iterator<Item = DVec3>, triangles: &[[u32; 3]]) {
        self.indices.extend(triangles.iter().flatten().map(|corner| self.positions.len() as u32 + corner));
        self.positions.extend(points.map(position));
    }

    /// Its index among the document's meshes, unless it is empty.
    pub fn add_to(&self, document: &mut Document) -> Option<usize> {
        (!self.indices.is_empty()).then(|| {
            let primitive = json!({"attributes": {"POSITION": document.positions(&self.positions)}, "indices": document.indices(&self.indices)});
            document.push("meshes", json!({"primitives": [primitive]}))
        })
    }
}

/// What a shape does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Convex,
    Triangles,
    /// Convex, and only notices what enters it.
    Trigger,
}

/// A node that collides as `mesh`. `name` must hold nothing that a designer typed.
pub(super) fn node(name: &str, mesh: &BareMesh, role: Role, preset: Preset, document: &mut Document) -> Option<Value> {
    let mesh = mesh.add_to(document)?;
    let (suffix, kind) = if role == Role::Triangles { ("colonly", "trimesh") } else { ("convcolonly", "convex") };
    if preset.is_for_godot() && role != Role::Trigger {
        return Some(json!({"name": format!("{name}-{suffix}"), "mesh": mesh}));
    }
    let shape = document.push_to_extension("OMI_physics_shape", "shapes", json!({"type": kind, kind: {"mesh": mesh}}));
    let (mut node, body) = (json!({"name": name}), if role == Role::Trigger { "trigger" } else { "collider" });
    document.extend(&mut node, "OMI_physics_body", json!({body: {"shape": shape}}));
    Some(node)
}
