//! Marks drawn over the world: selections, doorways, entities and handles.

use std::sync::{Mutex, PoisonError};

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};

use crate::gpu::Gpu;

/// Lines, translucent polygons and handles, drawn in the order in which they were added. Colours are sRGB with
/// alpha, and sizes are in points. An overlay that is kept unchanged stays on the GPU.
pub struct Overlay {
    /// How strongly the marks added from now on show through walls: 0 is not at all, and 1 is as if there were none.
    pub hidden_opacity: f32,
    marks: Vec<Mark>,
    uploaded: Mutex<Option<(u64, wgpu::Buffer)>>,
}

/// The outline of a handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Shape {
    Disc = 2,
    Square,
    Diamond,
}

const LINE: u32 = 0;
const TRIANGLE: u32 = 1;
const PROBE: u32 = 5;

/// `Mark` in `overlay.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Mark {
    points: [Vec3; 3],
    colour: [u8; 4],
    size: f32,
    shape: u32,
    hidden_opacity: f32,
}

impl Mark {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 7] = wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Unorm8x4, 4 => Float32, 5 => Uint32, 6 => Float32
    ];
}

impl Default for Overlay {
    fn default() -> Self {
        Self { hidden_opacity: 0.25, marks: Vec::new(), uploaded: Mutex::new(None) }
    }
}

impl Overlay {
    /// Adds a line.
    pub fn line(&mut self, from: DVec3, to: DVec3, colour: [u8; 4], width: f32) {
        self.add(LINE, [from, to, to], colour, width);
    }

    /// Adds a line from each point to the next, and from the last to the first.
    pub fn outline(&mut self, points: &[DVec3], colour: [u8; 4], width: f32) {
        for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
            self.line(from, to, colour, width);
        }
    }

    /// Fills a convex polygon, on both sides.
    pub fn polygon(&mut self, corners: &[DVec3], colour: [u8; 4]) {
        for pair in corners.windows(2).skip(1) {
            self.add(TRIANGLE, [corners[0], pair[0], pair[1]], colour, 0.0);
        }
    }

    /// Adds a handle, which has the same size at any distance.
    pub fn handle(&mut self, at: DVec3, colour: [u8; 4], size: f32, shape: Shape) {
        self.add(shape as u32, [at; 3], colour, size);
    }

    /// Adds a ball on which the light is `mean × (1 + lean · normal)`.
    pub fn probe(&mut self, at: DVec3, mean: Vec3, lean: Vec3, size: f32) {
        self.add(PROBE, [at, mean.as_dvec3(), lean.as_dvec3()], [255; 4], size);
    }

    fn add(&mut self, shape: u32, points: [DVec3; 3], colour: [u8; 4], size: f32) {
        let points = points.map(|point| point.as_vec3());
        self.marks.push(Mark { points, colour, size, shape, hidden_opacity: self.hidden_opacity });
        *self.uploaded.get_mut().unwrap_or_else(PoisonError::into_inner) = None;
    }

    /// The marks on the GPU, and how many there are.
    pub(crate) fn on(&self, gpu: &Gpu) -> Option<(wgpu::Buffer, u32)> {
        if self.marks.is_empty() {
            return None;
        }
        let mut uploaded = self.uploaded.lock().unwrap_or_else(PoisonError::into_inner);
        uploaded.take_if(|(device, _)| *device != gpu.number);
        let upload = || (gpu.number, gpu.buffer(&self.marks, wgpu::BufferUsages::VERTEX));
        Some((uploaded.get_or_insert_with(upload).1.clone(), self.marks.len() as u32))
    }
}
