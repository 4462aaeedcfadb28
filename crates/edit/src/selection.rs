//! What is selected: objects, or faces.

use hammerite_core::{BrushId, DecalId, EntityId, FaceId, GroupId, Identified, Map, Objects, Owner, PatchId, Table};
use imbl::OrdSet;

/// Something that can be selected, moved and deleted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[allow(missing_docs, reason = "each is named for what it holds")]
pub enum Object {
    Brush(BrushId),
    Entity(EntityId),
    Decal(DecalId),
    Patch(PatchId),
}

impl Object {
    /// Everything in `map`.
    pub fn all(map: &Map) -> impl Iterator<Item = Self> + '_ {
        let brushes = map.brush_table().iter().map(|it| Self::Brush(it.id));
        let entities = map.entities.iter().map(|it| Self::Entity(it.id));
        let decals = map.decals.iter().map(|it| Self::Decal(it.id));
        brushes.chain(entities).chain(decals).chain(map.patches.iter().map(|it| Self::Patch(it.id)))
    }

    /// What is in `map` and was not in `old`, found without walking the level.
    pub fn added(map: &Map, old: &Map) -> Vec<Self> {
        fn new<'a, T: Identified>(table: &'a Table<T>, old: &'a Table<T>) -> impl Iterator<Item = T::Id> {
            table.changes_since(old).filter(|change| change.old.is_none()).map(|change| change.id)
        }
        let brushes = new(map.brush_table(), old.brush_table()).map(Self::Brush);
        let entities = new(&map.entities, &old.entities).map(Self::Entity);
        let decals = new(&map.decals, &old.decals).map(Self::Decal);
        brushes.chain(entities).chain(decals).chain(new(&map.patches, &old.patches).map(Self::Patch)).collect()
    }

    /// The object of `map` that has this number, whatever its kind.
    pub fn numbered(map: &Map, id: u32) -> Option<Self> {
        let kinds = [Self::Brush(id.into()), Self::Entity(id.into()), Self::Decal(id.into()), Self::Patch(id.into())];
        kinds.into_iter().find(|object| object.is_in(map))
    }

    /// Whether `map` has it.
    pub fn is_in(self, map: &Map) -> bool {
        map.properties_of(self.into()).is_some()
    }

    /// The group that it is directly in.
    pub fn group(self, map: &Map) -> Option<GroupId> {
        match self {
            Self::Brush(id) => map.brush(id)?.group,
            Self::Entity(id) => map.entities.get(id)?.group,
            Self::Decal(id) => map.decals.get(id)?.group,
            Self::Patch(id) => map.patches.get(id)?.group,
        }
    }

    /// Its id, as a plain number.
    pub fn number(self) -> u32 {
        match self {
            Self::Brush(BrushId(id))
            | Self::Entity(EntityId(id))
            | Self::Decal(DecalId(id))
            | Self::Patch(PatchId(id)) => id,
        }
    }

    /// Its id, if it is a brush.
    pub fn brush(self) -> Option<BrushId> {
        if let Self::Brush(id) = self { Some(id) } else { None }
    }

    /// `objects` sorted by kind, as edits take them.
    pub fn sorted(objects: impl IntoIterator<Item = Self>) -> Objects {
        let mut sorted = Objects::default();
        for object in objects {
            match object {
                Self::Brush(id) => sorted.brushes.push(id),
                Self::Entity(id) => sorted.entities.push(id),
                Self::Decal(id) => sorted.decals.push(id),
                Self::Patch(id) => sorted.patches.push(id),
            }
        }
        sorted
    }
}

impl From<Object> for Owner {
    fn from(object: Object) -> Self {
        match object {
            Object::Brush(id) => Self::Brush(id),
            Object::Entity(id) => Self::Entity(id),
            Object::Decal(id) => Self::Decal(id),
            Object::Patch(id) => Self::Patch(id),
        }
    }
}

/// Some objects, or some faces. A clone is cheap.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    /// The selected objects. There are none while faces are selected.
    pub objects: OrdSet<Object>,
    /// The faces selected with Shift.
    pub faces: OrdSet<FaceId>,
    /// The face that the last click landed on, also when that selected its whole brush.
    pub clicked_face: Option<FaceId>,
}

impl Selection {
    /// These objects.
    pub fn of(objects: impl IntoIterator<Item = Object>) -> Self {
        Self { objects: objects.into_iter().collect(), ..Self::default() }
    }

    /// These faces.
    pub fn of_faces(faces: impl IntoIterator<Item = FaceId>) -> Self {
        let faces: OrdSet<FaceId> = faces.into_iter().collect();
        Self { clicked_face: faces.get_min().copied(), faces, ..Self::default() }
    }

    /// Whether nothing is selected.
    pub fn is_empty(&self) -> bool {
        self.objects.is_empty() && self.faces.is_empty()
    }

    /// Whether `object` is selected.
    pub fn contains(&self, object: Object) -> bool {
        self.objects.contains(&object)
    }

    /// The selected brushes, in order of id.
    pub fn brushes(&self) -> impl Iterator<Item = BrushId> + '_ {
        self.objects.iter().map_while(|object| object.brush())
    }

    /// The selected entities, in order of id.
    pub fn entities(&self) -> impl Iterator<Item = EntityId> + '_ {
        let entity = |object: &Object| if let Object::Entity(id) = object { Some(*id) } else { None };
        self.objects.range(Object::Entity(EntityId(0))..).map_while(entity)
    }

    /// The selected decals, in order of id.
    pub fn decals(&self) -> impl Iterator<Item = DecalId> + '_ {
        let decal = |object: &Object| if let Object::Decal(id) = object { Some(*id) } else { None };
        self.objects.range(Object::Decal(DecalId(0))..).map_while(decal)
    }

    /// The selected objects, as edits take them.
    pub fn to_objects(&self) -> Objects {
        Object::sorted(self.objects.iter().copied())
    }

    /// The selected faces, or else every face of the selected brushes.
    pub fn all_faces<'a>(&'a self, map: &'a Map) -> impl Iterator<Item = FaceId> + 'a {
        let sides = |brush: BrushId| {
            (0..map.brush(brush).map_or(0, |it| it.faces.len() as u32)).map(move |index| FaceId { brush, index })
        };
        self.faces.iter().copied().chain(self.brushes().flat_map(sides))
    }

    /// Whether this is a clone of `other` that nothing has touched. It takes no time.
    pub fn is_same(&self, other: &Self) -> bool {
        let same_objects = self.objects.ptr_eq(&other.objects) || self.objects.is_empty() && other.objects.is_empty();
        same_objects && (self.faces.ptr_eq(&other.faces) || self.faces.is_empty() && other.faces.is_empty())
    }

    pub(crate) fn forget_what_went(&mut self, old: &Map, map: &Map) {
        if self.is_empty() {
            return;
        }
        for gone in Object::added(old, map) {
            self.objects.remove(&gone);
        }
        for gone in self.faces.clone().into_iter().filter(|face| map.face(*face).is_none()) {
            self.faces.remove(&gone);
        }
        self.clicked_face = self.clicked_face.filter(|face| map.face(*face).is_some());
    }
}
