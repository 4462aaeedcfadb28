//! Faces as shapes: questions about them, and the ways of laying a texture on them.

mod align;
mod numbers;
mod shape;
#[cfg(test)]
mod tests;
mod wrap;

pub(crate) use align::align;
pub use align::{Alignment, Edge};
pub use numbers::{UvNumber, UvNumbers};
pub use shape::{FaceShape, barycentric_weights};
pub(crate) use wrap::{copy_look, wrap_look};
