//! What an engine needs of a terrain besides its looks: a mesh to collide with, and its layers and channels.

use std::path::Path;

use hammerite_core::{BrushId, Ground, UNITS_PER_METRE, World};
use hammerite_material::Picture;
use serde_json::{Value, json};

use super::document::Document;
use super::meshes::position;
use super::physics::BareMesh;
use crate::FileError;
use crate::export::ground::plot_mesh;
use crate::textures::encode_png;

/// The ground, and the walls of its holes.
pub(super) fn collider(world: &World, ground: &Ground) -> BareMesh {
    let mut collider = BareMesh::default();
    for chunk in world.chunks_of(BrushId(ground.terrain().id.0)) {
        match plot_mesh(ground, chunk.key) {
            Some(mesh) => collider.add(mesh.points.into_iter(), &mesh.triangles),
            None => chunk.surfaces.iter().for_each(|wall| collider.add(wall.points.iter().copied(), &wall.triangles)),
        }
    }
    collider
}

/// Its grid, and grey images of its weights and channels, with a texel for each post and north at the top.
pub(super) fn extras(ground: &Ground, document: &mut Document, path: &Path) -> Result<Value, FileError> {
    let (terrain, field) = (ground.terrain(), ground.terrain().field());
    let [columns, rows] = terrain.grid().posts();
    let mut image = |name: String, value: &(dyn Fn([u32; 2]) -> u8 + Sync)| {
        let picture = Picture::from_fn(columns, rows, |x, y| {
            let grey = value([x, rows - 1 - y]);
            [grey, grey, grey, 255]
        });
        encode_png(path, &picture).map(|bytes| document.image(&format!("terrain{}_{name}", terrain.id), &bytes))
    };
    let (mut layers, mut channels) = (Vec::new(), Vec::new());
    for layer in field.layers_among(terrain.grid().all()) {
        let image = image(format!("layer{layer}"), &|post| field.weight(post, layer))?;
        layers.push(json!({"layer": layer, "texture": terrain.texture(layer), "image": image}));
    }
    for (channel, name) in (0..=u8::MAX).zip(&terrain.channels) {
        let image = image(format!("channel{channel}"), &|post| field.channel(post, channel))?;
        channels.push(json!({"name": name, "image": image}));
    }
    let (origin, spacing) = (position(terrain.origin), terrain.spacing() / UNITS_PER_METRE);
    let grid =
        json!({"origin": origin, "posts": [columns, rows], "spacing": spacing, "layers": layers, "channels": channels});
    Ok(json!({"terrain": grid, "properties": terrain.properties}))
}
