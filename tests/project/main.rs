//! Tests of what is shipped as a whole: the sample maps and the manual.

mod manual;
mod maps;

use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The files of one of the project's folders that have `extension`. There must be some.
fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = root().join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = paths.filter(|path| path.extension().is_some_and(|own| own == extension)).collect();
    assert!(!files.is_empty());
    files
}
