//! Material layers as plain triangles, so that any number of them can be drawn, here or in an engine.

use std::collections::BTreeMap;

use crate::{Ground, GroundMesh};

/// The triangles of a [`GroundMesh`] that show one material layer.
///
/// Each triangle is opaque in the layer that it has most of. Its other layers are blended over that, in order.
#[derive(Debug, Default)]
pub struct GroundCoat {
    /// The layer.
    pub layer: u8,
    /// Whether these are blended, not opaque.
    pub is_blended: bool,
    /// For each vertex, its point in the mesh and its opacity.
    pub vertices: Vec<(u32, u8)>,
    /// Indices of `vertices`.
    pub triangles: Vec<[u32; 3]>,
}

impl GroundMesh {
    /// Its coats, in the order in which to draw them. `ground` is the one that made the mesh.
    pub fn coats(&self, ground: &Ground) -> Vec<GroundCoat> {
        let layers = ground.terrain().field().layers_among(self.posts);
        if layers == [0] {
            let vertices = (0..self.points.len() as u32).map(|point| (point, u8::MAX)).collect();
            return vec![GroundCoat { vertices, triangles: self.triangles.clone(), ..GroundCoat::default() }];
        }
        let weights: Vec<Vec<u8>> = layers.iter().map(|&layer| self.weights(ground, layer)).collect();
        let mut coats = BTreeMap::new();
        for &triangle in &self.triangles {
            let at_corners = |index: usize| triangle.map(|point| u32::from(weights[index][point as usize]));
            let main = (0..layers.len()).max_by_key(|&index| at_corners(index).iter().sum::<u32>()).unwrap_or(0);
            let mut add = |index: usize, opacities| {
                let coat = coats.entry((index != main, layers[index]));
                coat.or_insert_with(|| Gathering::new(self.points.len())).add(triangle, opacities);
            };
            add(main, [u8::MAX; 3]);
            let mut laid = at_corners(main);
            for (index, own) in (0..layers.len()).map(|index| (index, at_corners(index))) {
                if index != main && own != [0; 3] {
                    laid = [0, 1, 2].map(|corner| laid[corner] + own[corner]);
                    add(index, [0, 1, 2].map(|corner| (own[corner] * 255 / laid[corner].max(1)) as u8));
                }
            }
        }
        let finish =
            |((is_blended, layer), gathering): (_, Gathering)| GroundCoat { layer, is_blended, ..gathering.coat };
        coats.into_iter().map(finish).collect()
    }
}

struct Gathering {
    coat: GroundCoat,
    /// The vertex last made for each point of the mesh.
    latest: Vec<u32>,
}

impl Gathering {
    fn new(points: usize) -> Self {
        Self { coat: GroundCoat::default(), latest: vec![u32::MAX; points] }
    }

    fn add(&mut self, triangle: [u32; 3], opacities: [u8; 3]) {
        let corners = [0, 1, 2].map(|corner| {
            let (vertex, latest) = ((triangle[corner], opacities[corner]), &mut self.latest[triangle[corner] as usize]);
            if self.coat.vertices.get(*latest as usize) != Some(&vertex) {
                *latest = self.coat.vertices.len() as u32;
                self.coat.vertices.push(vertex);
            }
            *latest
        });
        self.coat.triangles.push(corners);
    }
}
