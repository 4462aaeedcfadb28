//! The whole interface, viewport included, drawn with no display and worked by mouse and keyboard events.

mod driver;
mod entities;
mod lighting;
mod outdoors;
mod panels;
mod rooms;
mod shaping;
mod slow_frames;
mod viewport;
