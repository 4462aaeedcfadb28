//! The real binary.

mod commands;
mod real_window;
