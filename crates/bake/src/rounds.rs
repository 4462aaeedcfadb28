//! The order of live light's work after an edit: what is in view, and then ever wider rounds about the eye.

use hammerite_core::{ChunkKey, Observer, Unobserved};
use rustc_hash::FxHashSet;

use crate::{
    Activity,
    solver::{Due, Eye, Pending, Solver},
};

/// How many texels out of view get their direct light between one look for news and the next.
const DIRECT_BATCH: usize = 6_000;

/// How many texels round the eye are finished first after an edit. Each later round takes on several times as many,
/// up to as many as can be dropped at once for the next edit.
const FIRST_ROUND: usize = 12_000;
const ROUND_GROWTH: usize = 4;
const LARGEST_ROUND: usize = 192_000;

pub(crate) struct Rounds {
    /// The chunks in sight, and from where.
    seen: FxHashSet<ChunkKey>,
    eye: Option<Eye>,
    /// How many texels this round takes on, and how many of them have turned out to need no bounces.
    size: usize,
    cleared: usize,
    /// How many texels were finished since the edit.
    done: usize,
}

impl Default for Rounds {
    fn default() -> Self {
        Self { seen: FxHashSet::default(), eye: None, size: FIRST_ROUND, cleared: 0, done: 0 }
    }
}

impl Rounds {
    pub fn look(&mut self, solver: &Solver, eye: Eye) {
        if self.eye.replace(eye) != Some(eye) {
            self.seen = solver.in_sight(eye);
        }
    }

    pub fn seen(&self) -> &FxHashSet<ChunkKey> {
        &self.seen
    }

    /// Brings the direct light in view up to date, and says whether it was not.
    pub fn light_view(&self, solver: &mut Solver) -> bool {
        let unlit = keys(&with_due(&solver.pending_among(&self.seen), Due::Direct));
        _ = solver.light_directly(&unlit, &Unobserved);
        !unlit.is_empty()
    }

    /// Does the most urgent piece of the rest. `observer` may cut it short.
    pub fn step(&mut self, solver: &mut Solver, observer: &dyn Observer) {
        let mut round = solver.pending_among(&self.seen);
        let room = self.size.saturating_sub(self.cleared + texels(&round));
        let unseen = solver.pending_from(self.eye.unwrap_or_default()).filter(|it| !self.seen.contains(&it.key));
        round.extend(first(unseen, room));
        if round.iter().any(|pending| pending.due != Due::Bounces) {
            self.prepare(solver, &round, observer);
        } else {
            self.finish(solver, &round, observer);
        }
    }

    /// Brings the first few chunks of a round as far as their bounces.
    fn prepare(&mut self, solver: &mut Solver, round: &[Pending], observer: &dyn Observer) {
        let unready = round.iter().copied().filter(|pending| pending.due != Due::Bounces);
        let mut rest = first(unready, DIRECT_BATCH.max(self.size / 8)).into_iter();
        while rest.len() > 0 && !observer.is_cancelled() {
            let some = first(&mut rest, DIRECT_BATCH);
            _ = solver.light_directly(&keys(&with_due(&some, Due::Direct)), &Unobserved);
            solver.reflect(&keys(&with_due(&solver.pending_among(&keys(&some)), Due::Reflection)));
            let cleared = texels(&some) - texels(&solver.pending_among(&keys(&some)));
            (self.cleared, self.done) = (self.cleared + cleared, self.done + cleared);
        }
    }

    fn finish(&mut self, solver: &mut Solver, round: &[Pending], observer: &dyn Observer) {
        let mut keys = keys(round);
        keys.sort_unstable();
        if solver.bounce(&keys, observer).is_ok() {
            self.done += texels(round);
            (self.size, self.cleared) = ((self.size * ROUND_GROWTH).min(LARGEST_ROUND), 0);
        }
    }

    pub fn activity(&self, solver: &Solver) -> Activity {
        let in_view = solver.pending_among(&self.seen);
        Activity::Working {
            done: self.done as f32 / (self.done + solver.pending_texels().unwrap_or(0)).max(1) as f32,
            direct_in_view: in_view.iter().any(|pending| pending.due == Due::Direct),
            bounces_in_view: !in_view.is_empty(),
        }
    }
}

fn with_due(chunks: &[Pending], due: Due) -> Vec<Pending> {
    chunks.iter().copied().filter(|pending| pending.due == due).collect()
}

fn keys(chunks: &[Pending]) -> Vec<ChunkKey> {
    chunks.iter().map(|pending| pending.key).collect()
}

fn texels(chunks: &[Pending]) -> usize {
    chunks.iter().map(|pending| pending.texels).sum()
}

/// As many chunks as make up `texels`. It takes no more from `pending` than it returns.
fn first(mut pending: impl Iterator<Item = Pending>, texels: usize) -> Vec<Pending> {
    let (mut chunks, mut taken) = (Vec::new(), 0);
    while taken < texels
        && let Some(next) = pending.next()
    {
        taken += next.texels;
        chunks.push(next);
    }
    chunks
}
