//! Finds textures by name, and remembers those that it has loaded.

use std::hash::BuildHasher;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use glam::UVec2;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::builtin::{self, Recipe};
use crate::shelf::ShelvedPicture;
use crate::texture::OwnMaps;
use crate::{Halving, Hotspot, Maps, Params, Picture, Shelf, Source, Texture, name_key, names, placeholder};

/// The endings of pictures that belong to another: emission, our two maps, and a labPBR pack's two.
const COMPANIONS: [&str; 5] = ["_emission", "_normal", "_specular", "_n", "_s"];
const UNTEXTURED: [u8; 4] = [170, 170, 170, 255];

/// Every texture that a map can name. It is a value: clones are cheap, and a change makes a new library, which keeps
/// the loaded textures that the change did not reach. The default has only the built-in textures.
#[derive(Clone, Default)]
pub struct Library(Arc<Contents>);

#[derive(Default)]
struct Contents {
    memory: Shelf,
    shelves: Arc<[Shelf]>,
    /// Parameters that are being tried out, by key.
    trials: FxHashMap<String, Option<Params>>,
    loaded: RwLock<FxHashMap<String, (u64, Arc<Texture>)>>,
    listings: OnceLock<Vec<Listing>>,
}

/// A texture as the browser lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    /// What a face calls it.
    pub name: String,
    /// The name in the form in which names are compared.
    pub key: String,
    /// Its shelf, and its folders there.
    pub folder: String,
}

