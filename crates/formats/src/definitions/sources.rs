//! Which definition files a map uses.

use std::path::{Path, PathBuf};

use hammerite_core::Map;

use super::EXTENSIONS;
use crate::extension_of;

/// On the map: its definition files, from its folder, divided by semicolons.
pub const DEFINITIONS_KEY: &str = "game/definitions";

/// The files in `definitions` in the map's `folder`, then the FGD that TrenchBroom noted, then those that it names.
pub fn definition_files(map: &Map, folder: &Path) -> Vec<PathBuf> {
    let listed = folder.join("definitions").read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<PathBuf> = listed.filter(|path| EXTENSIONS.contains(&extension_of(path).as_str())).collect();
    files.sort();
    let imported_from = map.properties.text(crate::import::keys::FOLDER).map_or(folder.into(), |it| folder.join(it));
    let noted = map.properties.text("_tb_def").and_then(|name| name.strip_prefix("external:"));
    let noted = noted.map(|name| imported_from.join(name.replace('\\', "/")));
    files.extend(noted.filter(|path| extension_of(path) == "fgd" && path.is_file()));
    let named = map.properties.text(DEFINITIONS_KEY).unwrap_or_default().split(';').map(str::trim);
    files.extend(named.filter(|name| !name.is_empty()).map(|name| folder.join(name.replace('\\', "/"))));
    files
}
