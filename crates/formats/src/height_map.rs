//! Height maps and brush masks: 16-bit grey pictures, and raw squares of 16-bit values.
//!
//! A picture's top is north (-Z), which is a [`Mask`]'s last row.

use std::path::Path;

use hammerite_core::sculpting::Mask;
use image::{ExtendedColorType, ImageEncoder};

use crate::textures::decode_picture;
use crate::{FileError, limits, read_limited, save_atomically};

/// The extensions of the files that can be read. The first three can also be written.
pub const EXTENSIONS: &[&str] = &["png", "r16", "raw", "tga", "jpg", "jpeg"];

/// Reads a picture of any depth as grey, or a raw file of little-endian values.
pub fn read(path: &Path) -> Result<Mask, FileError> {
    let (size, values) = if is_raw(path) {
        let bytes = read_limited(path, limits::FILE_BYTES)?;
        let side = (bytes.len() / 2).isqrt();
        if 2 * side * side != bytes.len() {
            return Err(FileError::new(
                path,
                format!("has {} bytes, which is no square of 16-bit values", bytes.len()),
            ));
        }
        ([side as u32; 2], bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect())
    } else {
        let picture = decode_picture(path)?.into_luma16();
        (picture.dimensions().into(), picture.into_raw())
    };
    Mask::new(size, upside_down(&values, size)).map_err(|cause| FileError::new(path, cause.to_string()))
}

/// Saves a 16-bit PNG, or a raw file if `path` is named as one.
pub fn save(path: &Path, mask: &Mask) -> Result<(), FileError> {
    let (size @ [width, height], mut bytes) = (mask.size(), Vec::new());
    let values = upside_down(mask.values(), size);
    if !is_raw(path) {
        image::codecs::png::PngEncoder::new(&mut bytes)
            .write_image(bytemuck::cast_slice(&values), width, height, ExtendedColorType::L16)
            .map_err(|error| FileError::new(path, format!("cannot be saved: {error}")))?;
    } else if width == height {
        bytes.extend(values.into_iter().flat_map(u16::to_le_bytes));
    } else {
        return Err(FileError::new(path, "a raw height map does not say its size, so it must be square. Save a PNG"));
    }
    save_atomically(path, &bytes)
}

fn is_raw(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("r16") || ending.eq_ignore_ascii_case("raw"))
}

fn upside_down(values: &[u16], [width, _]: [u32; 2]) -> Vec<u16> {
    values.rchunks(width.max(1) as usize).flatten().copied().collect()
}
