//! The order of the brushes, as sparse keys, so that placing one brush renumbers few others or none.

use imbl::OrdMap;
use imbl::ordmap::DiffItem;
use serde::{Deserialize, Serialize};

use super::BrushId;

pub(crate) type Order = u64;

const FIRST_KEY: Order = 1 << 62;
const USUAL_GAP: Order = 1 << 32;

/// A place in the program. Beside a brush that the map does not have, it is the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    /// Before every brush.
    First,
    /// After every brush.
    #[default]
    Last,
    /// Just before this brush.
    Before(BrushId),
    /// Just after this brush.
    After(BrushId),
}

#[derive(Clone, Debug, Default)]
pub(super) struct ProgramOrder {
    keys: OrdMap<BrushId, Order>,
    ids: OrdMap<Order, BrushId>,
}

impl ProgramOrder {
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = BrushId> + '_ {
        self.ids.values().copied()
    }

    pub fn of(&self, id: BrushId) -> Option<Order> {
        self.keys.get(&id).copied()
    }

    pub fn before(&self, id: BrushId) -> Option<BrushId> {
        self.ids.get_prev(&(self.of(id)? - 1)).map(|(_, id)| *id)
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.keys.ptr_eq(&other.keys)
    }

    pub fn changes_since<'a>(&'a self, old: &'a Self) -> impl Iterator<Item = BrushId> + 'a {
        old.keys.diff(&self.keys).map(|item| match item {
            DiffItem::Add(id, _) | DiffItem::Remove(id, _) | DiffItem::Update { new: (id, _), .. } => *id,
        })
    }

    pub fn remove(&mut self, id: BrushId) {
        if let Some(key) = self.keys.remove(&id) {
            self.ids.remove(&key);
        }
    }

    pub fn put(&mut self, id: BrushId, place: Place) {
        if place == Place::Before(id) || place == Place::After(id) {
            return;
        }
        self.remove(id);
        let last = || self.ids.get_max().map(|(key, _)| *key);
        let lower = match place {
            Place::First => None,
            Place::Last => last(),
            Place::After(other) => self.of(other).or_else(last),
            Place::Before(other) if self.of(other).is_some() => self.before(other).and_then(|id| self.of(id)),
            Place::Before(_) => last(),
        };
        match lower {
            Some(lower) => self.put_after(lower, id),
            None => self.assign(id, self.ids.get_min().map_or(FIRST_KEY, |(key, _)| key - USUAL_GAP)),
        }
    }

    /// Spreads `id` and as few of its followers as it takes evenly over the keys above `lower`.
    fn put_after(&mut self, lower: Order, id: BrushId) {
        let (mut moving, mut gap) = (vec![id], USUAL_GAP);
        for (&key, &follower) in self.ids.range(lower + 1..) {
            let places = moving.len() as Order + 1;
            // Asking for more room the more brushes move keeps the average cost logarithmic.
            if key - lower >= places * places {
                gap = (key - lower) / places;
                break;
            }
            moving.push(follower);
        }
        moving[1..].iter().for_each(|&follower| self.remove(follower));
        (1..).zip(moving).for_each(|(step, id)| self.assign(id, lower + step * gap));
    }

    fn assign(&mut self, id: BrushId, key: Order) {
        self.keys.insert(id, key);
        self.ids.insert(key, id);
    }
}
