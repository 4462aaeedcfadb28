//! One place that textures come from: a folder, a WAD, or memory.

use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{Hotspot, Params, Picture, name_key, names};

/// Something that is read when it is first needed.
pub struct Source<T> {
    pub(crate) stamp: u64,
    read: Arc<dyn Fn() -> Result<T, String> + Send + Sync>,
}

impl<T> Source<T> {
    /// `read` gives the thing, or the reason why not. `stamp` differs whenever its answer may.
    pub fn new(stamp: u64, read: impl Fn() -> Result<T, String> + Send + Sync + 'static) -> Self {
        Self { stamp, read: Arc::new(read) }
    }

    pub(crate) fn read(&self) -> Result<T, String> {
        (self.read)()
    }
}

impl<T> Clone for Source<T> {
    fn clone(&self) -> Self {
        Self { stamp: self.stamp, read: self.read.clone() }
    }
}

/// Pictures by name, with their parameters and hotspots.
#[derive(Clone, Default)]
pub struct Shelf {
    pub(crate) label: String,
    pub(crate) pictures: FxHashMap<String, ShelvedPicture>,
    pub(crate) params: FxHashMap<String, Source<Params>>,
    pub(crate) hotspots: FxHashMap<String, Source<Vec<Hotspot>>>,
    /// From an imported level's spelling to the picture's key.
    pub(crate) spellings: FxHashMap<String, String>,
    /// From any spelling without its folders to the picture's key.
    pub(crate) last_parts: FxHashMap<String, String>,
}

#[derive(Clone)]
pub(crate) struct ShelvedPicture {
    pub(crate) name: String,
    pub(crate) file: Option<PathBuf>,
    pub(crate) source: Source<Picture>,
}

impl Shelf {
    /// An empty shelf, which the browser calls `label`.
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    /// Adds a picture, or replaces the one with that name. `file` is where it lies, if it has a file to itself.
    pub fn add_picture(&mut self, name: &str, file: Option<PathBuf>, source: Source<Picture>) {
        let key = name_key(name);
        let spellings = names::imported_spellings(&key);
        for spelling in spellings.iter().chain([&key]) {
            self.last_parts.entry(names::last_part(spelling).to_owned()).or_insert_with(|| key.clone());
        }
        self.spellings.extend(spellings.into_iter().map(|spelling| (spelling, key.clone())));
        self.pictures.insert(key, ShelvedPicture { name: name.to_owned(), file, source });
    }

    /// Adds the parameters with which the maps of the texture `name` are painted.
    pub fn add_params(&mut self, name: &str, source: Source<Params>) {
        self.params.insert(name_key(name), source);
    }

    /// Adds the rectangles of the trim sheet `name`.
    pub fn add_hotspots(&mut self, name: &str, source: Source<Vec<Hotspot>>) {
        self.hotspots.insert(name_key(name), source);
    }

    /// Differs when anything on the shelf does.
    pub(crate) fn stamp(&self) -> u64 {
        let pictures = self.pictures.iter().map(|(key, picture)| (key, picture.source.stamp));
        let params = self.params.iter().map(|(key, source)| (key, source.stamp));
        let hotspots = self.hotspots.iter().map(|(key, source)| (key, source.stamp));
        let each = pictures.chain(params).chain(hotspots);
        each.fold(0, |sum, (key, stamp)| sum.wrapping_add(xxhash_rust::xxh3::xxh3_64_with_seed(key.as_bytes(), stamp)))
    }
}
