//! The brush against its rules worked out in floats, and replay against itself and against pinned digests.

mod masks;
mod painting;
mod refusals;
mod replay;
mod sculpting;
mod stamps;

use hammerite_terrain::{Dab, DabKind, Grid, Mask, Sculpture};

/// The middle of [`level`] ground, which is also a corner of four tiles.
const MIDDLE: [u32; 2] = [64, 64];

/// 129 posts a side, a metre apart.
fn level() -> Sculpture {
    Sculpture::new(Grid::new([129; 2], 1000).unwrap())
}

fn dab(kind: DabKind) -> Dab {
    Dab { kind, centre_mm: (64_000, 64_000), ..Dab::default() }
}

/// At full strength all the way to its rim.
fn hard(kind: DabKind) -> Dab {
    Dab { falloff: hammerite_terrain::Falloff::Constant, ..dab(kind) }
}

fn after(dabs: &[Dab]) -> Sculpture {
    with_mask(&Mask::new([1, 1], [0]).unwrap(), dabs)
}

fn with_mask(mask: &Mask, dabs: &[Dab]) -> Sculpture {
    let mut sculpture = level();
    sculpture.add_mask(mask);
    sculpture.apply(dabs).unwrap();
    sculpture
}

fn heights(sculpture: &Sculpture) -> Vec<i32> {
    sculpture.field().grid().all().iter().map(|post| sculpture.field().height(post)).collect()
}
