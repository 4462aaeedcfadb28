//! One way of looking at the scene.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, DVec4, Vec4};

use crate::Camera;
use crate::sun::Sun;

/// What to draw, and from where.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// The eye.
    pub camera: Camera,
    /// Width and height, in pixels.
    pub size: [u32; 2],
    /// Pixels to a point, which is the unit of an overlay's widths.
    pub pixels_per_point: f32,
    /// What the walls show.
    pub mode: ViewMode,
    /// Outlines every surface.
    pub edges: bool,
    /// The grid's plane.
    pub grid: Option<Grid>,
    /// The step of a faint grid on every wall.
    pub wall_grid: Option<f64>,
    /// Cuts away the points for which `xyz · point > w`.
    pub section: Option<DVec4>,
    /// In stops: each one doubles the light.
    pub exposure: f32,
    /// The share of the neutral light that even the darkest wall gets.
    pub least_light: f32,
    /// The time, for lights that flicker.
    pub seconds: f64,
    /// Shows magnified texels as squares.
    pub crisp: bool,
    /// The view is moving, so a software adapter may draw it more plainly.
    pub hurried: bool,
    /// Whether, from inside the level, only what is seen through its openings is drawn. The picture is the same.
    pub culling: bool,
}

/// What the walls show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ViewMode {
    /// Textures in the baked light, or in a neutral one where there is none.
    #[default]
    Lit,
    /// Textures in the neutral light.
    Unlit,
    /// The light, on grey.
    LightOnly,
    /// A colour for each room.
    Rooms,
    /// A square for each lightmap texel.
    Density,
    /// No walls, but the lightmap's pages.
    Atlas,
    /// No walls, but their outlines.
    Wireframe,
}

/// A plane of lines, square to an axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// Units between lines. Every eighth is stronger.
    pub step: f64,
    /// 0, 1 or 2, for X, Y or Z.
    pub axis: usize,
    /// Where on that axis it lies.
    pub height: f64,
}

impl View {
    /// A lit view with no grid.
    pub fn new(camera: Camera, size: [u32; 2]) -> Self {
        Self {
            camera,
            size,
            pixels_per_point: 1.0,
            mode: ViewMode::Lit,
            edges: false,
            grid: None,
            wall_grid: None,
            section: None,
            exposure: 0.0,
            least_light: 0.0,
            seconds: 0.0,
            crisp: false,
            hurried: false,
            culling: true,
        }
    }

    pub(crate) fn aspect(&self) -> f64 {
        f64::from(self.size[0].max(1)) / f64::from(self.size[1].max(1))
    }

    pub(crate) fn uniform(&self, size: [u32; 2], sun: Sun) -> ViewUniform {
        let eye = self.camera.position.as_vec3().as_dvec3();
        let section = self.section.map_or(Vec4::W, |plane| plane.with_w(plane.w - plane.truncate().dot(eye)).as_vec4());
        let grid = self.grid.unwrap_or(Grid { step: 1.0, axis: 1, height: 0.0 });
        let (axis, half_height) = (grid.axis.min(2), self.camera.half_height());
        let above = eye[axis] - grid.height;
        let grid_reach = if self.camera.is_orthographic() {
            2.0 * half_height * (1.0 + self.aspect())
        } else {
            (above.abs() * 12.0).max(grid.step * 48.0).max(2048.0)
        };
        ViewUniform {
            to_clip: self.camera.clip_matrix(eye, self.aspect()).as_mat4().to_cols_array(),
            eye: eye.as_vec3().into(),
            pixel: (2.0 * half_height / f64::from(size[1])) as f32,
            forward: (self.camera.rotation * DVec3::NEG_Z).as_vec3().into(),
            orthographic: f32::from(self.camera.is_orthographic()),
            section: section.into(),
            size: size.map(|side| side as f32),
            pixels_per_point: self.pixels_per_point,
            exposure: self.exposure.exp2(),
            grid_centre: (DVec3::AXES[axis] * -above).as_vec3().into(),
            grid_reach: grid_reach as f32,
            grid_step: grid.step as f32,
            grid_axis: axis as u32,
            wall_grid_step: self.wall_grid.unwrap_or(1.0) as f32,
            least_light: self.least_light,
            toward_sun: sun.toward.extend(0.0).into(),
            sun_colour: sun.colour.extend(0.0).into(),
        }
    }
}

/// `View` in `view.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct ViewUniform {
    to_clip: [f32; 16],
    eye: [f32; 3],
    pixel: f32,
    forward: [f32; 3],
    orthographic: f32,
    section: [f32; 4],
    size: [f32; 2],
    pixels_per_point: f32,
    exposure: f32,
    grid_centre: [f32; 3],
    grid_reach: f32,
    grid_step: f32,
    grid_axis: u32,
    wall_grid_step: f32,
    least_light: f32,
    toward_sun: [f32; 4],
    sun_colour: [f32; 4],
}
