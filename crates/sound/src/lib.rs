//! How a level sounds, from its rooms and doorways alone. It needs no editor, file or device.
//!
//! [`Acoustics`] finds the way that a sound takes to an ear, and each room's reverb time. [`Mixer`] turns that into
//! stereo samples. `examples/guard.rs` uses both.

mod acoustics;
mod doors;
mod heard;
mod mix;
mod path;
mod reverb_time;

pub use acoustics::Acoustics;
pub use heard::{EARSHOT, Heard};
pub use mix::{Clip, Mixer, Placement, VoiceId};
pub use reverb_time::reverb_time;

/// The properties that sound reads.
pub mod keys {
    /// On a face that a doorway is cut from: the share of sound that the doorway stops, from 0 to 1.
    pub const BLOCKING: &str = "sound/blocking";
    /// On an air brush: its room's reverb time, in seconds.
    pub const REVERB: &str = "sound/reverb";
    /// On a face: the share of sound that its walls absorb, from 0 to 1.
    pub const ABSORPTION: &str = "sound/absorption";
}
