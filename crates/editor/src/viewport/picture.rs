//! The renderer's pictures of the level. A view is drawn again only when something in it has changed.

use std::sync::Arc;
use std::time::Duration;

use egui::{Context, TextureId};
use egui_wgpu::RenderState;
use glam::DVec4;
use hammerite_bake::{Lightmap, PATTERN_RATE};
use hammerite_core::Map;
use hammerite_edit::{Editor, Outline, Overlay, Stage, View, ViewMode, counted};
use hammerite_material::{Library, Props};
use hammerite_render as render;

use super::canvas::{Canvas, share_graphics};

/// How long the picture must be still before a software adapter draws it at its best.
const SETTLING_SECONDS: f64 = 0.3;
/// Enough to build by in a room that has no lamp yet.
const WORK_LIGHT: f32 = 0.05;
/// How long lights go on flickering after the mouse last moved. Then they rest, and an idle editor draws nothing.
const FLICKER_SECONDS: f64 = 10.0;
const PROBE_SIZE: f32 = 14.0;
/// How often the picture is redrawn while textures load.
const LOADING_INTERVAL: Duration = Duration::from_millis(60);

/// What the scene on the GPU was made from.
#[derive(Default)]
struct Shown {
    map: Map,
    library: Library,
    lightmap: Option<Lightmap>,
    visibility: u64,
}

#[derive(Default)]
struct Picture {
    canvas: Canvas,
    /// What it shows, unless the scene has changed since.
    drawn: Option<(render::View, Overlay)>,
    /// When it last changed.
    changed_at: f64,
    /// What it took to draw.
    tally: render::Tally,
    /// The triangles of the whole scene, with the terrain as fine as this view had it.
    all_triangles: usize,
}

pub struct Pictures {
    graphics: RenderState,
    renderer: render::Renderer,
    shown: Option<Shown>,
    props: Props,
    outline: (Arc<Outline>, render::Overlay),
    pictures: [Picture; 4],
}

impl Pictures {
    pub fn new(graphics: RenderState) -> Self {
        let renderer = render::Renderer::new(&graphics.device, &graphics.queue, &graphics.adapter.get_info());
        Self {
            graphics,
            renderer,
            shown: None,
            props: Props::new(),
            outline: Default::default(),
            pictures: Default::default(),
        }
    }

    pub fn finish_loading(&mut self) {
        self.renderer.finish_loading();
        self.shown = None;
    }

    /// Brings the scene on the GPU up to date.
    pub fn show(&mut self, context: &Context, editor: &Editor) {
        share_graphics(context, &self.graphics);
        let (world, lightmap, outline) = (editor.document.shown_world(), editor.lightmap.as_ref(), editor.outline());
        let is_current = |shown: &Shown| {
            let same_light = match (lightmap, &shown.lightmap) {
                (Some(new), Some(old)) => {
                    new.changes_since(old).is_empty() && Arc::ptr_eq(new.modulations(), old.modulations())
                }
                (new, old) => new.is_none() && old.is_none(),
            };
            let same_parts =
                shown.library.is_same(&editor.textures) && shown.visibility == editor.visibility.revision();
            same_light && same_parts && shown.map.is_same(world.map())
        };
        let is_stale = self.renderer.is_busy() || !self.shown.as_ref().is_some_and(is_current);
        if is_stale {
            let (library, hidden) = (&editor.textures, editor.visibility.hidden_brushes());
            self.renderer.show(&render::Scene { world, library, lightmap, hidden });
            let (map, library, visibility) = (world.map().clone(), library.clone(), editor.visibility.revision());
            self.shown = Some(Shown { map, library, lightmap: lightmap.cloned(), visibility });
        }
        let is_outline_stale = !Arc::ptr_eq(&outline, &self.outline.0);
        if is_outline_stale {
            self.outline = (outline.clone(), marks(&outline.marks));
        }
        let props = editor.props();
        let are_props_stale = std::mem::replace(&mut self.props, props.clone()).diff(&props).next().is_some();
        self.renderer.show_props(&props);
        if is_stale || is_outline_stale || are_props_stale {
            self.pictures.iter_mut().for_each(|picture| picture.drawn = None);
        }
        if self.renderer.is_busy() {
            context.request_repaint_after(LOADING_INTERVAL);
        }
    }

    /// How much the 3D view drew.
    pub fn statistics(&self) -> String {
        let render::Tally { triangles, draws, cells, .. } = self.pictures[0].tally;
        let culling =
            if cells == 0 { "no portal culling".into() } else { format!("{} in sight", counted(cells, "cell")) };
        format!("{triangles} of {} triangles · {} · {culling}", self.pictures[0].all_triangles, counted(draws, "draw"))
    }

