//! The properties of what is selected, sorted into the sections that apply to it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hammerite_core::{BrushKind, Edit, Entity, Map, Owner, Properties, Value};
use hammerite_formats::definitions::{Definitions, Field, FieldKind, Tier};
use hammerite_formats::import::{FACING_KEYS, rotation_by_keys};

use crate::{Editor, Selection};

/// What some objects have for one key.
#[derive(Clone, Debug, PartialEq)]
pub enum Shared {
    /// None of them has it.
    Unset,
    /// All have this.
    Same(Value),
    /// They differ.
    Mixed,
}

/// One property of the selection.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    /// What it is. For a key that nothing defines, it is made up from the value.
    pub field: Arc<Field>,
    /// What it is set to.
    pub value: Shared,
    /// For a sum of bits, those that all have and those that any has.
    pub bits: [u32; 2],
    /// The selected things that it applies to.
    pub owners: Arc<[Owner]>,
}

/// Every property of the selection.
#[derive(Debug, Default, PartialEq)]
pub struct Inspection {
    /// The fields that the classes of all selected entities have.
    pub class: Vec<Setting>,
    /// The schemas that apply to any of the selection, by title.
    pub sections: Vec<(String, Vec<Setting>)>,
    /// What is set, and is in none of those.
    pub others: Vec<Setting>,
    /// What a new key is set on.
    pub owners: Arc<[Owner]>,
}

#[derive(Default)]
struct Cache {
    made_for: (Map, Selection, Arc<Definitions>),
    inspection: Arc<Inspection>,
}

/// A sum of bits may have been imported as text.
fn bits_of(value: Option<&Value>) -> u32 {
    match value {
        Some(Value::Number(sum)) => *sum as u32,
        Some(Value::Text(text)) => text.trim().parse().unwrap_or(0),
        _ => 0,
    }
}

impl Setting {
    /// What `owners` have for `field`.
    pub fn new(map: &Map, field: Arc<Field>, owners: Arc<[Owner]>) -> Self {
        let values = || owners.iter().map(|owner| map.properties_of(*owner).and_then(|it| it.get(&field.key)));
        let first = values().flatten().next();
        let value = match first {
            None => Shared::Unset,
            Some(value) if values().all(|other| other.or(field.default.as_ref()) == first) => {
                Shared::Same(value.clone())
            }
            Some(_) => Shared::Mixed,
        };
        let sums = values()
            .filter(|_| matches!(field.kind, FieldKind::Bits(_)))
            .map(|it| bits_of(it.or(field.default.as_ref())));
        let bits = sums.fold([u32::MAX, 0], |[all, any], sum| [all & sum, any | sum]);
        Self { field, value, bits, owners }
    }

    /// What to show: the shared value, or else the default if it is not set.
    pub fn shown(&self) -> Option<&Value> {
        match &self.value {
            Shared::Unset => self.field.default.as_ref(),
            Shared::Same(value) => Some(value),
            Shared::Mixed => None,
        }
    }
}

fn tiers_of(map: &Map, owner: Owner) -> impl Iterator<Item = Tier> + use<> {
    let kind = |id| map.brush(id).map(|brush| brush.kind);
    let tiers = match owner {
        Owner::Map => [Some(Tier::Map), None],
        Owner::Brush(id) => [kind(id).map(Tier::from), None],
        Owner::Face(face) => [Some(Tier::Face), (kind(face.brush) == Some(BrushKind::Air)).then_some(Tier::Doorway)],
        Owner::Entity(_) => [Some(Tier::Entity), None],
        Owner::Decal(_) => [Some(Tier::Decal), None],
        Owner::Patch(_) => [Some(Tier::Surface), None],
        Owner::Group(_) => [None, None],
    };
    tiers.into_iter().flatten()
}

/// A field for a key that nothing defines.
fn made_up(key: &str, value: &Value) -> Field {
    let kind = match value {
        Value::Bool(_) => FieldKind::Flag,
        Value::Number(_) => FieldKind::Number,
        Value::Numbers(numbers) if numbers.len() == 3 => FieldKind::Vector,
        Value::Text(_) | Value::Numbers(_) => FieldKind::Text,
    };
    Field { key: key.into(), kind, ..Field::default() }
}

