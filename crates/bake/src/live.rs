//! Light that follows the edits, on threads of its own.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc, Condvar, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use hammerite_core::{Observer, Unobserved, World};
use hammerite_material::Library;

use crate::{
    Lightmap, Quality,
    bake::check_size,
    rounds::Rounds,
    solver::{Eye, Solver},
};

/// The window is handed at most this many texels a frame, which it uploads in a small part of one.
const TEXELS_A_FRAME: usize = 32_000;
const FRAME: Duration = Duration::from_micros(16_667);

/// What live light is doing.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Activity {
    /// Nothing: the light is what a bake would give.
    #[default]
    Settled,
    /// Catching up with an edit.
    Working {
        /// The share of the texels found to be out of date that are done.
        done: f32,
        /// Whether direct light in view is still to come.
        direct_in_view: bool,
        /// Whether bounced light in view is still to come.
        bounces_in_view: bool,
    },
    /// It has stopped, for this reason, until the next edit.
    Stopped(String),
}

impl Activity {
    const STARTING: Self = Self::Working { done: 0.0, direct_in_view: true, bounces_in_view: true };
}

#[derive(Clone)]
struct Level {
    world: World,
    library: Library,
}

#[derive(Default)]
struct State {
    level: Option<Level>,
    /// A bake to carry on from, and what it was made of.
    baked: Option<(Level, Lightmap)>,
    eye: Eye,
    is_paused: bool,
    is_closed: bool,
    lightmap: Option<Lightmap>,
    activity: Activity,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    signal: Condvar,
    /// Whether the state has changed since the worker read it. It is written under the lock.
    has_news: AtomicBool,
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn tell(&self, news: impl FnOnce(&mut State)) {
        let mut state = self.state();
        news(&mut state);
        state.activity = Activity::STARTING;
        self.has_news.store(true, Ordering::Relaxed);
        self.signal.notify_all();
    }
}

/// News cancels a bounce.
impl Observer for Shared {
    fn is_cancelled(&self) -> bool {
        self.has_news.load(Ordering::Relaxed)
    }
}

/// Relights what edits change, nearest the eye first, and sleeps when it has done. No call waits for it.
pub struct LiveLight(Arc<Shared>);

impl LiveLight {
    /// Starts the threads, on every core but one. They call `changed` when there is something new to show.
    pub fn new(changed: impl Fn() + Send + 'static) -> Result<Self, rayon::ThreadPoolBuildError> {
        let threads = rayon::current_num_threads().saturating_sub(1).max(1);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).thread_name(|_| "live light".into()).build()?;
        let shared = Arc::new(Shared::default());
        let (solver, rounds) = (Solver::new(Quality::Normal), Rounds::default());
        let mut worker =
            Worker { shared: shared.clone(), solver, rounds, shown: Activity::STARTING, rested: Instant::now() };
        // The pool's threads outlive its handle until this task ends.
        pool.spawn(move || while worker.turn(&changed) {});
        Ok(Self(shared))
    }

    /// Lights this world from now on.
    pub fn follow(&self, world: &World, library: &Library) {
        self.0.tell(|state| state.level = Some(Level { world: world.clone(), library: library.clone() }));
    }

    /// Shows a bake of `world` at once, and carries on from it.
    pub fn adopt(&self, world: &World, library: &Library, lightmap: Lightmap) {
        self.0.tell(|state| {
            let level = Level { world: world.clone(), library: library.clone() };
            state.level.get_or_insert_with(|| level.clone());
            state.lightmap = (!lightmap.is_dark()).then(|| lightmap.clone());
            state.baked = Some((level, lightmap));
        });
    }

    /// Says where to work first.
    pub fn look_from(&self, eye: Eye) {
        self.0.state().eye = eye;
    }

    /// Stops work, or takes it up again.
    pub fn set_paused(&self, is_paused: bool) {
        if self.0.state().is_paused != is_paused {
            self.0.tell(|state| state.is_paused = is_paused);
        }
    }

    /// The latest light. A level with nothing that gives light has none.
    pub fn lightmap(&self) -> Option<Lightmap> {
        self.0.state().lightmap.clone()
    }

    /// What it is doing.
    pub fn activity(&self) -> Activity {
        self.0.state().activity.clone()
    }

    /// Waits until its activity is as `wanted`, and says whether that happened in time.
    pub fn wait_for(&self, wanted: impl Fn(&Activity) -> bool, patience: Duration) -> bool {
        let waited = self.0.signal.wait_timeout_while(self.0.state(), patience, |state| !wanted(&state.activity));
        !waited.unwrap_or_else(PoisonError::into_inner).1.timed_out()
    }
}

