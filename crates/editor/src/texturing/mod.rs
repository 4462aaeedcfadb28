//! The panels for texturing: the browser, the UV editor and the material panel.

mod browser;
mod catalogue;
mod dropping;
pub mod face_section;
mod material;
mod preview;
mod thumbnails;
mod uv_canvas;
mod uv_panel;

pub use browser::Browser;
pub use dropping::take_dropped_texture;
pub use material::MaterialPanel;
pub use uv_panel::UvPanel;
