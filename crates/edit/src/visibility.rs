//! What is hidden, locked or cut away. None of it changes the map or the compiled level.

use glam::DVec3;
use hammerite_core::BrushId;
use rustc_hash::FxHashSet;

use crate::Object;

/// Which parts of the level can be seen and picked.
#[derive(Clone, Debug, Default)]
pub struct Visibility {
    hidden: FxHashSet<Object>,
    hidden_brushes: FxHashSet<BrushId>,
    locked: FxHashSet<Object>,
    revision: u64,
    /// Everything above this height is cut away.
    pub section: Option<f64>,
}

impl Visibility {
    /// Hides or shows objects.
    pub fn set_hidden(&mut self, objects: impl IntoIterator<Item = Object>, hidden: bool) {
        for object in objects {
            set(&mut self.hidden, object, hidden);
            object.brush().into_iter().for_each(|brush| set(&mut self.hidden_brushes, brush, hidden));
        }
        self.revision += 1;
    }

    /// Locks or unlocks objects. What is locked is seen, and can be drawn on, but cannot be selected.
    pub fn set_locked(&mut self, objects: impl IntoIterator<Item = Object>, locked: bool) {
        objects.into_iter().for_each(|object| set(&mut self.locked, object, locked));
        self.revision += 1;
    }

    /// The hidden objects.
    pub fn hidden(&self) -> &FxHashSet<Object> {
        &self.hidden
    }

    /// The brushes among them.
    pub fn hidden_brushes(&self) -> &FxHashSet<BrushId> {
        &self.hidden_brushes
    }

    /// The locked objects.
    pub fn locked(&self) -> &FxHashSet<Object> {
        &self.locked
    }

    /// Whether `object` is neither hidden nor locked.
    pub fn can_select(&self, object: Object) -> bool {
        !self.hidden.contains(&object) && !self.locked.contains(&object)
    }

    /// Whether the section plane cuts `point` away.
    pub fn is_cut_away(&self, point: DVec3) -> bool {
        self.section.is_some_and(|height| point.y > height)
    }

    /// A number that changes whenever something is hidden, shown, locked or unlocked.
    pub fn revision(&self) -> u64 {
        self.revision
    }
}

fn set<T: Eq + std::hash::Hash>(set: &mut FxHashSet<T>, member: T, is_in: bool) {
    if is_in {
        set.insert(member);
    } else {
        set.remove(&member);
    }
}
