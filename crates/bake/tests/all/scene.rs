//! Small levels, and ways to read their light.

use glam::{DVec3, Vec3};
use hammerite_bake::{Lightmap, Quality, bake};
use hammerite_core::{
    Bounds, Brush, BrushId, BrushKind, Entity, EntityId, Look, Map, Unobserved, Value, World, compile,
};
use hammerite_material::{Library, Picture, srgb};

pub const GREY: u8 = 188;

#[derive(Clone)]
pub struct Scene {
    pub map: Map,
    pub library: Library,
}

pub fn at(point: [i32; 3]) -> DVec3 {
    point.map(f64::from).into()
}

pub fn linear(byte: u8) -> f32 {
    srgb::decode(byte)
}

#[track_caller]
pub fn assert_close(got: f32, want: f32, share: f32) {
    assert!((got - want).abs() <= share * want, "got {got}, want {want}");
}

impl Scene {
    /// A room from the origin to `size`.
    pub fn room(size: [i32; 3], texture: &str) -> Self {
        let mut scene = Self { map: Map::default(), library: Library::default() };
        scene.paint("black", [0, 0, 0, 255]).paint("grey", [GREY, GREY, GREY, 255]).paint("red", [220, 60, 50, 255]);
        scene.add(BrushKind::Air, [0; 3], size, texture);
        scene
    }

    /// Two grey rooms and a corridor, with a red pillar in the first.
    pub fn suite() -> Self {
        let mut scene = Self::room([256, 128, 256], "grey");
        scene.add(BrushKind::Solid, [96, 0, 96], [160, 128, 160], "red");
        scene.add(BrushKind::Air, [256, 0, 32], [320, 96, 128], "grey");
        scene.add(BrushKind::Air, [320, 0, 0], [512, 128, 256], "grey");
        scene
    }

    pub fn paint(&mut self, name: &str, texel: [u8; 4]) -> &mut Self {
        self.library = self.library.with_picture(name, Picture::filled(16, 16, texel));
        self
    }

    pub fn add(&mut self, kind: BrushKind, low: [i32; 3], high: [i32; 3], texture: &str) -> BrushId {
        self.map.push_brush(Brush::cuboid(kind, Bounds::new(at(low), at(high)), &Look::textured(texture)).unwrap())
    }

    /// Makes the first room's ceiling sky.
    pub fn open_to_sky(&mut self) {
        self.map.brush_mut(BrushId(1)).unwrap().faces[2].look = Look::textured("sky_day");
    }

    pub fn entity(&mut self, class: &str, position: [i32; 3], properties: &[(&str, Value)]) -> EntityId {
        let id = self.map.new_id();
        self.map.entities.set(Entity {
            id,
            properties: properties.iter().cloned().collect(),
            ..Entity::at(class, at(position))
        });
        id
    }

    /// A light of intensity 40, unless `properties` say otherwise.
    pub fn light(&mut self, position: [i32; 3], properties: &[(&str, Value)]) -> EntityId {
        self.entity("light", position, properties)
    }

    pub fn set(&mut self, id: EntityId, key: &str, value: impl Into<Value>) {
        self.map.entities.get_mut(id).unwrap().properties.set(key, value);
    }

    pub fn world(&self) -> World {
        compile(&self.map, &World::default())
    }

    pub fn bake(&self) -> Lit {
        let world = self.world();
        Lit { lightmap: bake(&world, &self.library, Quality::Normal, &Unobserved).unwrap().lightmap, world }
    }
}

pub struct Lit {
    pub world: World,
    pub lightmap: Lightmap,
}

impl Lit {
    /// The light on the wall nearest to `point`, with switches as they are.
    pub fn near(&self, point: DVec3) -> Vec3 {
        let hit = self.world.nearest_surface(point).unwrap();
        let (_, chart) = self.lightmap.charts().find(|(surface, _)| std::ptr::eq(*surface, hit.surface)).unwrap();
        chart.sample(hit.point, |source| self.lightmap.tint(source, 0.0))
    }

    pub fn floor(&self, x: i32, z: i32) -> Vec3 {
        self.near(at([x, 0, z]).with_y(0.5))
    }

    /// The mean and the largest difference from `other`, as a share of its light, at the middle of every triangle.
    pub fn difference(&self, other: &Self) -> (f32, f32) {
        let middles = other.lightmap.charts().flat_map(|(surface, _)| {
            surface.triangles.iter().map(|corners| {
                corners.iter().map(|&corner| surface.points[corner as usize]).sum::<DVec3>() / 3.0
                    + surface.normal / 8.0
            })
        });
        let error = |point| {
            (self.near(point) - other.near(point)).abs().element_sum() / (other.near(point).element_sum() + 0.005)
        };
        let errors: Vec<f32> = middles.filter(|&point| other.world.is_clear(point)).map(error).collect();
        (errors.iter().sum::<f32>() / errors.len() as f32, errors.into_iter().fold(0.0, f32::max))
    }
}
