//! One large GPU buffer that is handed out in ranges, so that drawing never switches buffers.

use std::marker::PhantomData;
use std::ops::Range;

use bytemuck::Pod;
use range_alloc::RangeAllocator;

use crate::gpu::Gpu;

const FIRST_CAPACITY: u32 = 1 << 14;

pub(crate) struct Arena<T> {
    buffer: wgpu::Buffer,
    ranges: RangeAllocator<u32>,
    item: PhantomData<T>,
}

impl<T: Pod> Arena<T> {
    const ITEM: u64 = size_of::<T>() as u64;

    pub fn new(gpu: &Gpu, usage: wgpu::BufferUsages) -> Self {
        let buffer = gpu.empty_buffer(u64::from(FIRST_CAPACITY) * Self::ITEM, usage | wgpu::BufferUsages::COPY_SRC);
        Self { buffer, ranges: RangeAllocator::new(0..FIRST_CAPACITY), item: PhantomData }
    }

    pub fn slice(&self) -> wgpu::BufferSlice<'_> {
        self.buffer.slice(..)
    }

    /// Uploads `items` in one write, and says where they begin, or `None` if the device has no room.
    /// Any part of them can be freed by itself.
    pub fn store(&mut self, gpu: &Gpu, items: &[T]) -> Option<u32> {
        if items.is_empty() {
            return Some(0);
        }
        let count = u32::try_from(items.len()).ok()?;
        let start = self
            .ranges
            .allocate_range(count)
            .ok()
            .or_else(|| {
                self.grow(gpu, count.into());
                self.ranges.allocate_range(count).ok()
            })?
            .start;
        gpu.queue.write_buffer(&self.buffer, u64::from(start) * Self::ITEM, bytemuck::cast_slice(items));
        Some(start)
    }

    pub fn free(&mut self, range: Range<u32>) {
        if !range.is_empty() {
            self.ranges.free_range(range);
        }
    }

    /// Makes room for many stores at once, so that the buffer is copied only once.
    pub fn reserve(&mut self, gpu: &Gpu, count: usize) {
        if count > self.ranges.total_available() as usize {
            self.grow(gpu, count as u64);
        }
    }

    fn grow(&mut self, gpu: &Gpu, by: u64) {
        let old = u64::from(self.ranges.initial_range().end);
        let most = (gpu.device.limits().max_buffer_size / Self::ITEM).min(u32::MAX.into());
        let capacity = (old + old / 2 + by + by / 8).min(most);
        if capacity > old {
            let grown = gpu.empty_buffer(capacity * Self::ITEM, self.buffer.usage());
            gpu.submit(|encoder| encoder.copy_buffer_to_buffer(&self.buffer, 0, &grown, 0, self.buffer.size()));
            self.buffer = grown;
            self.ranges.grow_to(capacity as u32);
        }
    }
}
