//! Groups, layers, the clipboard and prefabs.

pub(crate) mod actions;
mod clipboard;
mod layers;
mod placing;

pub(crate) use layers::update;
pub use layers::{LAYER_HIDDEN, LAYER_LOCKED};
pub use placing::PlaceTool;

use hammerite_core::{Edit, EditError, GroupId, Map, Objects};

use crate::{Editor, Object};

/// Where new objects go.
#[derive(Default)]
struct Filing {
    layer: Option<GroupId>,
    /// The group whose members are picked one by one.
    open: Option<GroupId>,
}

impl Object {
    /// Each of `objects`.
    pub fn each(objects: Objects) -> impl Iterator<Item = Self> {
        (objects.brushes.into_iter().map(Self::Brush))
            .chain(objects.entities.into_iter().map(Self::Entity))
            .chain(objects.decals.into_iter().map(Self::Decal))
            .chain(objects.patches.into_iter().map(Self::Patch))
    }
}

impl Editor {
    /// The layer that new objects go into.
    pub fn current_layer(&self) -> Option<GroupId> {
        self.state::<Filing>()?.layer.filter(|id| self.map().groups.get(*id).is_some_and(|group| group.layer))
    }

    /// Chooses it.
    pub fn set_current_layer(&mut self, layer: Option<GroupId>) {
        self.state_mut::<Filing>().layer = layer;
    }

    /// The group that is open: its members are picked one by one, and new objects go into it.
    pub fn open_group(&self) -> Option<GroupId> {
        self.state::<Filing>()?.open.filter(|id| self.map().groups.get(*id).is_some_and(|group| !group.layer))
    }

    /// Opens a group, or with `None` closes all.
    pub fn set_open_group(&mut self, group: Option<GroupId>) {
        self.state_mut::<Filing>().open = group;
    }

    /// Closes the open group and selects it. Says whether one was open.
    pub fn close_group(&mut self) -> bool {
        let Some(open) = self.open_group() else { return false };
        self.set_open_group(self.map().groups.get(open).and_then(|group| group.group));
        self.select_group(open);
        true
    }

    /// Selects what is in a group or a layer.
    pub fn select_group(&mut self, group: GroupId) {
        self.select_objects(Object::each(self.map().members_of(group)));
    }

    /// The largest groups that are selected whole. It walks the level.
    pub fn selected_groups(&self) -> Vec<GroupId> {
        self.map().whole_groups(&self.selection().to_objects())
    }

    /// The largest group round `object` that is neither a layer nor open: what a click on it selects.
    pub fn closed_group_of(&self, object: Object) -> Option<GroupId> {
        let (map, open) = (self.map(), self.open_group());
        let round = map.ancestry(object.group(map)).take_while(|group| !group.layer && !map.is_within(open, group.id));
        round.last().map(|group| group.id)
    }

    /// The map after `edit`, with what it adds in the open group or the current layer.
    pub(crate) fn made_by(&self, edit: &Edit) -> Result<Map, EditError> {
        match self.open_group().or(self.current_layer()) {
            Some(group) => self.document.edited(&Edit::Within { group, edit: Box::new(edit.clone()) }),
            None => self.document.edited(edit),
        }
    }

    /// What is new since `before`, less what linked groups added to follow it.
    pub(crate) fn additions_since(&self, before: &Map) -> Vec<Object> {
        let (map, mut added) = (self.map(), Object::added(self.map(), before));
        let link_of = |object: &Object| {
            let mut round = map.ancestry(object.group(map));
            round.find(|group| group.link().is_some() && before.groups.get(group.id).is_some()).map(|group| group.id)
        };
        // The copies follow the edit, so their additions have the later ids.
        let edited =
            added.iter().filter(|object| link_of(object).is_some()).min_by_key(|it| it.number()).and_then(link_of);
        added.retain(|object| link_of(object).is_none_or(|group| Some(group) == edited));
        added
    }
}
