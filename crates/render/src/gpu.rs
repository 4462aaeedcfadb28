//! The graphics device, and the few things that every part of the renderer asks of it.

use std::sync::atomic::{AtomicU64, Ordering};

use bytemuck::Pod;
use wgpu::util::DeviceExt;

/// Why there is no picture.
#[derive(Debug, thiserror::Error)]
pub enum RenderError {
    /// No driver answered.
    #[error("there is no graphics adapter to draw with; without a GPU, install Mesa's Vulkan drivers ({0})")]
    NoAdapter(#[from] wgpu::RequestAdapterError),
    /// The driver refused.
    #[error("the graphics adapter cannot be used: {0}")]
    NoDevice(#[from] wgpu::RequestDeviceError),
    /// The picture did not come back.
    #[error("the picture cannot be read back from the graphics adapter: {0}")]
    Readback(String),
}

/// What to ask of an adapter: all the room that it has, and no optional feature.
pub fn device_descriptor(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
    wgpu::DeviceDescriptor { label: Some("hammerite"), required_limits: adapter.limits(), ..Default::default() }
}

#[derive(Clone)]
pub(crate) struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// It is the processor, so costly refinements are left out.
    pub is_software: bool,
    /// Tells it from any other. Devices of different instances can compare equal.
    pub number: u64,
}

impl Gpu {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, adapter: &wgpu::AdapterInfo) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Self {
            number: MADE.fetch_add(1, Ordering::Relaxed),
            device: device.clone(),
            queue: queue.clone(),
            is_software: adapter.device_type == wgpu::DeviceType::Cpu,
        }
    }

    pub fn headless() -> Result<Self, RenderError> {
        let backends = wgpu::Backends::PRIMARY;
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor { backends, ..wgpu::InstanceDescriptor::new_without_display_handle() }.with_env(),
        );
        let adapter = pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default()))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&device_descriptor(&adapter)))?;
        Ok(Self::new(&device, &queue, &adapter.get_info()))
    }

    pub fn empty_buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    }

    pub fn buffer(&self, items: &[impl Pod], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let contents = bytemuck::cast_slice(items);
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
    }

    /// Binds `resources` in order, from binding 0.
    pub fn bind_group(&self, layout: &wgpu::BindGroupLayout, resources: &[wgpu::BindingResource]) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources.iter().cloned()).map(entry).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    /// Writes a rectangle of texels, whose top left corner and layer are `origin`.
    pub fn write_texels<T: Pod>(
        &self,
        texture: &wgpu::Texture,
        mip_level: u32,
        origin: [u32; 3],
        width: u32,
        texels: &[T],
    ) {
        let [x, y, z] = origin;
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, origin: wgpu::Origin3d { x, y, z }, ..texture.as_image_copy() },
            bytemuck::cast_slice(texels),
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(width * size_of::<T>() as u32), ..Default::default() },
            wgpu::Extent3d { width, height: texels.len() as u32 / width, depth_or_array_layers: 1 },
        );
    }

    pub fn wait(&self) -> Result<(), RenderError> {
        let waited = self.device.poll(wgpu::PollType::wait_indefinitely());
        waited.map(drop).map_err(|error| RenderError::Readback(error.to_string()))
    }

    /// Sends off the commands that `record` gives, after all writes so far.
    pub fn submit(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) {
        let mut encoder = self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        record(&mut encoder);
        self.queue.submit([encoder.finish()]);
    }

    /// Waits for the uploads so far, so that the next ones can use their memory. A lost device is reported elsewhere.
    pub fn flush(&self) {
        self.submit(|_| ());
        let _ = self.device.poll(wgpu::PollType::wait_indefinitely());
    }
}

/// A flat texture with one level and one sample.
pub(crate) fn texture_descriptor(
    [width, height, layers]: [u32; 3],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}
