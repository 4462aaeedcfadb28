//! `NAME.material`: the synthesizer's parameters for the texture beside it, in RON.

use std::path::{Path, PathBuf};

use hammerite_material::Params;

use crate::{FileError, decode_text, limits, read_limited, save_atomically};

pub(super) const EXTENSION: &str = "material";

/// Where the parameters of the picture at `picture` are kept.
pub fn params_path(picture: &Path) -> PathBuf {
    picture.with_extension(EXTENSION)
}

/// Reads parameters. Those left out are stone's.
pub fn read_params(path: &Path) -> Result<Params, FileError> {
    let params: Params = ron::from_str(&decode_text(&read_limited(path, limits::TEXTURE_NOTE_BYTES)?))
        .map_err(|error| FileError::new(path, error.code).at_line(error.span.start.line))?;
    params.check().map_err(|cause| FileError::new(path, cause))?;
    Ok(params)
}

/// Saves parameters.
pub fn save_params(path: &Path, params: &Params) -> Result<(), FileError> {
    let style = ron::ser::PrettyConfig::new().new_line("\n");
    let text = ron::ser::to_string_pretty(params, style).map_err(|error| FileError::new(path, error))?;
    save_atomically(path, (text + "\n").as_bytes())
}
