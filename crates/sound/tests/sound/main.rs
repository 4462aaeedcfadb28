//! Sound, against answers that a ruler or a formula gives.

mod levels;
mod mixing;
mod paths;
mod reverb;
