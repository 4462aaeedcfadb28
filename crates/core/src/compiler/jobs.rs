//! Spreading work over the cores.

use rayon::prelude::*;

/// Waking another thread costs about as much as this many small jobs.
const FEWEST_TO_SHARE: usize = 12;

/// The result of `work` on each job, in order.
pub fn each<'a, T: Sync, R: Send>(jobs: &'a [T], work: impl Fn(&'a T) -> R + Sync + Send) -> Vec<R> {
    if jobs.len() < FEWEST_TO_SHARE { jobs.iter().map(work).collect() } else { jobs.par_iter().map(work).collect() }
}

/// [`each`], using the jobs up.
pub fn consume<T: Send, R: Send>(jobs: Vec<T>, work: impl Fn(T) -> R + Sync + Send) -> Vec<R> {
    if jobs.len() < FEWEST_TO_SHARE {
        jobs.into_iter().map(work).collect()
    } else {
        jobs.into_par_iter().map(work).collect()
    }
}
