//! Who has which name, who targets whom, and where the volumes are. It follows each edit, and never walks the level.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{DVec3, I64Vec2, Vec3Swizzles};
use hammerite_core::{Bounds, Brush, BrushId, BrushKind, Entity, EntityId, Map, keys};
use hammerite_formats::definitions::{Definitions, FieldKind};

use crate::Editor;

/// The side of the squares that volumes are filed in, seen from above.
const SQUARE: f64 = 2048.0;

#[derive(Default)]
pub(super) struct Index {
    map: Map,
    definitions: Arc<Definitions>,
    named: BTreeSet<(String, EntityId)>,
    targeting: BTreeSet<(String, EntityId)>,
    owned: BTreeSet<(EntityId, BrushId)>,
    /// By square, with the bits of each one's middle.
    volumes: BTreeSet<([i64; 2], BrushId, [u64; 3])>,
}

fn square_of(point: DVec3) -> I64Vec2 {
    (point.xz() / SQUARE).floor().as_i64vec2()
}

fn file<T: Ord>(set: &mut BTreeSet<T>, items: impl IntoIterator<Item = T>, is_in: bool) {
    items.into_iter().for_each(|item| _ = if is_in { set.insert(item) } else { set.remove(&item) });
}

fn with_name<'a>(set: &'a BTreeSet<(String, EntityId)>, name: &str) -> impl Iterator<Item = EntityId> + use<'a> {
    set.range((name.into(), EntityId(0))..=(name.into(), EntityId(u32::MAX))).map(|(_, id)| *id)
}

impl Index {
    /// The values of an entity's fields of `kind`, which is a name or a target. The usual keys count in any class.
    fn texts<'a>(&'a self, entity: &'a Entity, kind: FieldKind) -> impl Iterator<Item = &'a str> {
        let usual: &[&str] = if kind == FieldKind::Name { &[keys::NAME] } else { &keys::TARGETS };
        let class = self.definitions.classes.get(&entity.class);
        let counts = move |key: &str| {
            usual.contains(&key) || class.and_then(|it| it.field(key)).is_some_and(|it| it.kind == kind)
        };
        let keys = entity.properties.iter().map(|(key, _)| key).filter(move |key| counts(key));
        keys.filter_map(|key| entity.properties.text(key)).filter(|name| !name.is_empty())
    }

    fn file_entity(&mut self, entity: &Entity, is_in: bool) {
        let [names, targets] = [FieldKind::Name, FieldKind::Target]
            .map(|kind| self.texts(entity, kind).map(|name| (name.to_owned(), entity.id)).collect::<Vec<_>>());
        file(&mut self.named, names, is_in);
        file(&mut self.targeting, targets, is_in);
    }

    fn file_brush(&mut self, brush: &Brush, is_in: bool) {
        file(&mut self.owned, brush.entity.map(|owner| (owner, brush.id)), is_in);
        let is_unseen = brush.kind == BrushKind::Volume && brush.properties.flag(keys::VOLUME_LIQUID) != Some(true);
        let centre = is_unseen.then(|| brush.shape().ok()).flatten().map(|shape| shape.bounds().centre());
        file(
            &mut self.volumes,
            centre.map(|at| (square_of(at).into(), brush.id, at.to_array().map(f64::to_bits))),
            is_in,
        );
    }

    /// The entities that `entity` targets.
    pub fn targets_of<'a>(&'a self, entity: &'a Entity) -> impl Iterator<Item = EntityId> {
        self.texts(entity, FieldKind::Target).flat_map(|name| with_name(&self.named, name))
    }

    /// The entities that target `entity`.
    pub fn sources_of<'a>(&'a self, entity: &'a Entity) -> impl Iterator<Item = EntityId> {
        self.texts(entity, FieldKind::Name).flat_map(|name| with_name(&self.targeting, name))
    }

    /// Whether any entity has or targets `name`.
    pub fn is_used(&self, name: &str) -> bool {
        with_name(&self.named, name).chain(with_name(&self.targeting, name)).next().is_some()
    }

    pub fn brushes_of(&self, owner: EntityId) -> impl Iterator<Item = BrushId> {
        self.owned.range((owner, BrushId(0))..=(owner, BrushId(u32::MAX))).map(|(_, id)| *id)
    }

    /// The volumes that are not drawn, and whose middles are within `bounds`.
    pub fn volumes_within(&self, bounds: Bounds) -> impl Iterator<Item = (BrushId, DVec3)> {
        let (first, last) = (square_of(bounds.min), square_of(bounds.max));
        let row =
            move |x| self.volumes.range(([x, first.y], BrushId(0), [0; 3])..([x, last.y + 1], BrushId(0), [0; 3]));
        let near = (first.x..=last.x).flat_map(row).map(|(_, id, bits)| (*id, bits.map(f64::from_bits).into()));
        near.filter(move |(_, centre)| bounds.contains(*centre))
    }
}

pub(super) fn update(editor: &mut Editor) {
    editor.with_state(|index: &mut Index, editor| {
        if !Arc::ptr_eq(&index.definitions, editor.definitions()) {
            *index = Index { definitions: editor.definitions().clone(), ..Index::default() };
        }
        let map = editor.document.shown_map();
        let old = std::mem::replace(&mut index.map, map.clone());
        for change in map.entities.changes_since(&old.entities) {
            change.old.into_iter().for_each(|entity| index.file_entity(entity, false));
            change.new.into_iter().for_each(|entity| index.file_entity(entity, true));
        }
        for change in map.brush_table().changes_since(old.brush_table()) {
            change.old.into_iter().for_each(|brush| index.file_brush(brush, false));
            change.new.into_iter().for_each(|brush| index.file_brush(brush, true));
        }
    });
}

impl Editor {
    /// The names that entities have, each once and in order.
    pub fn entity_names(&self) -> Vec<String> {
        let named = self.state::<Index>().into_iter().flat_map(|index| &index.named);
        let mut names: Vec<String> = named.map(|(name, _)| name.clone()).collect();
        names.dedup();
        names
    }

    /// The box round an entity's position, or else round its brushes.
    pub(super) fn extent_of(&self, id: EntityId) -> Option<Bounds> {
        self.document.shown_map().entities.get(id)?.position.map(|at| Bounds::around([at])).or_else(|| {
            let shapes = self.state::<Index>()?.brushes_of(id).filter_map(|id| self.document.shown_world().shape(id));
            shapes.map(|shape| shape.bounds()).reduce(|all, one| all.union(&one))
        })
    }

    /// Where an entity's links meet.
    pub(super) fn centre_of(&self, id: EntityId) -> Option<DVec3> {
        self.extent_of(id).map(|bounds| bounds.centre())
    }

    /// The selected entities, and those that own selected brushes, each once.
    pub fn selected_entities(&self) -> BTreeSet<EntityId> {
        let owners = self.selection().brushes().filter_map(|id| self.map().brush(id)?.entity);
        owners.filter(|id| self.map().entities.get(*id).is_some()).chain(self.selection().entities()).collect()
    }
}
