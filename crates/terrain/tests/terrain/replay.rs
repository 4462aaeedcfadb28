use fastrand::Rng;
use hammerite_terrain::DabKind::{Flatten, Lower, Paint, PaintChannel, Raise, Smooth, Stamp};
use hammerite_terrain::{Dab, Falloff, FlattenDirection, Grid, MaskShape, Posts, Sculpture, StampBlend};
use xxhash_rust::xxh3::xxh3_64;

/// Every kind, falloff, blend and flag. They come from a hash, so that no library's choice of numbers can move a pin.
pub fn varied_dabs(count: u64) -> Vec<Dab> {
    let masks = MaskShape::ALL.map(|shape| shape.mask().hash());
    let dab = |number: u64| {
        let pick = |salt: u64, among: u64| xxh3_64(&(number << 8 | salt).to_le_bytes()) % among;
        let mut dab = Dab {
            kind: [Raise, Lower, Smooth, Flatten, Stamp, Paint, PaintChannel][pick(0, 7) as usize],
            falloff: [Falloff::Smooth, Falloff::Linear, Falloff::Sphere, Falloff::Sharp, Falloff::Constant]
                [pick(1, 5) as usize],
            centre_mm: (pick(2, 240_000) as i64 - 10_000, pick(3, 170_000) as i64 - 10_000),
            radius_mm: 1 + pick(4, 40_000) as u32,
            strength_mm: pick(5, 9000) as i32,
            falloff_start_q16: (pick(6, 2) * pick(7, 65_536)) as u16,
            ..Dab::default()
        };
        let (level, choice) = (pick(8, 20_000) as i32 - 10_000, pick(9, 12) as usize);
        match dab.kind {
            Flatten => {
                (dab.flatten_to_mm, dab.flatten_direction) =
                    (level, [FlattenDirection::Both, FlattenDirection::Up, FlattenDirection::Down][choice % 3])
            }
            Stamp => {
                (dab.flatten_to_mm, dab.stamp_blend) =
                    (level, [StampBlend::Add, StampBlend::Max, StampBlend::Min, StampBlend::Replace][choice % 4])
            }
            Paint => (dab.paint_layer, dab.paint_opacity) = (choice as u8, level as u8),
            PaintChannel => (dab.channel, dab.channel_value) = (choice as u8, level as u8),
            Raise | Lower | Smooth => {}
        }
        if let Some(&mask_hash) = masks.get(pick(10, 14) as usize) {
            let (mask_angle, mask_flags, mask_aspect_q8) =
                (pick(11, 65_536) as u16, pick(12, 8) as u8, 64 + pick(13, 700) as u16);
            dab = Dab { mask_hash, mask_angle, mask_flags, mask_aspect_q8, ..dab };
        }
        dab
    };
    (0..count).map(dab).collect()
}

/// Its sides are no whole number of tiles.
pub fn sculpted<'a>(strokes: impl IntoIterator<Item = &'a [Dab]>) -> Sculpture {
    let mut ground = Sculpture::new(Grid::new([301, 203], 730).unwrap());
    MaskShape::ALL.iter().for_each(|shape| ground.add_mask(&shape.mask()));
    strokes.into_iter().for_each(|stroke| ground.apply(stroke).unwrap());
    ground
}

/// If this fails, every saved terrain has changed shape. The digests are not to be updated.
#[test]
fn dabs_give_the_pinned_tiles_on_any_number_of_threads() {
    let dabs = varied_dabs(400);
    for threads in [1, 2, 5] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let digests = [0, 20, 400].map(|count| pool.install(|| sculpted([&dabs[..count]]).field().digest()));
        assert_eq!(
            digests.map(|digest| format!("{digest:016x}")),
            ["f34757de35ae33ce", "179a7498665c28a0", "4375559973eaafd0"]
        );
    }
}

#[test]
fn the_tiles_do_not_depend_on_how_the_dabs_were_divided_into_strokes() {
    let dabs = varied_dabs(300);
    let [singly, by_sevens, at_once] = [1, 7, 300].map(|length| sculpted(dabs.chunks(length)));
    assert_eq!([by_sevens.field().digest(), at_once.field().digest()], [singly.field().digest(); 2]);
    assert_eq!(singly.replayed(120).field().digest(), sculpted([&dabs[..120]]).field().digest());
    assert_eq!(at_once.dabs_since(&singly.replayed(120)).unwrap(), dabs[120..]);
    assert_eq!(at_once.dabs_since(&sculpted([&dabs[1..121]])), None);
}

#[test]
fn tiles_agree_along_the_edges_that_they_share() {
    let ground = sculpted([&varied_dabs(300)[..]]);
    let (field, mut random) = (ground.field(), Rng::with_seed(1));
    for _ in 0..2000 {
        let on_edge = [[64 * random.u32(1..5), random.u32(..203)], [random.u32(..301), 64 * random.u32(1..4)]];
        // The extremes of one post are read from every tile that has it.
        for post in on_edge {
            assert_eq!(field.extremes(Posts { first: post, last: post }), [field.height(post); 2]);
        }
    }
}
