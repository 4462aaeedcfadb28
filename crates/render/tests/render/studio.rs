//! A level, a renderer and a camera, for a test to take pictures with.

use glam::{DVec3, dvec3};
use hammerite_bake::{Lightmap, Quality, bake};
use hammerite_core::*;
use hammerite_material::{Library, Picture, Rgba};
use hammerite_render::*;
use rustc_hash::FxHashSet;

pub const SIDE: u32 = 64;
pub const MIDDLE: u32 = SIDE / 2;
pub const RED: Rgba = [160, 0, 0, 255];
pub const GREEN: Rgba = [0, 160, 0, 255];
pub const BLUE: Rgba = [0, 0, 160, 255];
pub const GREY: Rgba = [128, 128, 128, 255];

pub struct Studio {
    pub map: Map,
    pub library: Library,
    pub lightmap: Option<Lightmap>,
    pub hidden: FxHashSet<BrushId>,
    pub view: View,
    pub renderer: Renderer,
    world: World,
    target: Target,
}

impl Studio {
    /// An empty level, with the camera 96 units above the origin, looking down. The top of the picture is -Z.
    pub fn new() -> Self {
        let plain = [("red", RED), ("green", GREEN), ("blue", BLUE), ("grey", GREY), ("black", [0, 0, 0, 255])];
        let add = |library: Library, (name, texel)| library.with_picture(name, Picture::filled(4, 4, texel));
        Self {
            map: Map::default(),
            library: plain.into_iter().fold(Library::default(), add),
            lightmap: None,
            hidden: FxHashSet::default(),
            view: View::new(Camera::looking(dvec3(0.0, 96.0, 0.0), DVec3::ZERO), [SIDE; 2]),
            renderer: Renderer::headless().expect("these tests need a graphics adapter, such as Mesa's"),
            world: World::default(),
            target: Target::default(),
        }
    }

    /// A black room round the camera, with this floor.
    pub fn with_floor(texture: &str) -> Self {
        let mut studio = Self::new();
        let room = studio.add(BrushKind::Air, [-128, 0, -128], [128, 128, 128], "black");
        studio.map.brush_mut(room).unwrap().faces[3].look = Look { lightmap_scale: 4.0, ..Look::textured(texture) };
        studio
    }

    pub fn add(&mut self, kind: BrushKind, min: [i32; 3], max: [i32; 3], texture: &str) -> BrushId {
        let bounds = Bounds::new(min.map(f64::from).into(), max.map(f64::from).into());
        self.map.push_brush(Brush::cuboid(kind, bounds, &Look::textured(texture)).unwrap())
    }

    pub fn add_light(&mut self, at: DVec3, properties: Properties) {
        self.edit(&Edit::AddEntity(Entity { properties, ..Entity::at("light", at) }));
    }

    pub fn edit(&mut self, edit: &Edit) {
        self.map = self.map.apply(edit).unwrap();
    }

    pub fn paint(&mut self, name: &str, picture: Picture) {
        self.library = self.library.with_picture(name, picture);
    }

    pub fn bake(&mut self) {
        self.world = compile(&self.map, &self.world);
        self.lightmap = Some(bake(&self.world, &self.library, Quality::Draft, &Unobserved).unwrap().lightmap);
    }

    pub fn shoot(&mut self) -> Picture {
        self.shoot_with(&[])
    }

    pub fn shoot_with(&mut self, overlays: &[&Overlay]) -> Picture {
        self.world = compile(&self.map, &self.world);
        let Self { world, library, lightmap, hidden, .. } = self;
        self.renderer.show(&Scene { world, library, lightmap: lightmap.as_ref(), hidden });
        self.renderer.finish_loading();
        self.renderer.draw(&mut self.target, &self.view, overlays);
        self.renderer.read(&self.target).unwrap()
    }

    pub fn middle(&mut self) -> Rgba {
        self.shoot().at(MIDDLE, MIDDLE)
    }
}

/// `r`, `g` or `b` if that channel is far the strongest, and otherwise `-`.
pub fn hue([red, green, blue, _]: Rgba) -> char {
    let leads = |own: u8, others: [u8; 2]| others.iter().all(|&other| u16::from(own) > 2 * u16::from(other) + 20);
    [('r', leads(red, [green, blue])), ('g', leads(green, [red, blue])), ('b', leads(blue, [red, green]))]
        .into_iter()
        .find_map(|(letter, leads)| leads.then_some(letter))
        .unwrap_or('-')
}

/// The hues at the top left, top right, bottom left and bottom right.
pub fn quarters(picture: &Picture) -> String {
    [(1, 1), (3, 1), (1, 3), (3, 3)].map(|(x, y)| hue(picture.at(x * SIDE / 4, y * SIDE / 4))).iter().collect()
}

/// Red, green, blue and a hole, in reading order.
pub fn quartered(side: u32) -> Picture {
    Picture::from_fn(side, side, |x, y| [RED, GREEN, BLUE, [0; 4]][(2 * x / side + 2 * y / side * 2) as usize])
}

pub fn greatest_difference(a: &Picture, b: &Picture) -> u8 {
    a.bytes().iter().zip(b.bytes()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}
