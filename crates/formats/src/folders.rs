//! Where the editor keeps what belongs to the user and not to a map.

use std::path::{Path, PathBuf};

/// The user's own folders.
#[derive(Clone, Debug)]
pub struct Folders {
    /// Settings.
    pub config: PathBuf,
    /// Recovery journals and backups.
    pub state: PathBuf,
}

impl Folders {
    /// The platform's usual places. A user with no home gets the temporary folder.
    pub fn of_user() -> Self {
        let Some(usual) = directories::ProjectDirs::from("", "", "hammerite") else {
            return Self::under(&std::env::temp_dir().join("hammerite"));
        };
        Self { config: usual.config_dir().into(), state: usual.state_dir().unwrap_or(usual.data_local_dir()).into() }
    }

    /// Everything inside `root`.
    pub fn under(root: &Path) -> Self {
        Self { config: root.join("config"), state: root.join("state") }
    }
}