enum Colour<'a> {
    Shelved(&'a ShelvedPicture),
    BuiltIn(&'static Recipe),
}

/// Where each part of one texture comes from.
struct Parts<'a> {
    colour: Colour<'a>,
    companions: [Option<&'a Source<Picture>>; COMPANIONS.len()],
    params: Option<&'a Source<Params>>,
    hotspots: Option<&'a Source<Vec<Hotspot>>>,
}

impl Library {
    /// A library that looks on each shelf in turn, and then among the built-in textures.
    pub fn new(shelves: Vec<Shelf>) -> Self {
        Self(Arc::new(Contents { shelves: shelves.into(), ..Contents::default() }))
    }

    /// This library with other shelves. It is the same library if they hold the same things.
    pub fn with_shelves(&self, shelves: Vec<Shelf>) -> Self {
        if shelves.iter().map(Shelf::stamp).eq(self.0.shelves.iter().map(Shelf::stamp)) {
            return self.clone();
        }
        self.changed(|contents| contents.shelves = shelves.into())
    }

    /// This library with a picture from memory, which wins over any file of that name.
    pub fn with_picture(&self, name: &str, picture: Picture) -> Self {
        let stamp = xxhash_rust::xxh3::xxh3_64_with_seed(picture.bytes(), picture.width.into());
        self.changed(|contents| {
            contents.memory.label = "memory".into();
            contents.memory.add_picture(name, None, Source::new(stamp, move || Ok(picture.clone())));
        })
    }

    /// This library with one texture's maps painted by `params`, whatever is saved beside it.
    pub fn with_trial(&self, name: &str, params: Option<Params>) -> Self {
        let texture = Arc::new(self.get(name).repainted(params.clone()));
        let library = self.changed(|contents| _ = contents.trials.insert(self.home_key(name), params));
        library.remember(name_key(name), texture);
        library
    }

    /// This library with one texture as it is saved.
    pub fn without_trial(&self, name: &str) -> Self {
        self.changed(|contents| _ = contents.trials.remove(&self.home_key(name)))
    }

    /// Whether this texture's parameters are being tried out.
    pub fn has_trial(&self, name: &str) -> bool {
        self.0.trials.contains_key(&self.home_key(name))
    }

    /// Whether `other` is a clone of this library.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The texture with this name, loaded now if need be. One that cannot be had is a labelled checker.
    pub fn get(&self, name: &str) -> Arc<Texture> {
        // No lock is held while loading: painting runs on the thread pool, whose threads may be asking too.
        self.loaded(name).unwrap_or_else(|| self.remember(name_key(name), Arc::new(self.load(name))))
    }

    /// The texture with this name, if it is loaded already.
    pub fn loaded(&self, name: &str) -> Option<Arc<Texture>> {
        let loaded = self.0.loaded.read().unwrap_or_else(PoisonError::into_inner);
        loaded.get(&name_key(name)).map(|(_, texture)| texture.clone())
    }

    /// Whether there is a picture with this name, readable or not.
    pub fn contains(&self, name: &str) -> bool {
        self.find(&name_key(name)).is_some()
    }

    /// The texture's width and height.
    pub fn size(&self, name: &str) -> UVec2 {
        self.get(name).colour.size()
    }

    /// The key of the picture that `name` leads to. Two spellings of one texture have the same.
    pub fn home_key(&self, name: &str) -> String {
        let key = name_key(name);
        self.find(&key).map_or(key, |(home, _)| home)
    }

    /// The file that holds this texture's colour and nothing else.
    pub fn file(&self, name: &str) -> Option<PathBuf> {
        match self.find(&name_key(name))?.1 {
            Colour::Shelved(picture) => picture.file.clone(),
            Colour::BuiltIn(_) => None,
        }
    }

    /// A number that differs, between libraries, when this texture may.
    pub fn stamp(&self, name: &str) -> u64 {
        let Some((home, parts)) = self.parts(&name_key(name)) else { return 0 };
        let colour = match parts.colour {
            Colour::Shelved(picture) => Some(picture.source.stamp),
            Colour::BuiltIn(_) => None,
        };
        let pictures = parts.companions.map(|source| source.map(|source| source.stamp));
        let beside = (parts.params.map(|source| source.stamp), parts.hotspots.map(|source| source.stamp));
        let trial = self.0.trials.get(&home).map(|params| format!("{params:?}"));
        FxBuildHasher.hash_one((home, colour, pictures, beside, trial))
    }

    /// The colour picture, halved until it fits in `side`, and its whole size or the reason why it is missing.
    /// Nothing is kept, so that thousands can be shown.
    pub fn thumbnail(&self, name: &str, side: u32) -> (Picture, Result<UVec2, String>) {
        let read = match self.find(&name_key(name)) {
            Some((_, Colour::Shelved(picture))) => read_picture(&picture.source),
            Some((_, Colour::BuiltIn(_))) => Ok(self.get(name).appearance()),
            None => Err(not_found(name)),
        };
        let size = read.as_ref().map(Picture::size).map_err(String::clone);
        let mut picture = read.unwrap_or_else(|_| placeholder::labelled_checker(name));
        while picture.size().max_element() > side.max(1) {
            picture = Halving::Colour.halve(&picture);
        }
        (picture, size)
    }

    /// Every texture, shelf by shelf and in the order of their names. Maps and emission pictures are left out.
    pub fn listings(&self) -> &[Listing] {
        self.0.listings.get_or_init(|| {
            let mut listings = Vec::new();
            for shelf in self.shelves() {
                let first = listings.len();
                let own = shelf.pictures.iter().filter(|(key, _)| !self.is_companion(key));
                listings.extend(own.map(|(_, picture)| listing(&shelf.label, &picture.name)));
                listings[first..].sort_by(|a: &Listing, b| a.key.cmp(&b.key));
            }
            listings.extend(builtin::RECIPES.iter().map(|recipe| listing("built-in", recipe.name)));
            let mut seen = FxHashSet::default();
            listings.retain(|listing| seen.insert(listing.key.clone()));
            listings
        })
    }

    fn is_companion(&self, key: &str) -> bool {
        COMPANIONS.iter().filter_map(|ending| key.strip_suffix(ending)).any(|owner| self.find_exactly(owner).is_some())
    }

    fn shelves(&self) -> impl Iterator<Item = &Shelf> {
        std::iter::once(&self.0.memory).chain(self.0.shelves.iter())
    }

    fn find_exactly(&self, key: &str) -> Option<(String, Colour<'_>)> {
        let shelved = self.shelves().find_map(|shelf| {
            shelf.pictures.get_key_value(key).or_else(|| shelf.pictures.get_key_value(shelf.spellings.get(key)?))
        });
        match shelved {
            Some((home, picture)) => Some((home.clone(), Colour::Shelved(picture))),
            None => builtin::find(key).map(|recipe| (key.to_owned(), Colour::BuiltIn(recipe))),
        }
    }

    /// Failing an exact name, folders are ignored: an imported level's names have none, or another game's.
    fn find(&self, key: &str) -> Option<(String, Colour<'_>)> {
        self.find_exactly(key).or_else(|| {
            self.shelves().find_map(|shelf| {
                let (home, picture) = shelf.pictures.get_key_value(shelf.last_parts.get(names::last_part(key))?)?;
                Some((home.clone(), Colour::Shelved(picture)))
            })
        })
    }

    fn parts(&self, key: &str) -> Option<(String, Parts<'_>)> {
        let (home, colour) = self.find(key)?;
        let picture = |key: String| self.shelves().find_map(|shelf| Some(&shelf.pictures.get(&key)?.source));
        let parts = Parts {
            colour,
            companions: COMPANIONS
                .map(|ending| picture(format!("{home}{ending}")).or_else(|| picture(format!("{key}{ending}")))),
            params: self.shelves().find_map(|shelf| shelf.params.get(&home)),
            hotspots: self.shelves().find_map(|shelf| shelf.hotspots.get(&home)),
        };
        Some((home, parts))
    }

    fn load(&self, name: &str) -> Texture {
        if name.is_empty() {
            return Texture::plain(name, Picture::filled(256, 256, UNTEXTURED));
        }
        match self.parts(&name_key(name)) {
            Some((home, parts)) => {
                parts.read(name, self.0.trials.get(&home)).unwrap_or_else(|reason| Texture::stand_in(name, reason))
            }
            None => Texture::stand_in(name, not_found(name)),
        }
    }

    fn remember(&self, key: String, texture: Arc<Texture>) -> Arc<Texture> {
        let stamp = self.stamp(&key);
        let mut loaded = self.0.loaded.write().unwrap_or_else(PoisonError::into_inner);
        loaded.entry(key).or_insert((stamp, texture)).1.clone()
    }

    fn changed(&self, change: impl FnOnce(&mut Contents)) -> Self {
        let Contents { memory, shelves, trials, loaded, .. } = &*self.0;
        let mut contents = Contents {
            memory: memory.clone(),
            shelves: shelves.clone(),
            trials: trials.clone(),
            ..Contents::default()
        };
        change(&mut contents);
        let library = Self(Arc::new(contents));
        let mut kept = loaded.read().unwrap_or_else(PoisonError::into_inner).clone();
        kept.retain(|key, (stamp, _)| library.stamp(key) == *stamp);
        *library.0.loaded.write().unwrap_or_else(PoisonError::into_inner) = kept;
        library
    }
}

impl Parts<'_> {
    /// Fails only if the colour does. Any other part that cannot be read is left out, with a warning.
    fn read(&self, name: &str, trial: Option<&Option<Params>>) -> Result<Texture, String> {
        let mut warnings = Vec::new();
        let [emission, normal, specular, pack_normal, pack_specular] =
            self.companions.map(|source| read_picture(source?).map_err(|why| warnings.push(why)).ok());
        let own = OwnMaps {
            emission: emission.map(Arc::new),
            normal: normal.or(pack_normal.map(|pack| Maps::flip_green(&pack))).map(Arc::new),
            specular: specular.or(pack_specular.map(|pack| Maps::specular_from_pack(&pack))).map(Arc::new),
            relief: None,
        };
        let saved = self.params.and_then(|source| source.read().map_err(|why| warnings.push(why)).ok());
        let params = trial.cloned().or(saved.map(Some));
        let mut texture = match self.colour {
            Colour::Shelved(picture) => {
                Texture::new(name, read_picture(&picture.source)?.into(), own, params.flatten())
            }
            Colour::BuiltIn(recipe) => recipe.make(own, params),
        };
        if let Some(hotspots) = self.hotspots.and_then(|source| source.read().map_err(|why| warnings.push(why)).ok()) {
            texture.hotspots = hotspots;
        }
        Ok(Texture { warnings, ..texture })
    }
}

fn read_picture(source: &Source<Picture>) -> Result<Picture, String> {
    Some(source.read()?)
        .filter(Picture::is_whole)
        .ok_or_else(|| "the picture is empty, or not of its stated size".into())
}

fn not_found(name: &str) -> String {
    format!("no texture folder has a picture named \"{name}\"")
}

fn listing(shelf: &str, name: &str) -> Listing {
    let folder = name.rsplit_once('/').map_or(shelf.to_owned(), |(folders, _)| format!("{shelf}/{folders}"));
    Listing { name: name.to_owned(), key: name_key(name), folder }
}
