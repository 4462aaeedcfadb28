//! `NAME.material`: the synthesizer's parameters for the texture beside it, in RON.

use std::path::{Path, PathBuf};

use hammerite_material::Params;

use crate::text::{from_ron, read_text};
use crate::{FileError, limits, save_atomically};

pub(super) const EXTENSION: &str = "material";

/// Where the parameters of the picture at `picture` are kept.
pub fn params_path(picture: &Path) -> PathBuf {
    picture.with_extension(EXTENSION)
}

/// Reads parameters. Those left out are stone's.
pub fn read_params(path: &Path) -> Result<Params, FileError> {
    let params: Params = read_text(path, limits::TEXTURE_NOTE_BYTES, |text| from_ron(text))?;
    params.check().map_err(|cause| FileError::new(path, cause))?;
    Ok(params)
}

/// Saves parameters.
pub fn save_params(path: &Path, params: &Params) -> Result<(), FileError> {
    let style = ron::ser::PrettyConfig::new().new_line("\n");
    let text = ron::ser::to_string_pretty(params, style).map_err(|error| FileError::new(path, error))?;
    save_atomically(path, (text + "\n").as_bytes())
}
