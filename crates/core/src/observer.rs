//! How long work reports on itself.

use thiserror::Error;

/// Hears of the stages and progress of long work, and can stop it. Whoever wants timings holds the clock here.
pub trait Observer: Sync {
    /// Work on the named stage begins. A stage may be entered many times; its time is the sum.
    fn stage(&self, _name: &'static str) {}

    /// The share of the whole job that is done, from 0 to 1.
    fn progress(&self, _done: f32) {}

    /// Whether the result is no longer wanted.
    fn is_cancelled(&self) -> bool {
        false
    }

    /// Fails if the result is no longer wanted.
    fn checkpoint(&self) -> Result<(), Cancelled> {
        if self.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }
}

/// The observer that hears nothing and never cancels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unobserved;

impl Observer for Unobserved {}

/// The observer stopped the work.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("cancelled")]
pub struct Cancelled;
