//! Making brushes that fit where they are put: against a wall, in its looks, and with walls of their own.

mod block;
pub(crate) mod door;
mod doorway;
mod jacket;
mod looks;
mod next_room;
mod probing;
mod sky;

pub use block::{Block, Frame};
pub use doorway::{DoorwayOptions, doorway_at};
pub use jacket::{add_brushes, is_jacket};
pub use looks::Looks;
pub use next_room::next_room;
pub(crate) use sky::missing_sun;
pub use sky::open_to_sky;

/// The thickness of the wall between two rooms, and of a jacket.
pub const WALL: f64 = 16.0;
