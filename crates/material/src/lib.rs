//! The texture library and the material synthesizer.
