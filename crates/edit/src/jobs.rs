//! Long work, on threads of its own, with progress and cancel.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use hammerite_core::Observer;

use crate::Editor;

/// Asks the window for a frame. It can be called from any thread.
pub type Waker = Arc<dyn Fn() + Send + Sync>;
type Finish = Box<dyn FnOnce(&mut Editor) + Send>;

/// How a job is getting on. The job reports to it, and the status bar shows it.
#[derive(Default)]
pub struct Progress {
    title: String,
    stage: Mutex<&'static str>,
    fraction: AtomicU32,
    cancelled: AtomicBool,
}

impl Progress {
    /// What the job was started as.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The job's title, with its stage.
    pub fn caption(&self) -> String {
        match *self.stage.lock().unwrap_or_else(PoisonError::into_inner) {
            "" => self.title.clone(),
            stage => format!("{}: {stage}", self.title),
        }
    }

    /// The share that is done, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.fraction.load(Relaxed))
    }

    /// Asks the job to stop. Its result is then dropped.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }
}

impl Observer for Progress {
    fn stage(&self, name: &'static str) {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = name;
    }

    fn progress(&self, done: f32) {
        self.fraction.store(done.to_bits(), Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}

pub(crate) struct Job {
    progress: Arc<Progress>,
    finish: Receiver<Finish>,
}

impl Editor {
    /// Runs `work` in the background, and then `finish` on its result, unless it was cancelled. A job with a
    /// `title` is in the status bar. Opening another map cancels every job. A panic in `work` is only reported.
    pub fn spawn<T: Send + 'static>(
        &mut self,
        title: &str,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
        finish: impl FnOnce(&mut Editor, T) + Send + 'static,
    ) -> Arc<Progress> {
        let progress = Arc::new(Progress { title: title.into(), ..Progress::default() });
        let (sender, receiver) = channel::<Finish>();
        let (watched, waker) = (progress.clone(), self.waker());
        std::thread::spawn(move || {
            let result = catch_unwind(AssertUnwindSafe(|| work(&watched)));
            let title = if watched.title.is_empty() { "Background work".into() } else { watched.title.clone() };
            // Nobody listens once the job has been cancelled.
            let _ = sender.send(match result {
                Ok(value) => Box::new(|editor| finish(editor, value)),
                Err(_) => Box::new(move |editor| editor.refuse(format!("{title} failed. Your edits are unharmed."))),
            });
            waker();
        });
        self.jobs.push(Job { progress: progress.clone(), finish: receiver });
        progress
    }

    /// The running jobs that have a title.
    pub fn jobs(&self) -> impl Iterator<Item = &Progress> {
        self.jobs.iter().map(|job| &*job.progress).filter(|job| !job.title.is_empty() && !job.is_cancelled())
    }

    /// Waits for every job, and for those that they start.
    pub fn finish_jobs(&mut self) {
        while !self.jobs.is_empty() {
            self.collect_jobs(Duration::MAX);
        }
    }

    pub(crate) fn cancel_jobs(&mut self) {
        self.jobs.drain(..).for_each(|job| job.progress.cancel());
    }

    pub(crate) fn collect_jobs(&mut self, patience: Duration) {
        let mut index = 0;
        while let Some(job) = self.jobs.get(index) {
            if job.progress.is_cancelled() {
                self.jobs.remove(index);
            } else if let Ok(finish) = job.finish.recv_timeout(patience) {
                if !self.jobs.remove(index).progress.is_cancelled() {
                    finish(self);
                }
            } else {
                index += 1;
            }
        }
    }
}
