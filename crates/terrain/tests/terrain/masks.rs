use std::f64::consts::TAU;

use hammerite_terrain::DabKind::{Raise, Stamp};
use hammerite_terrain::{Dab, Mask, MaskShape};

use crate::{hard, heights, with_mask};

fn masked(mask: &Mask, dab: Dab) -> Dab {
    Dab { mask_hash: mask.hash(), strength_mm: 10_000, ..dab }
}

/// Its value is `(u + 2v) / 3` of the most, where `u` runs from 0 to 1 along its columns and `v` along its rows.
fn slope() -> Mask {
    Mask::new([2, 2], [0, 21_845, 43_690, 65_535]).unwrap()
}

#[test]
fn a_mask_is_turned_stretched_mirrored_and_squared_as_its_dab_says() {
    let (mirror, square) = (Dab::MIRROR, Dab::SQUARE);
    for (angle, aspect, flags) in
        [(0, 256, 0), (16_384, 256, square), (5000, 512, mirror), (41_000, 100, mirror | square)]
    {
        let dab =
            Dab { mask_angle: angle, mask_aspect_q8: aspect, mask_flags: flags, radius_mm: 30_250, ..hard(Raise) };
        let (ground, ratio) = (with_mask(&slope(), &[masked(&slope(), dab)]), f64::from(aspect) / 256.0);
        let (sine, cosine) = (f64::from(angle) / 65_536.0 * TAU).sin_cos();
        for post in ground.field().grid().all().iter() {
            let [x, y] = post.map(|at| (f64::from(at) - 64.0) / 30.25);
            let (u, v) = ((x * cosine + y * sine) / ratio.min(1.0), (y * cosine - x * sine) * ratio.max(1.0));
            let reach = if flags & square == 0 { u.hypot(v) } else { u.abs().max(v.abs()) };
            let u = if flags & mirror == 0 { u } else { -u };
            let want = if reach > 1.0 { 0.0 } else { 10_000.0 * (u + 2.0 * v + 3.0) / 6.0 };
            let got = f64::from(ground.field().height(post));
            assert!((got - want).abs() < 2.0 || (reach - 1.0).abs() < 1e-3, "{dab:?} at {post:?}: {got}, not {want}");
        }
    }
}

#[test]
fn the_shorter_side_is_rounded_up() {
    let sides = |mask_aspect_q8| Dab { radius_mm: 1001, mask_aspect_q8, ..Dab::default() }.half_sides_mm();
    assert_eq!([256, 512, 128, 1].map(sides), [[1001, 1001], [1001, 501], [501, 1001], [4, 1001]]);
}

#[test]
fn the_cubic_filter_follows_a_parabola_that_the_linear_one_cuts_across() {
    let mask = Mask::new([5, 1], [0, 4000, 16_000, 36_000, 64_000]).unwrap();
    let between_1_and_2 = |filter| {
        let stamp = Dab {
            radius_mm: 8000,
            mask_flags: Dab::SQUARE | filter,
            strength_mm: 65_535,
            ..masked(&mask, hard(Stamp))
        };
        with_mask(&mask, &[stamp]).field().height([62, 64])
    };
    assert_eq!([0, Dab::BICUBIC].map(between_1_and_2), [10_000, 9000]);
}

#[test]
fn a_white_square_mask_weighs_the_same_as_none() {
    let (white, plain) = (MaskShape::Slab.mask(), Dab { strength_mm: 10_000, ..crate::dab(Raise) });
    let [with, without] = [masked(&white, plain), plain].map(|dab| heights(&with_mask(&white, &[dab])));
    assert!(with.iter().zip(without).all(|(with, without)| (with - without).abs() <= 1));
}

#[test]
fn a_mask_is_known_by_its_size_and_its_values() {
    let hash = |size, values: [u16; 2]| Mask::new(size, values).unwrap().hash();
    assert_eq!(hash([2, 1], [1, 2]), xxhash_rust::xxh3::xxh3_64(&[2, 0, 0, 0, 1, 0, 0, 0, 1, 0, 2, 0]));
    assert_ne!(hash([2, 1], [1, 2]), hash([1, 2], [1, 2]));
    assert!(Mask::new([2, 2], [1, 2]).is_err() && Mask::new([0, 0], []).is_err());
}