    /// The texture that holds `view`'s picture.
    pub fn draw(&mut self, context: &Context, editor: &Editor, view: &View, overlay: &Overlay) -> Option<TextureId> {
        let (picture, now) = (&mut self.pictures[view.kind as usize], context.input(|input| input.time));
        let mut wanted = describe(editor, view, context.pixels_per_point());
        if is_flickering(context, editor) && !view.is_flat() {
            let step = (now * PATTERN_RATE).floor();
            wanted.seconds = (step + 0.5) / PATTERN_RATE;
            context.request_repaint_after(Duration::from_secs_f64(((step + 1.0) / PATTERN_RATE - now).max(0.0)));
        }
        let Overlay { lines, in_sight, on_top, polygons, probes, .. } = overlay;
        let (lines, in_sight, on_top) = (lines.clone(), in_sight.clone(), on_top.clone());
        let in_depth = Overlay {
            lines,
            in_sight,
            on_top,
            polygons: polygons.clone(),
            probes: probes.clone(),
            ..Overlay::default()
        };
        let shows = |(view, marks): &(render::View, Overlay)| {
            render::View { hurried: false, ..view.clone() } == wanted && *marks == in_depth
        };
        if !picture.drawn.as_ref().is_some_and(shows) {
            picture.changed_at = now;
            picture.drawn = None;
        }
        let unsettled = picture.changed_at + SETTLING_SECONDS - now;
        wanted.hurried = self.renderer.is_software() && unsettled > 0.0;
        if wanted.hurried {
            context.request_repaint_after(Duration::from_secs_f64(unsettled));
        }
        if picture.drawn.as_ref().is_none_or(|(view, _)| view.hurried != wanted.hurried) {
            self.renderer.take_tally();
            picture.canvas.draw(&self.graphics, &mut self.renderer, &wanted, &[&self.outline.1, &marks(&in_depth)]);
            (picture.drawn, picture.tally) = (Some((wanted, in_depth)), self.renderer.take_tally());
            picture.all_triangles = self.renderer.triangle_count();
        }
        picture.canvas.texture
    }
}

fn is_flickering(context: &Context, editor: &Editor) -> bool {
    let idle = context.input(|input| input.time.min(input.pointer.time_since_last_movement().into()));
    let is_wanted = editor.game().is_some() || editor.display.flicker && idle < FLICKER_SECONDS;
    is_wanted && editor.lightmap.as_ref().is_some_and(Lightmap::is_animated)
}

fn describe(editor: &Editor, view: &View, pixels_per_point: f32) -> render::View {
    let projection = match view.is_flat() {
        true => render::Projection::Orthographic { height: view.zoom * view.size.y },
        false => render::Projection::Perspective { fov_y: view.fov },
    };
    let camera = render::Camera { position: view.position, rotation: view.rotation(), projection };
    let size = (view.size * f64::from(pixels_per_point)).round().as_uvec2().max(glam::UVec2::ONE).to_array();
    let (display, step) = (editor.display, editor.grid.size);
    let grid = match view.kind.axis() {
        // Behind everything, so that the level covers it.
        Some(axis) => render::Grid { step, axis, height: -hammerite_core::WORLD_EDGE },
        None => render::Grid { step, axis: 1, height: editor.grid.height },
    };
    let mode = match display.mode {
        _ if display.stage.is_some_and(Stage::shows_walls) => render::ViewMode::Unlit,
        _ if display.stage.is_some() => render::ViewMode::Wireframe,
        _ if view.is_flat() && !display.shaded_flat_views => render::ViewMode::Wireframe,
        ViewMode::Lit if view.is_flat() => render::ViewMode::Unlit,
        ViewMode::Lit => render::ViewMode::Lit,
        ViewMode::Unlit => render::ViewMode::Unlit,
        ViewMode::LightOnly => render::ViewMode::LightOnly,
        ViewMode::Rooms => render::ViewMode::Rooms,
        ViewMode::Density => render::ViewMode::Density,
        ViewMode::Atlas => render::ViewMode::Atlas,
        ViewMode::Wireframe => render::ViewMode::Wireframe,
    };
    // From inside the level, a plane of lines would hang in the air or fight with the floor.
    let is_outside = view.is_flat() || !editor.is_in_room(view.position);
    render::View {
        pixels_per_point,
        mode,
        edges: display.edges || view.is_flat() || editor.visibility.section.is_some(),
        grid: (display.grid && is_outside).then_some(grid),
        wall_grid: (display.grid && (view.is_flat() || editor.is_in_gesture())).then_some(step),
        section: editor.visibility.section.map(|height| DVec4::Y.with_w(height)),
        exposure: display.exposure,
        least_light: if display.work_light && editor.game().is_none() { WORK_LIGHT } else { 0.0 },
        crisp: display.crisp,
        culling: display.culling,
        ..render::View::new(camera, size)
    }
}

fn marks(overlay: &Overlay) -> render::Overlay {
    let mut marks = render::Overlay::default();
    overlay.polygons.iter().for_each(|(corners, colour)| marks.polygon(corners, *colour));
    marks.hidden_opacity = 0.0;
    overlay.probes.iter().for_each(|&(at, mean, lean)| marks.probe(at, mean, lean, PROBE_SIZE));
    for (lines, hidden_opacity) in [(&overlay.in_sight, 0.0), (&overlay.lines, 0.3), (&overlay.on_top, 1.0)] {
        marks.hidden_opacity = hidden_opacity;
        lines.iter().for_each(|([from, to], colour, width)| marks.line(*from, *to, *colour, *width));
    }
    marks
}
