//! Persistent collections of a map's objects.

use std::fmt::Debug;
use std::sync::Arc;

use imbl::OrdMap;
use imbl::ordmap::DiffItem;

/// An object that has an id.
pub trait Identified: Clone + PartialEq {
    /// The type of that id.
    type Id: Copy + Ord + Debug + Into<u32>;

    /// Its id.
    fn id(&self) -> Self::Id;
}

/// The objects of one kind, in order of id. A clone is cheap.
#[derive(Clone, Debug)]
pub struct Table<T: Identified>(OrdMap<T::Id, Row<T>>);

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
        self.0.get(&id).map(|row| &row.0)
    }

    /// The object with this id, to change in place. Its id must stay.
    pub fn get_mut(&mut self, id: T::Id) -> Option<&mut T> {
        self.0.get_mut(&id).map(|row| Arc::make_mut(&mut row.0))
    }

    /// Adds `object`, or replaces the one with its id.
    pub fn set(&mut self, object: impl Into<Arc<T>>) {
        let object = object.into();
        self.0.insert(object.id(), Row(object));
    }

    /// Takes an object out.
    pub fn remove(&mut self, id: T::Id) -> Option<Arc<T>> {
        self.0.remove(&id).map(|row| row.0)
    }

    /// Every object, in order of id.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Arc<T>> + ExactSizeIterator {
        self.0.values().map(|row| &row.0)
    }

    /// How many objects there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The objects that differ from those in `old`, in order of id. What the two share is skipped, not walked.
    pub fn changes_since<'a>(&'a self, old: &'a Self) -> impl Iterator<Item = Change<'a, T>> {
        old.0.diff(&self.0).map(|item| match item {
            DiffItem::Add(&id, new) => Change { id, old: None, new: Some(&new.0) },
            DiffItem::Update { old: (&id, old), new: (_, new) } => Change { id, old: Some(&old.0), new: Some(&new.0) },
            DiffItem::Remove(&id, old) => Change { id, old: Some(&old.0), new: None },
        })
    }

    /// Whether this is a clone of `other` that nothing has touched.
    pub fn is_same(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }

    pub(super) fn last_id(&self) -> u32 {
        self.0.get_max().map_or(0, |(id, _)| (*id).into())
    }
}

impl<T: Identified> Default for Table<T> {
    fn default() -> Self {
        Self(OrdMap::new())
    }
}

impl<T: Identified> PartialEq for Table<T> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.changes_since(other).next().is_none()
    }
}
