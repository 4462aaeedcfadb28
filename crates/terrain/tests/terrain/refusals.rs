use hammerite_terrain::DabKind::{Flatten, Lower, Paint, PaintChannel, Raise, Smooth, Stamp};
use hammerite_terrain::{Dab, FlattenDirection, Grid, StampBlend};

use crate::{dab, level};

#[test]
fn a_bad_dab_is_refused_by_name_and_its_whole_stroke_changes_nothing() {
    let cases = [
        ("unknown mask", Dab { mask_hash: 12_345, ..dab(Raise) }),
        ("stray flag", Dab { mask_flags: 8, ..dab(Raise) }),
        ("mask_aspect_q8 is 0", Dab { mask_aspect_q8: 0, ..dab(Raise) }),
        ("radius_mm is 0", Dab { radius_mm: 0, ..dab(Raise) }),
        ("from 1 to 1024000", Dab { radius_mm: 1_024_001, ..dab(Paint) }),
        ("from 1 to 8192000", Dab { radius_mm: 8_192_001, ..dab(Stamp) }),
        ("flatten_to_mm is set on the wrong kind", Dab { flatten_to_mm: 1, ..dab(Lower) }),
        ("flatten_direction is set on the wrong kind", Dab { flatten_direction: FlattenDirection::Up, ..dab(Stamp) }),
        ("stamp_blend is set on the wrong kind", Dab { stamp_blend: StampBlend::Max, ..dab(Flatten) }),
        ("paint_layer is set on the wrong kind", Dab { paint_layer: 1, ..dab(PaintChannel) }),
        ("paint_opacity is set on the wrong kind", Dab { paint_opacity: 1, ..dab(Smooth) }),
        ("channel is set on the wrong kind", Dab { channel: 1, ..dab(Paint) }),
        ("channel_value is set on the wrong kind", Dab { channel_value: 1, ..dab(Raise) }),
        ("mask_angle is set, but there is no mask", Dab { mask_angle: 1, ..dab(Raise) }),
        ("mask_flags is set, but there is no mask", Dab { mask_flags: Dab::MIRROR, ..dab(Stamp) }),
        ("mask_aspect_q8 is set, but there is no mask", Dab { mask_aspect_q8: 512, ..dab(Raise) }),
        ("strength_mm is negative", Dab { strength_mm: -1, ..dab(Smooth) }),
    ];
    for (words, bad) in cases {
        let mut ground = level();
        let message = ground.apply(&[dab(Raise), bad]).unwrap_err().to_string();
        assert!(message.starts_with("dab 2: ") && message.contains(words), "{message}");
        assert_eq!((ground.dabs().len(), ground.field().tile_count()), (0, 0));
    }
}

#[test]
fn the_largest_radii_are_accepted() {
    let mut ground = level();
    ground.apply(&[Dab { radius_mm: 1_024_000, ..dab(Raise) }, Dab { radius_mm: 8_192_000, ..dab(Stamp) }]).unwrap();
    assert_eq!(ground.field().height(crate::MIDDLE), 200);
}

#[test]
fn a_side_has_from_2_to_8193_posts() {
    assert_eq!([1, 2, 8193, 8194].map(|posts| Grid::new([2, posts], 1000).is_ok()), [false, true, true, false]);
    assert!(Grid::new([2, 2], 0).is_err());
}
