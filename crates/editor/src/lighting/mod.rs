//! The inspector's sections for lights and decals, and the decal tool's options.

pub mod decal;
mod form;
pub mod light;
