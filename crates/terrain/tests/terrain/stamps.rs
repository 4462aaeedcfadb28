use hammerite_terrain::DabKind::Raise;
use hammerite_terrain::{Dab, HeightMap, Mask};

use crate::replay::{sculpted, varied_dabs};
use crate::{after, dab, heights, level};

#[test]
fn merging_a_history_keeps_every_height_weight_and_channel() {
    for (peak, stamps) in [(1, 1), (900_000, 2)] {
        let mut dabs = varied_dabs(60);
        dabs.push(Dab { strength_mm: peak, ..dab(Raise) });
        let long = sculpted([&dabs[..]]);
        let merged = long.merged().unwrap();
        assert_eq!(merged.dabs().filter(|dab| dab.kind.sculpts()).count(), stamps);
        assert_eq!(heights(&merged), heights(&long));
        assert_eq!(merged.field().digest(), long.field().digest());
    }
}

#[test]
fn a_height_map_that_is_exported_and_imported_is_the_same_ground() {
    let ground = after(&[Dab { strength_mm: 40_000, radius_mm: 90_000, centre_mm: (20_000, 50_000), ..dab(Raise) }]);
    let map = ground.field().height_map().unwrap();
    assert_eq!(heights(&level().with_heights(&map).unwrap()), heights(&ground));
}

#[test]
fn a_small_height_map_is_stretched_from_corner_to_corner() {
    let map = HeightMap { mask: Mask::new([2, 2], [0, 65_535, 0, 0]).unwrap(), black_mm: -500, range_mm: 4000 };
    let ground = level().with_heights(&map).unwrap();
    assert_eq!(
        [[0, 0], [128, 0], [128, 128], [64, 64]].map(|post| ground.field().height(post)),
        [-500, 3500, -500, 500]
    );
}
