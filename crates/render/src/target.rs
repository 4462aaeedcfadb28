//! The picture that a view is drawn into.

use hammerite_material::Picture;
use wgpu::TextureUsages as Usage;

use crate::RenderError;
use crate::gpu::{Gpu, texture_descriptor};

pub(crate) const COLOUR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub(crate) const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
/// The rock.
const BACKGROUND: wgpu::Color = wgpu::Color { r: 0.098, g: 0.106, b: 0.125, a: 1.0 };

/// A view's picture, kept from frame to frame. Its texture is `Rgba8Unorm`, and holds sRGB values.
#[derive(Default)]
pub struct Target {
    picture: Option<(u64, wgpu::TextureView)>,
    /// For each number of samples used so far.
    attachments: Vec<Attachments>,
}

struct Attachments {
    samples: u32,
    colour: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
}

impl Target {
    /// The picture, once one has been drawn.
    pub fn view(&self) -> Option<&wgpu::TextureView> {
        self.picture.as_ref().map(|(_, view)| view)
    }

    /// Makes the picture anew unless it has this size already, and says whether it did.
    pub(crate) fn resize(&mut self, gpu: &Gpu, [width, height]: [u32; 2]) -> bool {
        let fits = self.picture.as_ref().is_some_and(|(device, view)| {
            *device == gpu.number && [view.texture().width(), view.texture().height()] == [width, height]
        });
        if !fits {
            let usage = Usage::RENDER_ATTACHMENT | Usage::TEXTURE_BINDING | Usage::COPY_SRC;
            let texture = gpu.device.create_texture(&texture_descriptor([width, height, 1], COLOUR, usage));
            let view = texture.create_view(&Default::default());
            *self = Self { picture: Some((gpu.number, view)), attachments: Vec::new() };
        }
        !fits
    }

    /// Starts to draw a new picture.
    pub(crate) fn begin<'a>(
        &mut self,
        gpu: &Gpu,
        encoder: &'a mut wgpu::CommandEncoder,
        samples: u32,
    ) -> Option<wgpu::RenderPass<'a>> {
        let (_, picture) = self.picture.as_ref()?;
        if !self.attachments.iter().any(|attachments| attachments.samples == samples) {
            let size = [picture.texture().width(), picture.texture().height(), 1];
            let attachment = |format| {
                let single = texture_descriptor(size, format, Usage::RENDER_ATTACHMENT);
                let texture = gpu.device.create_texture(&wgpu::TextureDescriptor { sample_count: samples, ..single });
                texture.create_view(&Default::default())
            };
            let colour = (samples > 1).then(|| attachment(COLOUR));
            self.attachments.push(Attachments { samples, colour, depth: attachment(DEPTH) });
        }
        let Attachments { colour, depth, .. } = self.attachments.iter().find(|each| each.samples == samples)?;
        let store = if colour.is_some() { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
        Some(encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: colour.as_ref().unwrap_or(picture),
                depth_slice: None,
                resolve_target: colour.as_ref().map(|_| picture),
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(BACKGROUND), store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Discard }),
                stencil_ops: None,
            }),
            ..Default::default()
        }))
    }

    pub(crate) fn read(&self, gpu: &Gpu) -> Result<Picture, RenderError> {
        let failed = |cause: &dyn std::fmt::Display| RenderError::Readback(cause.to_string());
        let texture = self.view().ok_or_else(|| failed(&"nothing has been drawn"))?.texture();
        let (width, height) = (texture.width(), texture.height());
        let row = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.empty_buffer(u64::from(row) * u64::from(height), wgpu::BufferUsages::MAP_READ);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        gpu.submit(|encoder| encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size()));
        buffer.map_async(wgpu::MapMode::Read, .., |_| ());
        gpu.wait()?;
        let bytes = buffer.get_mapped_range(..).map_err(|error| failed(&error))?;
        let rows = bytes.chunks(row as usize).map(|padded| &padded.as_chunks().0[..width as usize]);
        Ok(Picture { width, height, texels: rows.flatten().copied().collect() })
    }
}
