//! Smaller copies of a picture, for distant walls and thumbnails.

use glam::Vec3;

use crate::picture::byte;
use crate::{Metal, Picture, Rgba, srgb};

/// What a picture holds, which decides how four texels become one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halving {
    /// sRGB colour, averaged as light. Transparent texels lend no colour.
    Colour,
    /// A normal map. The mean normal is made unit length again.
    Normal,
    /// A specular map. Metal codes are voted on, never averaged.
    Specular,
}

impl Halving {
    /// The picture at half the size, rounded down, and at least one texel.
    pub fn halve(self, picture: &Picture) -> Picture {
        match self {
            Self::Colour => halve_with(picture, mean_colour),
            Self::Normal => halve_with(picture, mean_normal),
            Self::Specular => halve_with(picture, mean_specular),
        }
    }
}

/// Every level below `picture`, down to one texel.
pub fn mip_chain(picture: &Picture, halving: Halving) -> Vec<Picture> {
    let next = |level: &Picture| (level.texels.len() > 1).then(|| halving.halve(level));
    std::iter::successors(next(picture), next).collect()
}

/// A mask and every level below it, with each hole in the colour of what is round it. Filtering would otherwise
/// tint the rims with whatever the holes were painted in.
pub fn mask_levels(mask: &Picture) -> Vec<Picture> {
    let mut levels: Vec<Picture> = std::iter::once(mask.clone()).chain(mip_chain(mask, Halving::Colour)).collect();
    for index in (1..levels.len()).rev() {
        let (fine, coarse) = (&levels[index - 1], &levels[index]);
        levels[index - 1] = Picture::from_fn(fine.width, fine.height, |x, y| match fine.at(x, y) {
            [.., 0] => {
                let [red, green, blue, _] = coarse.stretched(x, y, fine.size());
                [red, green, blue, 0]
            }
            seen => seen,
        });
    }
    levels
}

fn halve_with(picture: &Picture, mean: impl Fn([Rgba; 4]) -> Rgba) -> Picture {
    let (width, height) = ((picture.width / 2).max(1), (picture.height / 2).max(1));
    // With an odd size the pairs are spread evenly, so that the levels stay in register.
    let pair = |at: u32, half: u32, whole: u32| {
        let first = (u64::from(2 * at + 1) * u64::from(whole) / u64::from(2 * half)) as u32;
        (first.saturating_sub(1), first)
    };
    let columns: Vec<_> = (0..width).map(|x| pair(x, width, picture.width)).collect();
    let mut texels = Vec::with_capacity(width as usize * height as usize);
    for (top, bottom) in (0..height).map(|y| pair(y, height, picture.height)) {
        texels.extend(columns.iter().map(|&(left, right)| {
            mean([picture.at(left, top), picture.at(right, top), picture.at(left, bottom), picture.at(right, bottom)])
        }));
    }
    Picture { width, height, texels }
}

fn mean_channel(texels: [Rgba; 4], channel: usize) -> u8 {
    ((texels.iter().map(|texel| u16::from(texel[channel])).sum::<u16>() + 2) / 4) as u8
}

fn mean_colour(texels: [Rgba; 4]) -> Rgba {
    let weight = |texel: Rgba| f32::from(texel[3]) + 1.0 / 256.0;
    let light: Vec3 = texels.into_iter().map(|texel| srgb::decode_rgb(texel) * weight(texel)).sum();
    srgb::encode_rgb(light / texels.into_iter().map(weight).sum::<f32>(), mean_channel(texels, 3))
}

fn mean_normal(texels: [Rgba; 4]) -> Rgba {
    let decode = |[x, y, ..]: Rgba| {
        let (x, y) = (f32::from(x) / 127.5 - 1.0, f32::from(y) / 127.5 - 1.0);
        Vec3::new(x, y, (1.0 - x * x - y * y).max(0.0).sqrt())
    };
    let normal = texels.into_iter().map(decode).sum::<Vec3>().normalize_or(Vec3::Z) * 0.5 + 0.5;
    [byte(normal.x), byte(normal.y), mean_channel(texels, 2), mean_channel(texels, 3)]
}

fn mean_specular(texels: [Rgba; 4]) -> Rgba {
    let codes = texels.map(|texel| texel[1]);
    let plain = codes.into_iter().filter(|&code| code < Metal::FIRST_CODE).map(u16::from);
    let plain_count = plain.clone().count() as u16;
    let green = if plain_count > 2 {
        ((plain.sum::<u16>() + plain_count / 2) / plain_count) as u8
    } else {
        let votes = |code: u8| codes.into_iter().filter(|&other| other == code).count();
        codes.into_iter().max_by_key(|&code| (code >= Metal::FIRST_CODE, votes(code), code)).unwrap_or(codes[0])
    };
    [mean_channel(texels, 0), green, mean_channel(texels, 2), mean_channel(texels, 3)]
}
