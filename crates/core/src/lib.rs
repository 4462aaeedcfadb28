//! The map, its edits, and the exact incremental compiler. Nothing here touches a file, a GPU or a clock.

mod edit;
mod faces;
mod geometry;
mod map;
mod observer;

pub use edit::*;
pub use faces::*;
pub use geometry::*;
pub use map::*;
pub use observer::*;
