//! Draws a compiled world with wgpu.
