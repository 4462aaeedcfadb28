//! Models from other programs, and where they stand.

use std::sync::Arc;

use glam::{Affine2, DAffine3, DVec3, Vec2, Vec3};

use crate::Library;

/// The triangles of a model that have one material. The lists of vertices are equally long.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModelPart {
    /// In units.
    pub positions: Vec<Vec3>,
    /// Of unit length.
    pub normals: Vec<Vec3>,
    /// From 0 to 1 across the picture, once `uv_map` has been applied.
    pub uvs: Vec<Vec2>,
    /// Linear. The picture is multiplied by them.
    pub colours: Vec<Vec3>,
    /// Anticlockwise from the side that is seen.
    pub triangles: Vec<[u32; 3]>,
    /// Its name in the model's library. Equal names in two models are equal pictures.
    pub texture: Arc<str>,
    /// Moves, turns and scales the picture.
    pub uv_map: Affine2,
    /// Whether it is also seen from behind.
    pub is_two_sided: bool,
}

/// A mesh with its own textures.
pub struct Model {
    /// Its triangles, by material.
    pub parts: Vec<ModelPart>,
    /// The textures that they name.
    pub textures: Library,
    /// The least and the greatest corner of the box round it.
    pub corners: [DVec3; 2],
}

impl Model {
    /// A model with no textures yet.
    pub fn new(parts: Vec<ModelPart>) -> Self {
        let points = || parts.iter().flat_map(|part| &part.positions).map(|point| point.as_dvec3());
        let corners = [points().fold(DVec3::MAX, DVec3::min), points().fold(DVec3::MIN, DVec3::max)];
        Self { parts, textures: Library::default(), corners }
    }
}

/// A model in a level.
#[derive(Clone)]
pub struct Prop {
    /// What it looks like.
    pub model: Arc<Model>,
    /// Scales it evenly, turns it and moves it.
    pub to_world: DAffine3,
}

impl Prop {
    /// The least and the greatest corner of a box round it, in the world.
    pub fn corners(&self) -> [DVec3; 2] {
        let [min, max] = self.model.corners;
        let (centre, half) = (self.to_world.transform_point3(min.midpoint(max)), (max - min) / 2.0);
        let reach = self.to_world.matrix3.abs() * half;
        [centre - reach, centre + reach]
    }
}

impl PartialEq for Prop {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.model, &other.model) && self.to_world == other.to_world
    }
}

/// Props, by the ids of their entities. A clone is cheap, and so is finding what differs from one.
pub type Props = imbl::OrdMap<u32, Prop>;
