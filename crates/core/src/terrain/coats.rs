//! Material layers as plain triangles, so that any number of them can be drawn, here or in an engine.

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
            let at_corners = |index: usize| {
                let weights = &layers[index].1;
                [u32::from(weights[a as usize]), weights[b as usize].into(), weights[c as usize].into()]
            };
            let main = (0..layers.len()).max_by_key(|&index| at_corners(index).iter().sum::<u32>()).unwrap_or(0);
            opaque[main].add(triangle, [u8::MAX; 3]);
            let mut laid = at_corners(main);
            for (index, own) in (0..layers.len()).map(|index| (index, at_corners(index))) {
                if index != main && own != [0; 3] {
                    laid = [0, 1, 2].map(|corner| laid[corner] + own[corner]);
                    blended[index]
                        .add(triangle, [0, 1, 2].map(|corner| (own[corner] * 255 / laid[corner].max(1)) as u8));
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
