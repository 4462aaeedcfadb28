use hammerite_terrain::DabKind::{Flatten, Lower, Raise, Smooth, Stamp};
use hammerite_terrain::{Dab, Falloff, FlattenDirection, Grid, Sculpture, StampBlend};

use crate::{MIDDLE, after, dab, hard, heights, level};

#[test]
fn each_falloff_follows_its_curve_from_the_inner_radius_to_the_rim() {
    type Curve = fn(f64) -> f64;
    let curves: [(Falloff, Curve); 5] = [
        (Falloff::Smooth, |near| near * near * (3.0 - 2.0 * near)),
        (Falloff::Linear, |near| near),
        (Falloff::Sphere, |near| (1.0 - (1.0 - near).powi(2)).sqrt()),
        (Falloff::Sharp, |near| near * near),
        (Falloff::Constant, |near| near.ceil()),
    ];
    for ((falloff, curve), inner) in curves.into_iter().flat_map(|it| [(it, 0), (it, 40_000)]) {
        let placed = Dab { centre_mm: (61_234, 66_543), radius_mm: 20_111, strength_mm: 10_000, ..dab(Raise) };
        let ground = after(&[Dab { falloff, falloff_start_q16: inner, ..placed }]);
        for post @ [i, j] in ground.field().grid().all().iter() {
            let share = (f64::from(i) * 1000.0 - 61_234.0).hypot(f64::from(j) * 1000.0 - 66_543.0) / 20_111.0;
            let want = 10_000.0 * curve(((1.0 - share) / (1.0 - f64::from(inner) / 65_536.0)).clamp(0.0, 1.0));
            // A dome is upright at its rim, so the least rounding shows there.
            let slack = if falloff == Falloff::Sphere { 25.0 } else { 2.5 };
            let got = f64::from(ground.field().height(post));
            assert!((got - want).abs() <= slack, "{falloff:?} from {inner} at {post:?}: {got}, not {want}");
        }
    }
}

#[test]
fn lower_takes_away_exactly_what_raise_adds() {
    let both = [Raise, Lower].map(|kind| Dab { centre_mm: (64_321, 63_777), strength_mm: 777, ..dab(kind) });
    assert_ne!(after(&both[..1]).field().digest(), level().field().digest());
    assert_eq!(after(&both).field().digest(), level().field().digest());
}

#[test]
fn heights_saturate_and_never_wrap() {
    let most = |kind| Dab { strength_mm: i32::MAX, ..hard(kind) };
    let height = |dabs: &[Dab]| after(dabs).field().height(MIDDLE);
    assert_eq!(height(&[most(Raise); 3]), i32::MAX);
    assert_eq!(height(&[most(Lower); 3]), i32::MIN);
    assert_eq!(height(&[Dab { strength_mm: i32::MIN, ..hard(Lower) }; 2]), i32::MAX);
    assert_eq!(height(&[Dab { flatten_to_mm: i32::MAX, ..most(Stamp) }]), i32::MAX);
    assert_eq!(height(&[most(Lower), most(Lower), Dab { flatten_to_mm: i32::MAX, ..most(Flatten) }]), -1);
    let spike = [most(Lower), most(Lower), Dab { radius_mm: 1, ..most(Raise) }, Dab { radius_mm: 1, ..most(Raise) }];
    assert_eq!(height(&[&spike[..], &[most(Smooth)]].concat()), -1);
}

#[test]
fn flatten_moves_no_post_further_than_its_strength_and_only_the_way_it_may() {
    let height = |flatten_to_mm, flatten_direction, times| {
        let flatten = Dab { strength_mm: 300, flatten_to_mm, flatten_direction, ..dab(Flatten) };
        after(&vec![flatten; times]).field().height(MIDDLE)
    };
    use FlattenDirection::{Both, Down, Up};
    assert_eq!([1, 3, 4, 9].map(|times| height(1000, Both, times)), [300, 900, 1000, 1000]);
    assert_eq!([Both, Up, Down].map(|way| height(1000, way, 1)), [300, 300, 0]);
    assert_eq!([Both, Up, Down].map(|way| height(-1000, way, 1)), [-300, 0, -300]);
}

#[test]
fn smooth_spreads_a_spike_evenly_across_the_corner_of_four_tiles() {
    let spike = Dab { radius_mm: 1, strength_mm: 8000, ..hard(Raise) };
    let ground = after(&[spike, Dab { strength_mm: 100_000, ..hard(Smooth) }]);
    let posts = [MIDDLE, [63, 64], [65, 64], [64, 63], [64, 65], [65, 65]];
    assert_eq!(posts.map(|post| ground.field().height(post)), [4000, 1000, 1000, 1000, 1000, 0]);
    assert_eq!(after(&[spike, Dab { strength_mm: 50, ..hard(Smooth) }]).field().height(MIDDLE), 7950);
}

#[test]
fn a_stamp_meets_the_ground_as_its_blend_says() {
    let onto = |ground, stamp_blend| {
        let stamp = Dab { flatten_to_mm: 200, strength_mm: 300, stamp_blend, ..hard(Stamp) };
        after(&[Dab { strength_mm: ground, ..hard(Raise) }, stamp]).field().height(MIDDLE)
    };
    let blends = [StampBlend::Add, StampBlend::Max, StampBlend::Min, StampBlend::Replace];
    assert_eq!(blends.map(|blend| onto(100, blend)), [600, 500, 100, 500]);
    assert_eq!(blends.map(|blend| onto(900, blend)), [1400, 900, 500, 500]);
}

#[test]
fn only_the_tiles_that_a_dab_reaches_take_memory_and_a_clone_shares_the_rest() {
    let mut ground = Sculpture::new(Grid::new([8193; 2], 1000).unwrap());
    assert_eq!(ground.field().tile_count(), 0);
    ground.apply(&[dab(Raise)]).unwrap();
    let before = ground.clone();
    ground.apply(&[Dab { centre_mm: (8_170_000, 32_000), ..dab(Raise) }]).unwrap();
    assert_eq!([&before, &ground].map(|it| it.field().tile_count()), [4, 5]);
    assert_eq!(ground.field().changes_since(before.field()).len(), 1);
}

#[test]
fn a_dab_off_the_edge_changes_only_what_it_covers() {
    let at = |centre_mm| heights(&after(&[Dab { centre_mm, ..hard(Raise) }])).iter().filter(|it| **it != 0).count();
    assert_eq!([(-9_990, 0), (i64::MIN, i64::MAX), (i64::MAX, 0), (138_001, 5000)].map(at), [1, 0, 0, 0]);
}
