//! Files go in and out whole, and bad ones do no harm.

mod definitions;
mod exporting;
mod fuzzing;
mod importing;
mod journal;
mod levels;
mod map_format;
mod merging;
mod props;
mod saving;
mod sealing;
mod wads;
