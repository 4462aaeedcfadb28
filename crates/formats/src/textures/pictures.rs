//! PNG, JPEG and TGA.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use hammerite_material::{Maps, Picture};
use image::{ExtendedColorType, ImageEncoder, ImageFormat, ImageReader};

use crate::disk::save_together;
use crate::{FileError, limits, read_limited, save_atomically};

/// Reads a picture of any depth or palette as 8-bit colour with alpha.
pub fn read_picture(path: &Path) -> Result<Picture, FileError> {
    eight_bit(decode_picture(path)?).map_err(|cause| FileError::new(path, cause))
}

/// The same for a PNG or a JPEG in memory.
pub(crate) fn picture_from_bytes(bytes: &[u8]) -> Result<Picture, String> {
    eight_bit(decode(bytes, None)?)
}

/// Reads a picture at its own depth.
pub(crate) fn decode_picture(path: &Path) -> Result<image::DynamicImage, FileError> {
    decode(&read_limited(path, limits::FILE_BYTES)?, ImageFormat::from_path(path).ok())
        .map_err(|cause| FileError::new(path, cause))
}

fn broken(cause: impl std::fmt::Display) -> String {
    format!("is not a picture that can be read: {cause}")
}

fn eight_bit(picture: image::DynamicImage) -> Result<Picture, String> {
    let texels = picture.into_rgba8();
    Picture::from_bytes(texels.width(), texels.height(), &texels).ok_or_else(|| broken("it has no texels"))
}

/// The content decides the format, but a TGA has no signature.
fn decode(bytes: &[u8], by_name: Option<ImageFormat>) -> Result<image::DynamicImage, String> {
    let mut reader = ImageReader::new(Cursor::new(bytes));
    by_name.into_iter().for_each(|format| reader.set_format(format));
    let mut reader = reader.with_guessed_format().map_err(broken)?;
    let mut most = image::Limits::default();
    (most.max_image_width, most.max_image_height) = (Some(limits::PICTURE_SIDE), Some(limits::PICTURE_SIDE));
    reader.limits(most);
    reader.decode().map_err(|error| match error {
        image::ImageError::Limits(_) => {
            broken(format!("it is more than {} texels across, or 512 MiB in all", limits::PICTURE_SIDE))
        }
        other => broken(other),
    })
}

/// Saves a picture as a PNG.
pub fn save_picture(path: &Path, picture: &Picture) -> Result<(), FileError> {
    save_atomically(path, &encode_png(path, picture)?)
}

/// `NAME_normal.png` and `NAME_specular.png` in `folder`, or a labPBR pack's `NAME_n.png` and `NAME_s.png`.
pub fn map_paths(folder: &Path, name: &str, labpbr: bool) -> [PathBuf; 2] {
    if labpbr { ["n", "s"] } else { ["normal", "specular"] }.map(|ending| folder.join(format!("{name}_{ending}.png")))
}

/// Saves both maps at their [`map_paths`], or neither.
pub fn save_maps(folder: &Path, name: &str, maps: &Maps, labpbr: bool) -> Result<Vec<PathBuf>, FileError> {
    let pack = labpbr.then(|| maps.to_pack());
    let pictures = pack.as_ref().map_or([&*maps.normal, &*maps.specular], <[_; 2]>::each_ref);
    let mut files = Vec::new();
    for (path, picture) in map_paths(folder, name, labpbr).into_iter().zip(pictures) {
        files.push((path.clone(), encode_png(&path, picture)?));
    }
    save_together(&files)?;
    Ok(files.into_iter().map(|(path, _)| path).collect())
}

/// The bytes of a PNG that is meant for `path`.
pub(crate) fn encode_png(path: &Path, picture: &Picture) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    image::codecs::png::PngEncoder::new(&mut bytes)
        .write_image(picture.bytes(), picture.width, picture.height, ExtendedColorType::Rgba8)
        .map_err(|error| FileError::new(path, format!("cannot be saved: {error}")))?;
    Ok(bytes)
}
