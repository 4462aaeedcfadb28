//! Spreading work over the cores. Waking a thread costs more than a small edit, so the caller says when to share.

use rayon::prelude::*;

/// The result of `work` on each job, in order.
pub fn each<'a, T: Sync, R: Send>(jobs: &'a [T], share: bool, work: impl Fn(&'a T) -> R + Sync + Send) -> Vec<R> {
    consume(jobs.iter().collect(), share, work)
}

/// [`each`], using the jobs up.
pub fn consume<T: Send, R: Send>(jobs: Vec<T>, share: bool, work: impl Fn(T) -> R + Sync + Send) -> Vec<R> {
    // Jobs differ a hundredfold in size, so they are handed out a few at a time.
    let most = 1 + jobs.len() / 64;
    if share {
        jobs.into_par_iter().with_max_len(most).map(work).collect()
    } else {
        jobs.into_iter().map(work).collect()
    }
}

pub fn both<A: Send, B: Send>(share: bool, a: impl FnOnce() -> A + Send, b: impl FnOnce() -> B + Send) -> (A, B) {
    if share { rayon::join(a, b) } else { (a(), b()) }
}

/// Runs `work` among the threads that will share it, so that they need not hand over to this one at every step.
pub fn among_workers<R: Send>(share: bool, work: impl FnOnce() -> R + Send) -> R {
    if share { rayon::scope(|_| work()) } else { work() }
}
