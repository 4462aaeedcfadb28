//! Turns a compiled world and its textures into lightmaps.
