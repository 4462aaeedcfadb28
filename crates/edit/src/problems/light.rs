//! What is wrong with the light.

use std::collections::BTreeSet;

use hammerite_bake::SLOTS;
use hammerite_core::Surface;
use hammerite_formats::light_file::Unusable;

use super::Finding;
use crate::counted;

/// The finding for `surfaces`, which more dynamic lights reach than they have slots for.
pub fn crowded_light<'a>(surfaces: impl IntoIterator<Item = &'a Surface>) -> Option<Finding> {
    let surfaces: Vec<&Surface> = surfaces.into_iter().collect();
    let [a, b, c] = surfaces.first()?.corners().next()?;
    let brushes: BTreeSet<u32> = surfaces.iter().map(|surface| surface.face.brush.0).collect();
    let message = format!(
        "a fifth dynamic light reaches {}. Only {SLOTS} can switch on a wall, so the faintest stays on there.",
        counted(surfaces.len(), "wall")
    );
    Some(Finding::warning(message, brushes, Some((a + b + c) / 3.0)))
}

/// The finding for a bake that cannot be used. A map that was never baked has none.
pub fn unusable_bake(why: &Unusable) -> Option<Finding> {
    let message = match why {
        Unusable::Missing => return None,
        Unusable::Stale => format!("the bake is stale: {why}."),
        Unusable::Damaged(_) => format!("the bake cannot be used: {why}."),
    };
    Some(Finding::warning(message, [], None).helped_by("Bake", "light.bake"))
}
