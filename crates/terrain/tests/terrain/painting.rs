use fastrand::Rng;
use hammerite_terrain::Dab;
use hammerite_terrain::DabKind::{Paint, PaintChannel};

use crate::{MIDDLE, after, dab, hard, heights, level};

#[test]
fn a_layer_moves_toward_its_opacity_and_the_others_keep_their_proportions() {
    let coats = [(1, 255), (2, 51), (255, 100)].map(|(paint_layer, paint_opacity)| Dab {
        paint_layer,
        paint_opacity,
        ..hard(Paint)
    });
    let weights = |count: usize| [0, 1, 2, 255].map(|layer| after(&coats[..count]).field().weight(MIDDLE, layer));
    assert_eq!([0, 1, 2, 3].map(weights), [[255, 0, 0, 0], [0, 255, 0, 0], [0, 204, 51, 0], [0, 124, 31, 100]]);
}

#[test]
fn every_layer_can_be_painted_and_the_weights_always_add_up() {
    let mut random = Rng::with_seed(1);
    let coat = |paint_layer| Dab {
        paint_layer,
        paint_opacity: random.u8(1..),
        centre_mm: (random.i64(50_000..78_000), random.i64(50_000..78_000)),
        ..dab(Paint)
    };
    let ground = after(&(0..=255).rev().map(coat).collect::<Vec<_>>());
    let (field, layers) = (ground.field(), ground.field().layers_among(ground.field().grid().all()));
    assert!(layers.len() > 100 && heights(&ground).iter().all(|height| *height == 0));
    for post in (40..88).map(|at| [at, 64]) {
        assert_eq!(layers.iter().map(|&layer| u32::from(field.weight(post, layer))).sum::<u32>(), 255);
    }
}

#[test]
fn painting_layer_0_alone_leaves_no_trace_of_the_others() {
    let ground = after(&[Dab { paint_layer: 3, ..dab(Paint) }, hard(Paint)]);
    assert_eq!(ground.field().digest(), level().field().digest());
}

#[test]
fn a_channel_is_painted_apart_from_the_layers_and_the_other_channels() {
    let ground = after(&[Dab { channel: 7, channel_value: 200, ..dab(PaintChannel) }]);
    assert_eq!([64, 69, 74].map(|column| ground.field().channel([column, 64], 7)), [200, 100, 0]);
    assert_eq!((ground.field().channel(MIDDLE, 6), ground.field().weight(MIDDLE, 0)), (0, 255));
}