impl Drop for LiveLight {
    fn drop(&mut self) {
        self.0.tell(|state| state.is_closed = true);
    }
}

struct Worker {
    shared: Arc<Shared>,
    solver: Solver,
    rounds: Rounds,
    /// The activity as of when all that is in view was last published.
    shown: Activity,
    /// When the window will have taken what it was last handed.
    rested: Instant,
}

impl Worker {
    /// Does one piece of work and shows the result. Returns whether to go on.
    fn turn(&mut self, changed: &impl Fn()) -> bool {
        let shared = self.shared.clone();
        let is_idle = |state: &mut State| {
            let has_work = shared.is_cancelled() || matches!(state.activity, Activity::Working { .. });
            !state.is_closed && (state.is_paused || !has_work)
        };
        let mut state = shared.signal.wait_while(shared.state(), is_idle).unwrap_or_else(PoisonError::into_inner);
        if state.is_closed {
            return false;
        }
        let level = shared.has_news.swap(false, Ordering::Relaxed).then(|| state.level.clone()).flatten();
        let (baked, eye) = (state.baked.take(), state.eye);
        drop(state);
        let outcome = catch_unwind(AssertUnwindSafe(|| self.work(baked, level, eye)));
        let (lightmap, activity) =
            outcome.unwrap_or_else(|_| Err("it met an error of its own".into())).unwrap_or_else(|reason| {
                self.solver = Solver::new(Quality::Normal);
                (None, Activity::Stopped(reason))
            });
        let mut state = shared.state();
        if state.baked.is_none() {
            state.lightmap = lightmap;
        }
        if !shared.is_cancelled() {
            state.activity = activity;
        }
        drop(state);
        shared.signal.notify_all();
        changed();
        true
    }

    fn work(
        &mut self,
        baked: Option<(Level, Lightmap)>,
        level: Option<Level>,
        eye: Eye,
    ) -> Result<(Option<Lightmap>, Activity), String> {
        if let Some((level, lightmap)) = baked {
            self.solver = Solver::new(Quality::Normal);
            self.solver.adopt(&level.world, &level.library, &lightmap, &Unobserved).map_err(|why| why.to_string())?;
        }
        let is_edit = level.is_some();
        if let Some(Level { world, library }) = level {
            if self.solver.could_outgrow(&world) {
                check_size(&world).map_err(|why| why.to_string())?;
            }
            self.solver.follow(&world, &library);
            (self.rounds, self.shown) = (Rounds::default(), Activity::STARTING);
        }
        if self.solver.is_dark() {
            return Ok((None, Activity::Settled));
        }
        self.rounds.look(&self.solver, eye);
        let has_lit = self.rounds.light_view(&mut self.solver);
        if !is_edit && !has_lit && self.solver.unpublished().is_empty() {
            self.rounds.step(&mut self.solver, &*self.shared);
        }
        self.publish();
        Ok((Some(self.solver.lightmap()), self.activity()))
    }

    /// Hands over some of the new light, no sooner than the window can take it. News ends the wait, and comes with
    /// a frame of its own.
    fn publish(&mut self) {
        if !self.solver.unpublished().is_empty() {
            let (shared, rest) = (&self.shared, self.rested.saturating_duration_since(Instant::now()));
            drop(shared.signal.wait_timeout_while(shared.state(), rest, |_| !shared.is_cancelled()));
        }
        let cost = self.solver.publish(self.rounds.seen(), TEXELS_A_FRAME);
        self.rested =
            self.rested.max(Instant::now() + FRAME.mul_f32(cost.min(TEXELS_A_FRAME) as f32 / TEXELS_A_FRAME as f32));
    }

    fn activity(&mut self) -> Activity {
        let unpublished = self.solver.unpublished();
        if unpublished.is_empty() && self.solver.pending_texels().is_none() {
            return Activity::Settled;
        }
        if !self.rounds.seen().iter().any(|key| unpublished.contains(key)) {
            self.shown = self.rounds.activity(&self.solver);
        }
        self.shown.clone()
    }
}
