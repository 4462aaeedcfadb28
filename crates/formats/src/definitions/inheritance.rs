//! Gives each class what it inherits from its bases.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use hammerite_core::Value;
use rustc_hash::FxHashMap;

use super::{Class, ClassKind, Field, FieldKind};
use crate::{FileError, folder_of, limits};

/// The classes that can be placed. A base that cannot be had is reported, and its heirs go without it.
pub(super) fn resolve(declared: &[Class], errors: &mut Vec<FileError>) -> BTreeMap<String, Arc<Class>> {
    let mut named = FxHashMap::<String, Vec<usize>>::default();
    declared.iter().enumerate().for_each(|(index, it)| named.entry(it.name.to_lowercase()).or_default().push(index));
    let whole = vec![None; declared.len()];
    let mut family = Family { declared, named, whole, open: Vec::new(), inherited: 0, errors };
    let placeable = (0..declared.len()).filter(|index| declared[*index].kind != ClassKind::Base);
    placeable.map(|index| (declared[index].name.clone(), family.whole(index))).collect()
}

struct Family<'a> {
    declared: &'a [Class],
    /// The classes of each name, in lower case.
    named: FxHashMap<String, Vec<usize>>,
    whole: Vec<Option<Arc<Class>>>,
    /// The classes that wait for their bases.
    open: Vec<usize>,
    /// How many fields, bits and choices have been handed down.
    inherited: usize,
    errors: &'a mut Vec<FileError>,
}

impl Family<'_> {
    fn whole(&mut self, index: usize) -> Arc<Class> {
        if let Some(class) = &self.whole[index] {
            return class.clone();
        }
        let own = &self.declared[index];
        let beside = |model: &String| {
            let folder = own.source.as_deref().map_or(Path::new(""), folder_of);
            std::path::absolute(folder.join(model)).ok().map(|path| path.to_string_lossy().into_owned())
        };
        let mut class = Class { model: own.model.as_ref().and_then(beside), ..own.clone() };
        self.open.push(index);
        let mut fields = Vec::new();
        for base in own.bases.iter().filter_map(|name| self.base(index, name)).collect::<Vec<_>>() {
            (class.size, class.colour) = (class.size.or(base.size), class.colour.or(base.colour));
            class.model = class.model.or_else(|| base.model.clone());
            fields.extend(base.fields.iter().cloned());
        }
        self.open.pop();
        class.fields = merged(fields.into_iter().chain(class.fields));
        self.whole[index].insert(Arc::new(class)).clone()
    }

    fn base(&mut self, heir: usize, name: &str) -> Option<Arc<Class>> {
        let fault = match self.find(heir, name) {
            None => "is not defined".into(),
            Some(index) if self.open.contains(&index) => "inherits from itself".into(),
            Some(_) if self.open.len() >= limits::NESTING => format!("is more than {} bases deep", limits::NESTING),
            Some(_) if self.inherited > limits::INHERITED_FIELDS => {
                format!("would pass the limit of {} inherited fields", limits::INHERITED_FIELDS)
            }
            Some(index) => {
                let base = self.whole(index);
                let weight = |field: &Arc<Field>| if let FieldKind::Bits(bits) = &field.kind { bits.len() } else { 1 };
                self.inherited += base.fields.iter().map(weight).sum::<usize>();
                return Some(base);
            }
        };
        let heir = &self.declared[heir];
        let cause = format!("{name}, which {} inherits from, {fault}", heir.name);
        self.errors.push(FileError::new(heir.source.as_deref().unwrap_or(Path::new("")), cause));
        None
    }

    /// Case does not count, and games have both a base `Light` and a class `light`. So the nearest base class before
    /// the heir wins, then the nearest after it, and only then a class that can be placed.
    fn find(&self, heir: usize, name: &str) -> Option<usize> {
        let namesakes = self.named.get(&name.to_lowercase())?;
        let (before, after) = namesakes.split_at(namesakes.partition_point(|index| *index < heir));
        let nearest = before.iter().rev().take(limits::NESTING).chain(after.iter().take(limits::NESTING));
        nearest.copied().min_by_key(|index| (*index == heir, self.declared[*index].kind != ClassKind::Base))
    }
}

/// A later field takes the place of an earlier one with its key, but their bits add up.
fn merged(fields: impl Iterator<Item = Arc<Field>>) -> Vec<Arc<Field>> {
    let (mut merged, mut places) = (Vec::<Arc<Field>>::new(), FxHashMap::default());
    for field in fields {
        let place = *places.entry(field.key.clone()).or_insert(merged.len());
        match merged.get_mut(place) {
            Some(old) => *old = with_bits_of(old, &field).map_or(field, Arc::new),
            None => merged.push(field),
        }
    }
    merged
}

fn with_bits_of(old: &Field, new: &Field) -> Option<Field> {
    let (FieldKind::Bits(old_bits), FieldKind::Bits(new_bits)) = (&old.kind, &new.kind) else { return None };
    let default = |field: &Field| if let Some(Value::Number(sum)) = field.default { sum as u32 } else { 0 };
    let redefined = new_bits.iter().fold(0, |sum, (bit, _)| sum | bit);
    let bits: BTreeMap<u32, String> = old_bits.iter().chain(new_bits).cloned().collect();
    let default = Some(f64::from(default(old) & !redefined | default(new)).into());
    Some(Field { kind: FieldKind::Bits(bits.into_iter().collect()), default, ..new.clone() })
}
