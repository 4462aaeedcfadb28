//! The baker against answers known from physics, and live light against the baker.

mod direct;
mod live;
mod scene;
mod slots;
mod spread;
