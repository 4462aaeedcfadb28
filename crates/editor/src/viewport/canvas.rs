//! A picture that the renderer draws and egui shows.

use egui::{Context, Id, TextureId};
use egui_wgpu::RenderState;
use hammerite_render::{Overlay, Renderer, Target, View};

#[derive(Default)]
pub struct Canvas {
    target: Target,
    /// The picture, once one has been drawn.
    pub texture: Option<TextureId>,
}

impl Canvas {
    pub fn draw(&mut self, graphics: &RenderState, renderer: &mut Renderer, view: &View, overlays: &[&Overlay]) {
        if renderer.draw(&mut self.target, view, overlays) {
            let mut egui = graphics.renderer.write();
            self.texture.take().inspect(|old| egui.free_texture(old));
            let register = |view| egui.register_native_texture(&graphics.device, view, wgpu::FilterMode::Linear);
            self.texture = self.target.view().map(register);
        }
    }
}

/// Lets panels draw with the viewport's device.
pub(super) fn share_graphics(context: &Context, graphics: &RenderState) {
    context.data_mut(|data| _ = data.get_temp_mut_or_insert_with(Id::NULL, || graphics.clone()));
}

/// The viewport's device, once it has been drawn.
pub fn graphics_of(context: &Context) -> Option<RenderState> {
    context.data(|data| data.get_temp(Id::NULL))
}
