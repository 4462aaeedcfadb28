//! The library and the synthesizer, from outside.

mod library;
mod synthesizer;
