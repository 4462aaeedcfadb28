use hammerite_material::*;
use xxhash_rust::xxh3::xxh3_64;

fn speckled(width: u32, height: u32) -> Picture {
    Picture::from_fn(width, height, |x, y| {
        let [red, green, blue, alpha, ..] = xxh3_64(&(x / 2 + 1000 * (y / 2)).to_le_bytes()).to_le_bytes();
        [red, green, blue, if alpha < 16 { 0 } else { 255 }]
    })
}

fn square_on_ground(square: [u8; 3], ground: [u8; 3]) -> Picture {
    Picture::from_fn(64, 64, |x, y| {
        let [red, green, blue] = if (16..48).contains(&x) && (16..48).contains(&y) { square } else { ground };
        [red, green, blue, 255]
    })
}

#[test]
fn darker_is_lower_with_x_right_and_y_up() {
    let picture = square_on_ground([220; 3], [40; 3]);
    let normal = paint(&picture, &Params::STONE).normal;
    assert!(normal.at(32, 32)[3] > 250 && normal.at(4, 4)[3] < 5);
    assert!(normal.at(47, 32)[0] > 160 && normal.at(16, 32)[0] < 96);
    assert!(normal.at(32, 16)[1] > 160 && normal.at(32, 47)[1] < 96);
    assert!(normal.at(14, 32)[2] < 200 && normal.at(32, 32)[2] == 255);
    assert!(paint(&picture, &Params { inverted: true, ..Params::STONE }).normal.at(32, 32)[3] < 5);
}

#[test]
fn maps_tile_as_the_picture_does_at_any_size() {
    for (width, height) in [(1, 1), (1, 9), (3, 2), (70, 131)] {
        let roll =
            |picture: &Picture| Picture::from_fn(width, height, |x, y| picture.at((x + 37) % width, (y + 5) % height));
        let (picture, params) = (speckled(width, height), Params { softness: 2.5, ..Params::ORE });
        let (plain, rolled) = (paint(&picture, &params), paint(&roll(&picture), &params));
        assert_eq!(
            [roll(&plain.normal), roll(&plain.specular)],
            [(*rolled.normal).clone(), (*rolled.specular).clone()]
        );
    }
}

#[test]
fn transparent_texels_and_flat_parameters_give_flat_normals() {
    let picture = speckled(64, 64);
    let normal = paint(&picture, &Params::BRICK).normal;
    let holes: Vec<_> = picture.texels.iter().zip(&normal.texels).filter(|(colour, _)| colour[3] == 0).collect();
    assert!(!holes.is_empty() && holes.iter().all(|(_, normal)| **normal == [128, 128, 255, 255]));
    assert_eq!(paint(&picture, &Params::FLAT), Maps::flat(64, 64));
}

#[test]
fn an_inclusion_has_its_own_smoothness_height_metal_and_glow() {
    let inclusion = Inclusion {
        colour: [20, 60, 160],
        ground: [150; 3],
        smoothness: 0.8,
        height: 0.0,
        metal: Some(Metal::Copper),
        glow: 0.2,
    };
    let maps =
        paint(&square_on_ground([30, 70, 150], [160; 3]), &Params { inclusion: Some(inclusion), ..Params::STONE });
    assert_eq!(maps.specular.at(32, 32), [204, 234, 0, 51]);
    assert_eq!(maps.specular.at(4, 4), specular_texel(&Params::STONE, 0.0));
    assert!(maps.normal.at(32, 32)[3] < 10);
}

#[test]
fn the_specular_texel_follows_labpbr() {
    assert_eq!(Metal::ALL.map(|metal| metal as u8), [230, 231, 232, 233, 234, 235, 236, 237, 255]);
    let mirror = Params { smoothness: 1.0, reflectance: 1.0, porosity: 1.0, ..Params::FLAT };
    assert_eq!(specular_texel(&mirror, 1.0), [255, 229, 64, 255]);
}

#[test]
fn a_pack_survives_being_read_and_written() {
    let pack = Picture::from_fn(255, 1, |x, _| [7, x as u8 + 1, 9, x as u8 + 1]);
    let maps = Maps { normal: Maps::flip_green(&pack).into(), specular: Maps::specular_from_pack(&pack).into() };
    assert_eq!([maps.specular.at(253, 0)[3], maps.specular.at(254, 0)[3], maps.normal.at(127, 0)[1]], [255, 0, 128]);
    assert_eq!(maps.to_pack(), [pack.clone(), pack]);
}

#[test]
fn mips_keep_normals_unit_length_and_never_average_metal_codes() {
    let pair = |left, right| Picture { width: 2, height: 1, texels: vec![left, right] };
    // Flat, and tilted by a right angle: half way is 45°, whose sine is 0.707.
    assert_eq!(Halving::Normal.halve(&pair(FLAT_NORMAL, [255, 128, 255, 255])).at(0, 0)[0], 218);
    assert_eq!(Halving::Colour.halve(&pair([0, 0, 0, 255], [255; 4])).at(0, 0), [188, 188, 188, 255]);
    let codes = [10, 230, 237, 20, 255];
    let specular = Picture::from_fn(33, 20, |x, y| [0, codes[(x * x + y * 3) as usize % 5], 0, 0]);
    let chain = mip_chain(&specular, Halving::Specular);
    assert_eq!(
        chain.iter().map(|level| (level.width, level.height)).collect::<Vec<_>>(),
        [(16, 10), (8, 5), (4, 2), (2, 1), (1, 1)]
    );
    assert!(chain.iter().flat_map(|level| &level.texels).all(|texel| texel[1] <= 20 || codes.contains(&texel[1])));
}

/// These change only when the painting is meant to. On another platform a difference is a bug.
#[test]
fn the_bytes_are_the_same_everywhere() {
    let digest = |maps: Maps| {
        let smallest = mip_chain(&maps.normal, Halving::Normal).swap_remove(1);
        xxh3_64(&[maps.normal.bytes(), maps.specular.bytes(), smallest.bytes()].concat())
    };
    let painted = PRESETS.map(|(_, params)| digest(paint(&speckled(96, 80), &params)));
    assert_eq!(
        painted,
        [1235335688455946635, 13402360479300917832, 589326640513774237, 9087942172375770760, 1219621747837486233]
    );
    assert_eq!(
        ["brick", "rock"].map(|name| Library::default().get(name).digest),
        [730099916424554357, 13173563713519101205]
    );
}
