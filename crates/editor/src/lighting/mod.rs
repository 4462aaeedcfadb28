//! The inspector's sections for lights and decals, and the decal tool's options.

pub mod decal;
pub mod light;
