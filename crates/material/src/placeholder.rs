//! What a wall wears when its texture cannot be had.

use ab_glyph::{Font, FontRef, point};

use crate::Picture;

const SIDE: u32 = 256;
const LETTERS_A_LINE: usize = 18;
const LINES: usize = 4;
const LETTER_HEIGHT: f32 = 25.0;
const LETTER_WIDTH: f32 = 13.0;

/// A checker with `name` written on it. It is grey, so that the light bounced off it keeps its colour.
pub(crate) fn labelled_checker(name: &str) -> Picture {
    let mut picture = Picture::filled(SIDE, SIDE, [0; 4]);
    let letters: Vec<char> = name.chars().collect();
    let lines: Vec<&[char]> =
        letters[letters.len().saturating_sub(LETTERS_A_LINE * LINES)..].chunks(LETTERS_A_LINE).collect();
    let top = (SIDE as f32 - lines.len() as f32 * LETTER_HEIGHT) / 2.0;
    for (index, texel) in picture.texels.iter_mut().enumerate() {
        let (x, y) = (index as u32 % SIDE, index as u32 / SIDE);
        let from_middle = (y as f32 + 0.5 - SIDE as f32 / 2.0).abs() - (SIDE as f32 / 2.0 - top);
        *texel = match from_middle {
            ..6.0 => [58, 56, 64, 255],
            ..9.0 => [214, 84, 170, 255],
            _ if (x / 64 + y / 64) % 2 == 0 => [158, 156, 162, 255],
            _ => [112, 110, 118, 255],
        };
    }
    for (number, line) in lines.iter().enumerate() {
        write_centred(&mut picture, line, top + (number as f32 + 0.78) * LETTER_HEIGHT);
    }
    picture
}

fn write_centred(picture: &mut Picture, line: &[char], baseline: f32) {
    let Ok(font) = FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR) else { return };
    let left = (SIDE as f32 - line.len() as f32 * LETTER_WIDTH) / 2.0;
    for (column, &letter) in line.iter().enumerate() {
        let position = point(left + column as f32 * LETTER_WIDTH, baseline);
        let glyph = font.glyph_id(letter).with_scale_and_position(LETTER_HEIGHT, position);
        let Some(outline) = font.outline_glyph(glyph) else { continue };
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, coverage| {
            let (x, y) = ((corner.x as u32 + x) % SIDE, (corner.y as u32 + y) % SIDE);
            for channel in &mut picture.texels[(y * SIDE + x) as usize][..3] {
                *channel += (f32::from(255 - *channel) * coverage.min(1.0)) as u8;
            }
        });
    }
}
