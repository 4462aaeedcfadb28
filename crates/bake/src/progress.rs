//! Shares one observer between the parts of a job.

use std::ops::Range;

use hammerite_core::Observer;

/// Reports a part's own 0 to 1 as its share of the whole.
pub(crate) struct Part<'a> {
    whole: &'a dyn Observer,
    share: Range<f32>,
}

impl<'a> Part<'a> {
    pub fn new(whole: &'a dyn Observer, share: Range<f32>) -> Self {
        Self { whole, share }
    }
}

impl Observer for Part<'_> {
    fn stage(&self, name: &'static str) {
        self.whole.stage(name);
    }

    fn progress(&self, done: f32) {
        self.whole.progress(self.share.start + (self.share.end - self.share.start) * done);
    }

    fn is_cancelled(&self) -> bool {
        self.whole.is_cancelled()
    }
}
