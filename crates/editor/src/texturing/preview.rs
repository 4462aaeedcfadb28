//! A wall that wears one texture, drawn by the viewport's renderer in the light of a lamp that follows the mouse.

use std::time::Duration;

use egui::{Sense, Ui, vec2};
use glam::{DVec2, DVec3, UVec2, dvec2, dvec3};
use hammerite_bake::{Lightmap, Quality, bake};
use hammerite_core::{
    Bounds, Brush, BrushKind, Edit, Entity, Look, Map, Properties, TEXELS_PER_UNIT, Unobserved, World, compile,
};
use hammerite_material::Library;
use hammerite_render::{Camera, Renderer, Scene, View};

use crate::viewport::{Canvas, graphics_of};
use crate::widgets;

/// Where the lamp is while the mouse is elsewhere, from -1 to 1 across the picture.
const RESTING_LAMP: DVec2 = dvec2(-0.45, 0.5);

#[derive(Default)]
pub struct Preview {
    renderer: Option<Renderer>,
    canvas: Canvas,
    set: Option<Set>,
    /// What the canvas shows.
    drawn: Option<(Library, View)>,
}

/// The wall and its light.
struct Set {
    /// The texture, the wall's half width, and the lamp's place.
    made_for: (String, f64, DVec2),
    world: World,
    lightmap: Lightmap,
}

impl Set {
    fn new(made_for: (String, f64, DVec2), library: &Library) -> Option<Self> {
        let (name, reach, lamp) = (made_for.0.as_str(), made_for.1, made_for.2);
        let room = Bounds::new(dvec3(-4.0, -2.0, 0.0) * reach, dvec3(4.0, 2.0, 4.0) * reach);
        let mut brush = Brush::cuboid(BrushKind::Air, room, &Look { hidden: true, ..Look::default() }).ok()?;
        brush.faces[5].look = Look { lightmap_scale: reach / 8.0, ..Look::textured(name) };
        let mut map = Map::default();
        map.push_brush(brush);
        // The wall is as bright whatever its size.
        let properties = Properties::default().with("intensity", 4.5 * (reach / 32.0).powi(2));
        let lamp = Entity { properties, ..Entity::at("light", (lamp * reach).extend(reach)) };
        let world = compile(&map.apply(&Edit::AddEntity(lamp)).ok()?, &World::default());
        let lightmap = bake(&world, library, Quality::Draft, &Unobserved).ok()?.lightmap;
        Some(Self { made_for, world, lightmap })
    }
}

impl Preview {
    pub fn ui(&mut self, ui: &mut Ui, library: &Library, name: &str, height: f32) {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        let response = widgets::named(response, "Material preview");
        let Some(graphics) = graphics_of(ui.ctx()) else { return };
        let new_renderer = || Renderer::new(&graphics.device, &graphics.queue, &graphics.adapter.get_info());
        let renderer = self.renderer.get_or_insert_with(new_renderer);
        let from_middle = response.hover_pos().map(|at| (at - rect.center()) / (height / 2.0));
        let lamp = from_middle.map_or(RESTING_LAMP, |at| dvec2(at.x.into(), (-at.y).into()));
        let reach = (f64::from(library.size(name).y) / TEXELS_PER_UNIT / 2.0).clamp(8.0, 64.0);
        let wanted = (name.to_owned(), reach, lamp.clamp(DVec2::splat(-3.0), DVec2::splat(3.0)));
        if self.set.as_ref().is_none_or(|set| set.made_for != wanted) {
            (self.set, self.drawn) = (Set::new(wanted, library), None);
        }
        let Some(Set { world, lightmap, .. }) = &self.set else { return };
        let pixels = rect.size() * ui.pixels_per_point();
        let size = UVec2::new(pixels.x as u32, pixels.y as u32).to_array();
        let view = View::new(Camera::looking(dvec3(0.3, 0.0, 1.4) * reach, DVec3::ZERO), size);
        if renderer.is_busy() || !self.drawn.as_ref().is_some_and(|(old, seen)| old.is_same(library) && *seen == view) {
            renderer.show(&Scene { world, library, lightmap: Some(lightmap), hidden: &Default::default() });
            self.canvas.draw(&graphics, renderer, &view, &[]);
            self.drawn = Some((library.clone(), view));
        }
        if renderer.is_busy() {
            ui.ctx().request_repaint_after(Duration::from_millis(16));
        }
        if let Some(texture) = self.canvas.texture {
            widgets::paint_picture(ui.painter(), texture, rect);
        }
    }
}
