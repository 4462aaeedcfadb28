//! Files go in and out whole, and bad ones do no harm.

mod exporting;
mod fuzzing;
mod importing;
mod journal;
mod levels;
mod map_format;
mod merging;
mod saving;
mod sealing;
mod wads;
