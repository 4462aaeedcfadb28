//! What is out of date in one chunk.

use crate::{
    aabb::Aabb,
    lights::{Lamp, LampId},
};

/// A chunk's bounces are solved again when changes elsewhere may add up to this share of its light.
const NOTICEABLE: f32 = 0.01;

/// Each solve since the last edit multiplies that share by this. A solve has noise of its own, which looks like a change
/// to the chunks that see it, so with a fixed share two sets of chunks can wake each other for ever.
const GROWING_INDIFFERENCE: f32 = 4.0;

/// Light this dim is as good as none.
const DIM: f32 = 0.001;

/// What a chunk's direct light needs. Each includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    Nothing,
    /// Something changed that may or may not reach it.
    Check,
    Direct,
    #[default]
    Samples,
}

/// How what rays find on a chunk differs from what they should. Each includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reflection {
    Current,
    Stale,
    /// Its textures must be read. Direct light does not wait for that, as they may take long to make.
    #[default]
    Uncoated,
}

/// The kinds of work on a chunk, in the order in which they are done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Due {
    Direct,
    Reflection,
    Bounces,
}

/// At first all of it is out of date.
#[derive(Default)]
pub(super) struct Task {
    pub bounds: Aabb,
    pub texels: usize,
    pub need: Need,
    /// The latest lamp there was when its direct light was last right.
    pub checked: LampId,
    /// Round the geometry that has changed since then.
    pub obstacles: Aabb,
    pub reflection: Reflection,
    pub has_bounced: bool,
    /// Round what it gathers light from.
    pub view: Aabb,
    /// The mean light on its dimmest sheet that has any.
    dimmest: f32,
    /// How much the light that it gathers may have changed.
    owed: f32,
    /// The last edit that it heard of, and how often its bounces have been solved since.
    edit: u64,
    solves: i32,
}

impl Task {
    pub fn new(bounds: Aabb) -> Self {
        Self { bounds, ..Self::default() }
    }

    pub fn due(&self) -> Option<Due> {
        if self.need != Need::Nothing {
            Some(Due::Direct)
        } else if self.reflection != Reflection::Current {
            Some(Due::Reflection)
        } else {
            (!self.has_bounced).then_some(Due::Bounces)
        }
    }

    pub fn require(&mut self, need: Need) {
        self.need = self.need.max(need);
        self.has_bounced &= need != Need::Samples;
    }

    /// Whether a lamp is new to it, or may be newly shaded from `bounds`.
    pub fn suspects(&self, id: LampId, lamp: &Lamp, bounds: &Aabb) -> bool {
        id > self.checked || (lamp.is_in_range(&self.obstacles) && lamp.passes(&self.obstacles, bounds))
    }

    pub fn recoat(&mut self) {
        (self.reflection, self.has_bounced) = (Reflection::Uncoated, false);
    }

    pub fn settle_direct(&mut self, latest: LampId, has_changed: bool) {
        (self.need, self.checked, self.obstacles) = (Need::Nothing, latest, Aabb::EMPTY);
        if has_changed {
            self.reflection = self.reflection.max(Reflection::Stale);
        }
    }

    /// Takes what each of its sheets sees, and how bright that sheet is.
    pub fn settle_bounces(&mut self, sheets: impl IntoIterator<Item = (Aabb, f32)>) {
        (self.has_bounced, self.owed, self.view, self.dimmest) = (true, 0.0, Aabb::EMPTY, 0.0);
        self.solves += 1;
        for (view, light) in sheets {
            self.view = self.view.union(view.grown(1.0));
            if light > 0.0 && (light < self.dimmest || self.dimmest == 0.0) {
                self.dimmest = light;
            }
        }
    }

    pub fn hear_of(&mut self, edit: u64) {
        if std::mem::replace(&mut self.edit, edit) != edit {
            self.solves = 0;
        }
    }

    /// The light that changes are measured against.
    pub fn level(&self) -> f32 {
        self.dimmest + DIM
    }

    /// Notes that the light that it gathers may have changed by `amount`.
    pub fn owe(&mut self, amount: f32) {
        self.owed += amount;
        let share = NOTICEABLE * GROWING_INDIFFERENCE.powi((self.solves - 1).max(0));
        self.has_bounced &= self.owed <= share * self.level();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_noise_stops_waking_a_chunk_until_the_next_edit() {
        let mut task = Task::default();
        let wakes = |task: &mut Task| {
            task.settle_bounces([(Aabb::EMPTY, 1.0)]);
            task.owe(0.1);
            !task.has_bounced
        };
        assert_eq!([(); 4].map(|()| wakes(&mut task)), [true, true, false, false]);
        task.hear_of(1);
        assert!(wakes(&mut task));
    }
}
