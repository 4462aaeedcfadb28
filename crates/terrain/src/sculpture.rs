//! A terrain's history, and the field that it makes.

use std::hash::{DefaultHasher, Hash, Hasher};

use imbl::{OrdMap, Vector};

use crate::footprint::Footprint;
use crate::{Dab, Field, Grid, Mask, RefusedDab, replay};

/// Dabs, the masks that they name, and the field that they make. A clone is cheap, so undo never has to replay.
#[derive(Clone, Debug)]
pub struct Sculpture {
    dabs: Vector<Dab>,
    /// A running hash of `dabs`, so that long histories compare at once. It never leaves this process.
    lineage: u64,
    masks: OrdMap<u64, Mask>,
    field: Field,
}

impl Sculpture {
    /// Level ground.
    pub fn new(grid: Grid) -> Self {
        Self { dabs: Vector::new(), lineage: 0, masks: OrdMap::new(), field: Field::new(grid) }
    }

    /// What the dabs have made.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// Every dab, oldest first.
    pub fn dabs(&self) -> impl ExactSizeIterator<Item = &Dab> {
        self.dabs.iter()
    }

    /// The masks that it holds, in order of hash.
    pub fn masks(&self) -> impl ExactSizeIterator<Item = &Mask> {
        self.masks.values()
    }

    /// Holds `mask`, so that dabs may name it.
    pub fn add_mask(&mut self, mask: &Mask) {
        if !self.masks.contains_key(&mask.hash()) {
            self.masks.insert(mask.hash(), mask.clone());
        }
    }

    /// Applies a stroke whole, or refuses it and changes nothing.
    pub fn apply(&mut self, stroke: &[Dab]) -> Result<(), RefusedDab> {
        for (index, dab) in stroke.iter().enumerate() {
            dab.check(|hash| self.masks.contains_key(&hash)).map_err(|cause| RefusedDab { index, cause })?;
        }
        self.apply_checked(stroke);
        Ok(())
    }

    /// What its first `count` dabs make, replayed from level ground.
    pub fn replayed(&self, count: usize) -> Self {
        let mut fresh = Self { masks: self.masks.clone(), ..Self::new(self.field.grid()) };
        fresh.apply_checked(&self.dabs.iter().take(count).copied().collect::<Vec<_>>());
        fresh
    }

    /// The dabs that it has after those of `earlier`, if that is how the two differ. The cost follows their number.
    pub fn dabs_since(&self, earlier: &Self) -> Option<Vec<Dab>> {
        let added: Vec<Dab> = (earlier.dabs.len()..self.dabs.len()).map(|index| self.dabs[index]).collect();
        let is_alike = self.field.grid() == earlier.field.grid() && self.masks == earlier.masks;
        (is_alike && descent(earlier.lineage, &added) == self.lineage).then_some(added)
    }

    pub(crate) fn mask(&self, hash: u64) -> Option<&Mask> {
        self.masks.get(&hash)
    }

    fn apply_checked(&mut self, stroke: &[Dab]) {
        let grid = self.field.grid();
        let place = |dab| Footprint::new(dab, self.masks.get(&dab.mask_hash), grid);
        replay::apply(&mut self.field, &stroke.iter().filter_map(place).collect::<Vec<_>>());
        self.lineage = descent(self.lineage, stroke);
        self.dabs.extend(stroke.iter().copied());
    }
}

fn descent(lineage: u64, dabs: &[Dab]) -> u64 {
    dabs.iter().fold(lineage, |lineage, dab| {
        let mut hasher = DefaultHasher::new();
        (lineage, dab).hash(&mut hasher);
        hasher.finish()
    })
}

impl PartialEq for Sculpture {
    fn eq(&self, other: &Self) -> bool {
        self.dabs.len() == other.dabs.len() && self.dabs_since(other).is_some()
    }
}