impl Inspection {
    fn of(editor: &Editor) -> Self {
        let (map, selection, entities) = (editor.map(), editor.selection(), editor.selected_entities());
        let objects =
            selection.objects.iter().filter(|it| !matches!(it, crate::Object::Entity(_))).map(|it| Owner::from(*it));
        let of_entities: Arc<[Owner]> = entities.iter().copied().map(Owner::Entity).collect();
        let all = selection.faces.iter().copied().map(Owner::Face).chain(objects).chain(of_entities.iter().copied());
        let all: Vec<Owner> = all.chain(selection.is_empty().then_some(Owner::Map)).collect();
        // A key that is typed while a door is selected is the door's, and not its brushes'.
        let is_part = |owner: &Owner| matches!(owner, Owner::Brush(id) if map.brush(*id).and_then(|it| it.entity).is_some_and(|it| entities.contains(&it)));
        let mut inspection =
            Self { owners: all.iter().copied().filter(|it| !is_part(it)).collect(), ..Self::default() };
        inspection.add_class(
            editor,
            &of_entities,
            entities.iter().filter_map(|id| map.entities.get(*id)).map(|it| &**it),
        );
        inspection.add_schemas(map, editor.definitions(), &all);
        inspection.add_others(map, &all);
        inspection
    }

    fn add_class<'a>(&mut self, editor: &Editor, owners: &Arc<[Owner]>, entities: impl Iterator<Item = &'a Entity>) {
        let names: BTreeSet<&str> = entities.map(|entity| entity.class.as_str()).collect();
        let classes: Option<Vec<_>> = names.into_iter().map(|name| editor.definitions().classes.get(name)).collect();
        let Some([first, rest @ ..]) = classes.as_deref() else { return };
        for field in &first.fields {
            let others: Option<Vec<&Field>> =
                rest.iter().map(|it| it.field(&field.key).filter(|it| it.kind == field.kind)).collect();
            let Some(others) = others else { continue };
            let default = field.default.clone().filter(|_| others.iter().all(|it| it.default == field.default));
            self.class.push(Setting::new(
                editor.map(),
                Field { default, ..Field::clone(field) }.into(),
                owners.clone(),
            ));
        }
    }

    fn add_schemas(&mut self, map: &Map, definitions: &Definitions, all: &[Owner]) {
        for schema in &definitions.schemas {
            let applies = |owner: &Owner| tiers_of(map, *owner).any(|tier| schema.tiers.contains(&tier));
            let owners: Arc<[Owner]> = all.iter().copied().filter(applies).collect();
            if owners.is_empty() || schema.fields.is_empty() {
                continue;
            }
            let settings = schema.fields.iter().map(|field| Setting::new(map, field.clone(), owners.clone()));
            match self.sections.iter_mut().find(|(title, _)| *title == schema.title) {
                Some((_, section)) => section.extend(settings),
                None => self.sections.push((schema.title.clone(), settings.collect())),
            }
        }
    }

    fn add_others(&mut self, map: &Map, all: &[Owner]) {
        let listed = self.class.iter().chain(self.sections.iter().flat_map(|(_, settings)| settings));
        let listed: BTreeSet<&str> = listed.map(|setting| setting.field.key.as_str()).collect();
        let set = all.iter().filter_map(|owner| map.properties_of(*owner)).flat_map(Properties::iter);
        let unlisted: BTreeMap<&str, &Value> = set.filter(|(key, _)| !listed.contains(key)).collect();
        for (key, value) in unlisted {
            let has_it = |owner: &Owner| map.properties_of(*owner).is_some_and(|it| it.get(key).is_some());
            let owners = if self.owners.iter().any(has_it) {
                self.owners.clone()
            } else {
                all.iter().copied().filter(has_it).collect()
            };
            self.others.push(Setting::new(map, made_up(key, value).into(), owners));
        }
    }

    /// The setting for `key`, in whichever part it is.
    pub fn find(&self, key: &str) -> Option<&Setting> {
        let in_sections = self.sections.iter().flat_map(|(_, settings)| settings);
        self.class.iter().chain(in_sections).chain(&self.others).find(|setting| setting.field.key == key)
    }
}

