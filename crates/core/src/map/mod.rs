//! The map: everything that an author made, and nothing derived from it.

mod brush;
mod ids;
mod look;
mod objects;
mod problems;
mod program_order;
mod properties;
mod table;

use std::sync::Arc;

pub use brush::{Brush, BrushKind, Face};
pub use ids::{BrushId, DecalId, EntityId, FaceId, GroupId, PatchId, TerrainId};
pub use look::{Look, TEXELS_PER_UNIT, TexelMap, Uv, UvAnchor, is_mask_texture, is_sky_texture};
pub use objects::{Decal, Entity, Group, Patch};
pub use problems::{Problem, Severity};
pub(crate) use program_order::Order;
pub use program_order::Place;
pub use properties::{Properties, Value, keys};
pub use table::{Change, Holders, Identified, Table};

use program_order::ProgramOrder;

/// A level. It is a value: a clone is cheap, shares what it does not change, and never sees later edits.
#[derive(Clone, Debug, Default)]
pub struct Map {
    brushes: Table<Brush>,
    order: ProgramOrder,
    /// Lights, markers, and the owners of brushes.
    pub entities: Table<Entity>,
    /// Groups and layers.
    pub groups: Table<Group>,
    /// Pictures laid over walls.
    pub decals: Table<Decal>,
    /// Free meshes: patches and displacements. The file calls them `surfaces`.
    pub patches: Table<Patch>,
    /// Outdoor ground.
    pub terrains: Table<crate::Terrain>,
    /// What belongs to the level as a whole.
    pub properties: Properties,
    last_id: u32,
}

impl Map {
    /// The largest id that a file may use. It leaves as many again for a session's new objects.
    pub const LARGEST_ID: u32 = i32::MAX as u32;

    /// An id that nothing in this map has, and that this map has not given out before.
    pub fn new_id<Id: From<u32>>(&mut self) -> Id {
        let used = [
            self.brushes.last_id(),
            self.entities.last_id(),
            self.groups.last_id(),
            self.decals.last_id(),
            self.patches.last_id(),
            self.terrains.last_id(),
        ];
        self.last_id = used.into_iter().fold(self.last_id, u32::max).saturating_add(1);
        self.last_id.into()
    }

    /// The brushes, in program order.
    pub fn brushes(&self) -> impl DoubleEndedIterator<Item = &Arc<Brush>> {
        self.brush_ids().filter_map(|id| self.brushes.get(id))
    }

    /// The brushes' ids, in program order.
    pub fn brush_ids(&self) -> impl DoubleEndedIterator<Item = BrushId> + '_ {
        self.order.ids()
    }

    /// The brushes by id, which is also how to count them and to compare them with another map's.
    pub fn brush_table(&self) -> &Table<Brush> {
        &self.brushes
    }

    /// The brush with this id.
    pub fn brush(&self, id: BrushId) -> Option<&Arc<Brush>> {
        self.brushes.get(id)
    }

    /// The face with this id.
    pub fn face(&self, id: FaceId) -> Option<&Face> {
        self.brush(id.brush)?.faces.get(id.index as usize)
    }

    /// Adds `brush` at the end of the program, or replaces the brush with its id where that stands.
    pub fn set_brush(&mut self, brush: impl Into<Arc<Brush>>) {
        let brush = brush.into();
        if self.order.of(brush.id).is_none() {
            self.order.put(brush.id, Place::Last);
        }
        self.brushes.set(brush);
    }

    /// Gives `brush` a new id, and adds it at the end of the program.
    pub fn push_brush(&mut self, brush: Brush) -> BrushId {
        self.insert_brush(brush, Place::Last)
    }

    /// Gives `brush` a new id, and adds it at `place` in the program.
    pub fn insert_brush(&mut self, brush: Brush, place: Place) -> BrushId {
        let id = self.new_id();
        self.order.put(id, place);
        self.brushes.set(Brush { id, ..brush });
        id
    }

    /// The brush with this id, to change in place. Its id must stay.
    pub fn brush_mut(&mut self, id: BrushId) -> Option<&mut Brush> {
        self.brushes.get_mut(id)
    }

    /// Takes a brush out of the map.
    pub fn remove_brush(&mut self, id: BrushId) -> Option<Arc<Brush>> {
        self.order.remove(id);
        self.brushes.remove(id)
    }

    /// Moves a brush to `place` in the program.
    pub fn reorder_brush(&mut self, id: BrushId, place: Place) {
        if self.brush(id).is_some() {
            self.order.put(id, place);
        }
    }

    /// A key that sorts brushes into program order. It means nothing in another map.
    pub fn order_of(&self, id: BrushId) -> Option<u64> {
        self.order.of(id)
    }

    /// The brush just before `id` in the program.
    pub fn brush_before(&self, id: BrushId) -> Option<BrushId> {
        self.order.before(id)
    }

    /// The brushes that came, went or were given another place since `old`, found without walking the level.
    /// If there are none, the two programs list the same ids in the same order.
    pub fn reordered_since<'a>(&'a self, old: &'a Self) -> impl Iterator<Item = BrushId> + 'a {
        self.order.changes_since(&old.order)
    }

    /// Whether this is a clone of `other` that nothing has touched. It takes no time, and may miss an equal map.
    pub fn is_same(&self, other: &Self) -> bool {
        self.brushes.is_same(&other.brushes)
            && self.order.is_same(&other.order)
            && self.entities.is_same(&other.entities)
            && self.groups.is_same(&other.groups)
            && self.decals.is_same(&other.decals)
            && self.patches.is_same(&other.patches)
            && self.terrains.is_same(&other.terrains)
            && self.properties == other.properties
    }
}

/// Two maps are equal if they would save as the same file.
impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.brushes == other.brushes
            && (self.reordered_since(other).next().is_none() || self.brush_ids().eq(other.brush_ids()))
            && self.entities == other.entities
            && self.groups == other.groups
            && self.decals == other.decals
            && self.patches == other.patches
            && self.terrains == other.terrains
            && self.properties == other.properties
    }
}
