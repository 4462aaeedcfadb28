//! Material layers as plain triangles, so that any number of them can be drawn, here or in an engine.

use glam::{U8Vec3, U16Vec3};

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
        let mut layers =
            Vec::from_iter(ground.terrain().field().layers_among(self.posts).into_iter().map(|it| (it, Vec::new())));
        if layers.len() > 1 {
            layers.iter_mut().for_each(|(layer, weights)| *weights = self.weights(ground, *layer));
            layers.retain(|(_, weights)| weights.iter().any(|&weight| weight > 0));
        }
        if let [(layer, _)] = layers[..] {
            let vertices = (0..self.points.len() as u32).map(|point| (point, u8::MAX)).collect();
            return vec![GroundCoat { layer, is_blended: false, vertices, triangles: self.triangles.clone() }];
        }
        let [mut opaque, mut blended] = [false, true].map(|is_blended| {
            let coat = |(layer, _): &(u8, _)| GroundCoat { layer: *layer, is_blended, ..GroundCoat::default() };
            Vec::from_iter(
                layers.iter().map(|it| Gathering { coat: coat(it), latest: vec![u32::MAX; self.points.len()] }),
            )
        });
        for &triangle @ [a, b, c] in &self.triangles {
            let at_corners = |weights: &[u8]| {
                U16Vec3::from(U8Vec3::new(weights[a as usize], weights[b as usize], weights[c as usize]))
            };
            let (mut main, mut laid) = (0, U16Vec3::ZERO);
            for (index, own) in layers.iter().map(|(_, weights)| at_corners(weights)).enumerate() {
                if own.element_sum() >= laid.element_sum() {
                    (main, laid) = (index, own);
                }
            }
            opaque[main].add(triangle, U16Vec3::splat(255));
            for (index, own) in layers.iter().map(|(_, weights)| at_corners(weights)).enumerate() {
                if index != main && own != U16Vec3::ZERO {
                    laid += own;
                    blended[index].add(triangle, own * 255 / laid.max(U16Vec3::ONE));
                }
            }
        }
        opaque.into_iter().chain(blended).map(|it| it.coat).filter(|coat| !coat.triangles.is_empty()).collect()
    }
}

struct Gathering {
    coat: GroundCoat,
    /// The vertex last made for each point of the mesh.
    latest: Vec<u32>,
}

impl Gathering {
    #[inline(always)]
    fn add(&mut self, [a, b, c]: [u32; 3], opacities: U16Vec3) {
        let corners = [self.vertex(a, opacities.x), self.vertex(b, opacities.y), self.vertex(c, opacities.z)];
        self.coat.triangles.push(corners);
    }

    #[inline(always)]
    fn vertex(&mut self, point: u32, opacity: u16) -> u32 {
        let (vertex, latest) = ((point, opacity as u8), &mut self.latest[point as usize]);
        if self.coat.vertices.get(*latest as usize) != Some(&vertex) {
            *latest = self.coat.vertices.len() as u32;
            self.coat.vertices.push(vertex);
        }
        *latest
    }
}