impl Editor {
    /// The properties of what is selected, or of the map if nothing is. It is worked out once for each change.
    pub fn inspection(&mut self) -> Arc<Inspection> {
        self.with_state(|cache: &mut Cache, editor| {
            let (map, selection, definitions) = &cache.made_for;
            if !(map.is_same(editor.map())
                && selection.is_same(editor.selection())
                && Arc::ptr_eq(definitions, editor.definitions()))
            {
                cache.made_for = (editor.map().clone(), editor.selection().clone(), editor.definitions().clone());
                cache.inspection = Inspection::of(editor).into();
            }
            cache.inspection.clone()
        })
    }

    /// Gives a setting `value`, or with `None` unsets it. A schema's default is not stored.
    pub fn set_setting(&mut self, setting: &Setting, value: Option<Value>) {
        // A game may tell a key that is absent from one that has its default, so an entity's is kept.
        let is_kept = |value: &Value| {
            Some(value) != setting.field.default.as_ref() || matches!(setting.owners[..], [Owner::Entity(_), ..])
        };
        self.set_property(&setting.owners, &setting.field.key, value.filter(is_kept));
    }

    /// Sets or clears one bit of a sum, and leaves each owner's other bits.
    pub fn set_bit(&mut self, setting: &Setting, bit: u32, is_on: bool) {
        let Field { key, default, .. } = &*setting.field;
        let edit = |owner: &Owner| {
            let sum = bits_of(self.map().properties_of(*owner).and_then(|it| it.get(key)).or(default.as_ref()));
            let sum = if is_on { sum | bit } else { sum & !bit };
            let value = (sum != 0 || bits_of(default.as_ref()) != 0).then(|| f64::from(sum).into());
            Edit::SetProperty { owners: vec![*owner], key: key.clone(), value }
        };
        self.apply("Set flag", &Edit::All(setting.owners.iter().map(edit).collect()));
    }

    /// Sets any key as part of one undo step. An entity turns to face as a game's `angle` says.
    pub fn set_property(&mut self, owners: &[Owner], key: &str, value: Option<Value>) {
        let turned = |owner: &Owner| {
            let (Owner::Entity(id), Some(value)) = (owner, value.clone()) else { return None };
            let entity =
                self.map().entities.get(*id).filter(|it| it.position.is_some() && FACING_KEYS.contains(&key))?;
            let properties = entity.properties.clone().with(key, value);
            Some(Edit::SetEntity(Entity {
                rotation: rotation_by_keys(&entity.class, &properties),
                properties,
                ..Entity::clone(entity)
            }))
        };
        let mut edits: Vec<Edit> = owners.iter().filter_map(turned).collect();
        edits.push(Edit::SetProperty { owners: owners.into(), key: key.into(), value });
        self.adjust(&format!("Set {key}"), &Edit::All(edits));
    }

    /// Changes every selected entity, as part of one undo step.
    pub fn change_entities(&mut self, label: &str, change: impl Fn(&mut Entity)) {
        let changed = |id| {
            let mut entity = Entity::clone(self.map().entities.get(id)?);
            change(&mut entity);
            Some(Edit::SetEntity(entity))
        };
        self.adjust(label, &Edit::All(self.selected_entities().into_iter().filter_map(changed).collect()));
    }
}

/// What typed text stands for: a switch, a number, several numbers, or else itself. Quotes keep it text.
pub fn parse_value(text: &str) -> Value {
    let words = text.split([' ', ',']).filter(|word| !word.is_empty());
    let numbers: Option<Vec<f64>> = words.map(|word| word.parse().ok().filter(|it: &f64| it.is_finite())).collect();
    match (text.parse(), numbers.unwrap_or_default().as_slice()) {
        (Ok(on), _) => Value::Bool(on),
        (_, []) => Value::Text(text.trim_matches('"').into()),
        (_, [one]) => Value::Number(*one),
        (_, many) => Value::Numbers(many.to_vec()),
    }
}

/// A value as it would be typed.
pub fn value_text(value: &Value) -> String {
    match value {
        Value::Bool(on) => on.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Text(text) => text.clone(),
        Value::Numbers(numbers) => numbers.iter().map(f64::to_string).collect::<Vec<_>>().join(" "),
    }
}
