//! Persistent collections of a map's objects.

use std::fmt::Debug;
use std::sync::Arc;

use imbl::ordmap::DiffItem;
use imbl::{OrdMap, OrdSet};

/// The ids of what holds an object. Ids are unique in a map, so a number says which kind it is.
pub type Holders = [Option<u32>; 2];

/// An object that has an id.
pub trait Identified: Clone + PartialEq {
    /// The type of that id.
    type Id: Copy + Ord + Debug + Into<u32> + From<u32>;

    /// Its id.
    fn id(&self) -> Self::Id;

    /// The numbers of the group that it is in, and of the entity that it is part of.
    fn holders(&self) -> Holders;
}

/// The objects of one kind, in order of id. A clone is cheap.
#[derive(Clone, Debug)]
pub struct Table<T: Identified> {
    rows: OrdMap<T::Id, Row<T>>,
    /// Each holder's number with each object that it holds, so that finding members walks nothing.
    held: OrdSet<(u32, T::Id)>,
    /// The object last lent out to be changed, and what `held` says of it, which may no longer be so.
    lent: Option<(T::Id, Holders)>,
}

#[derive(Clone, Debug)]
struct Row<T>(Arc<T>);

impl<T: PartialEq> PartialEq for Row<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

/// An object that differs between two tables. One of its versions, at least, is there.
#[derive(Debug)]
pub struct Change<'a, T: Identified> {
    /// Its id.
    pub id: T::Id,
    /// What it was, unless it is new.
    pub old: Option<&'a Arc<T>>,
    /// What it is, unless it is gone.
    pub new: Option<&'a Arc<T>>,
}

impl<T: Identified> Table<T> {
    /// The object with this id.
    pub fn get(&self, id: T::Id) -> Option<&Arc<T>> {
        self.rows.get(&id).map(|row| &row.0)
    }

    /// The object with this id, to change in place. Its id must stay.
    pub fn get_mut(&mut self, id: T::Id) -> Option<&mut T> {
        self.take_back();
        let object = Arc::make_mut(&mut self.rows.get_mut(&id)?.0);
        self.lent = Some((id, object.holders()));
        Some(object)
    }

    /// Adds `object`, or replaces the one with its id.
    pub fn set(&mut self, object: impl Into<Arc<T>>) {
        self.take_back();
        let object: Arc<T> = object.into();
        let (id, holders) = (object.id(), object.holders());
        let old = self.rows.insert(id, Row(object));
        self.refile(id, old.map_or([None; 2], |old| old.0.holders()), holders);
    }

    /// Takes an object out.
    pub fn remove(&mut self, id: T::Id) -> Option<Arc<T>> {
        self.take_back();
        let old = self.rows.remove(&id)?.0;
        self.refile(id, old.holders(), [None; 2]);
        Some(old)
    }

    /// The objects that are directly in a group, or part of an entity, in no fixed order.
    pub fn held_by(&self, holder: impl Into<u32>) -> impl Iterator<Item = T::Id> {
        let (holder, lent) = (holder.into(), self.lent.map(|(id, _)| id));
        let filed = self.held.range((holder, T::Id::from(0))..=(holder, T::Id::from(u32::MAX))).map(|(_, id)| *id);
        let is_held = |id: &T::Id| self.get(*id).is_some_and(|object| object.holders().contains(&Some(holder)));
        filed.filter(move |id| Some(*id) != lent).chain(lent.filter(is_held))
    }

    fn take_back(&mut self) {
        if let Some((id, was)) = self.lent.take() {
            self.refile(id, was, self.get(id).map_or([None; 2], |object| object.holders()));
        }
    }

    fn refile(&mut self, id: T::Id, was: Holders, is: Holders) {
        if was != is {
            was.into_iter().flatten().for_each(|holder| _ = self.held.remove(&(holder, id)));
            self.held.extend(is.into_iter().flatten().map(|holder| (holder, id)));
        }
    }

    /// Every object, in order of id.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Arc<T>> + ExactSizeIterator {
        self.rows.values().map(|row| &row.0)
    }

    /// How many objects there are.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The objects that differ from those in `old`, in order of id. What the two share is skipped, not walked.
    pub fn changes_since<'a>(&'a self, old: &'a Self) -> impl Iterator<Item = Change<'a, T>> {
        old.rows.diff(&self.rows).map(|item| match item {
            DiffItem::Add(&id, new) => Change { id, old: None, new: Some(&new.0) },
            DiffItem::Update { old: (&id, old), new: (_, new) } => Change { id, old: Some(&old.0), new: Some(&new.0) },
            DiffItem::Remove(&id, old) => Change { id, old: Some(&old.0), new: None },
        })
    }

    /// Whether this is a clone of `other` that nothing has touched.
    pub fn is_same(&self, other: &Self) -> bool {
        self.rows.ptr_eq(&other.rows)
    }

    pub(super) fn last_id(&self) -> u32 {
        self.rows.get_max().map_or(0, |(id, _)| (*id).into())
    }
}

impl<T: Identified> Default for Table<T> {
    fn default() -> Self {
        Self { rows: OrdMap::new(), held: OrdSet::new(), lent: None }
    }
}

impl<T: Identified> PartialEq for Table<T> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.changes_since(other).next().is_none()
    }
}
