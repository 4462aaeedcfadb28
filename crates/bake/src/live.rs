//! Light that follows the edits, on threads of its own.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc, Condvar, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use hammerite_core::{ChunkKey, Observer, Unobserved, World};
use hammerite_material::Library;

use crate::{
    Lightmap, Quality,
    bake::check_size,
    solver::{Eye, Need, Pending, Solver},
};

/// How many texels out of view get their direct light between one look for news and the next.
const DIRECT_BATCH: usize = 6_000;

/// How many texels round the eye are finished first after an edit. Each later round takes on several times as many.
const FIRST_ROUND: usize = 12_000;
const ROUND_GROWTH: usize = 4;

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
        let mut worker = Worker { shared: shared.clone(), solver: Solver::new(Quality::Normal), round: 0, done: 0 };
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
    /// How many texels the current round takes on, and how many were finished since the last edit.
    round: usize,
    done: usize,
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
        if let Some(Level { world, library }) = level {
            if self.solver.could_outgrow(&world) {
                check_size(&world).map_err(|why| why.to_string())?;
            }
            self.solver.follow(&world, &library);
            (self.round, self.done) = (FIRST_ROUND, 0);
        }
        let seen = self.solver.in_sight(eye);
        self.step(&self.solver.pending(eye, &seen));
        let left = self.solver.pending(eye, &seen);
        let activity = Activity::Working {
            done: self.done as f32
                / (self.done + left.iter().map(|pending| pending.texels).sum::<usize>()).max(1) as f32,
            direct_in_view: left.iter().any(|pending| pending.is_seen && pending.need != Need::Nothing),
            bounces_in_view: left.iter().any(|pending| pending.is_seen),
        };
        Ok((self.solver.publish(), if left.is_empty() { Activity::Settled } else { activity }))
    }

    /// Of the chunks in this round, lights the first few directly, or if that is all done solves their bounces.
    fn step(&mut self, pending: &[Pending]) {
        let round = first(pending.iter(), self.round);
        let unlit = round.iter().copied().filter(|pending| pending.need != Need::Nothing);
        let is_in_view = unlit.clone().any(|pending| pending.is_seen);
        let batch = first(unlit, if is_in_view { 0 } else { DIRECT_BATCH.max(self.round / 8) });
        let keys = |chunks: &[&Pending]| chunks.iter().map(|pending| pending.key).collect::<Vec<ChunkKey>>();
        if !batch.is_empty() {
            let mut rest = &batch[..];
            while !rest.is_empty() {
                let some = first(rest.iter().copied(), DIRECT_BATCH);
                _ = self.solver.light_directly(&keys(&some), &Unobserved);
                rest = if self.shared.is_cancelled() { &[] } else { &rest[some.len()..] };
            }
        } else if !round.is_empty() && self.solver.bounce(&keys(&round), &*self.shared).is_ok() {
            self.done += round.iter().map(|pending| pending.texels).sum::<usize>();
            self.round = self.round.saturating_mul(ROUND_GROWTH);
        }
    }
}

/// The chunks in sight, and as many more as make up `texels`.
fn first<'a>(pending: impl Iterator<Item = &'a Pending>, texels: usize) -> Vec<&'a Pending> {
    let mut taken = 0;
    let has_room = |pending: &&Pending| {
        taken += pending.texels;
        pending.is_seen || taken - pending.texels < texels
    };
    pending.take_while(has_room).collect()
}
