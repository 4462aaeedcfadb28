//! A progress bar on standard error, and the clock that times each stage.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use hammerite_core::Observer;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const STEPS: u64 = 1000;

/// Shows only on a terminal, and goes when it is dropped.
pub struct Progress {
    bar: ProgressBar,
    started: Instant,
    stages: Mutex<Vec<(&'static str, Instant)>>,
}

impl Progress {
    /// Starts the clock.
    pub fn new() -> Self {
        let style =
            ProgressStyle::with_template("{msg:12} {wide_bar} {percent:>3}% {elapsed}").expect("the template is valid");
        let bar = ProgressBar::new(STEPS).with_style(style).with_finish(ProgressFinish::AndClear);
        Self { bar, stages: Mutex::default(), started: Instant::now() }
    }

    /// Milliseconds in each stage, and their `total`.
    pub fn timings(self) -> BTreeMap<&'static str, f64> {
        let mut end = Instant::now();
        let mut timings = BTreeMap::from([("total", (end - self.started).as_secs_f64() * 1e3)]);
        for (stage, start) in self.stages.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().rev() {
            *timings.entry(stage).or_default() += (end - start).as_secs_f64() * 1e3;
            end = start;
        }
        timings
    }
}

impl Observer for Progress {
    fn stage(&self, name: &'static str) {
        self.stages.lock().unwrap_or_else(PoisonError::into_inner).push((name, Instant::now()));
        self.bar.set_message(name);
    }

    fn progress(&self, done: f32) {
        self.bar.set_position((done * STEPS as f32) as u64);
    }
}
