//! Which textures the browser lists.

use std::collections::BTreeMap;

use hammerite_edit::{Editor, Usage};
use hammerite_material::{Library, name_key};
use rustc_hash::FxHashMap;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Filter {
    #[default]
    All,
    Recent,
    Used,
    Missing,
    Folder(String),
}

/// The lists are worked out again only when what they come from changes.
#[derive(Default)]
pub struct Catalogue {
    usage: Usage,
    library: Option<Library>,
    asked: (Filter, String, Vec<String>),
    /// Each folder, and how many textures are in it.
    pub folders: BTreeMap<String, usize>,
    /// The names in the map that lead to each texture, by its key.
    spellings: FxHashMap<String, Vec<String>>,
    pub missing: Vec<String>,
    pub shown: Vec<String>,
}

impl Catalogue {
    pub fn follow(&mut self, editor: &Editor, filter: &Filter, query: &str) {
        let library = &editor.textures;
        let is_new_library = !self.library.as_ref().is_some_and(|old| old.is_same(library));
        if is_new_library {
            self.library = Some(library.clone());
            self.folders.clear();
            library.listings().iter().for_each(|listing| *self.folders.entry(listing.folder.clone()).or_default() += 1);
        }
        let mut is_stale = self.usage.follow(editor.map()) || is_new_library;
        if is_stale {
            self.spellings.clear();
            for name in self.usage.names() {
                self.spellings.entry(library.home_key(name)).or_default().push(name.into());
            }
        }
        // A picture is known to be broken only once the viewport has tried to load it.
        let is_missing =
            |name: &&str| library.loaded(name).map_or_else(|| !library.contains(name), |it| it.missing.is_some());
        let missing: Vec<String> = self.usage.names().filter(is_missing).map(String::from).collect();
        let asked = (filter.clone(), name_key(query), editor.recent_textures().to_vec());
        // Textures that change places under the mouse are hard to click twice.
        let is_reordered = asked.0 == Filter::Recent && asked.2.len() == self.asked.2.len();
        is_stale |= missing != self.missing
            || (&asked.0, &asked.1) != (&self.asked.0, &self.asked.1)
            || asked.2 != self.asked.2 && !is_reordered;
        if is_stale {
            (self.missing, self.asked) = (missing, asked);
            self.shown = self.list(library);
        }
    }

    pub fn used_count(&self) -> usize {
        self.spellings.len()
    }

    /// How many faces wear a texture.
    pub fn uses(&self, library: &Library, name: &str) -> usize {
        self.spellings.get(&library.home_key(name)).into_iter().flatten().map(|name| self.usage.count(name)).sum()
    }

    fn list(&self, library: &Library) -> Vec<String> {
        let (filter, query, recent) = &self.asked;
        let listed = |folder: &str| {
            let is_inside = |own: &str| {
                folder.is_empty()
                    || own.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
            };
            library
                .listings()
                .iter()
                .filter(|listing| is_inside(&listing.folder))
                .map(|listing| &listing.name)
                .collect()
        };
        let mut names: Vec<&String> = match filter {
            Filter::All => listed(""),
            Filter::Folder(folder) => listed(folder),
            Filter::Recent => recent.iter().collect(),
            Filter::Used => self.spellings.values().filter_map(|names| names.first()).collect(),
            Filter::Missing => self.missing.iter().collect(),
        };
        if *filter == Filter::Used {
            names.sort_by_cached_key(|name| name_key(name));
        }
        names.retain(|name| query.split_whitespace().all(|word| name_key(name).contains(word)));
        names.into_iter().cloned().collect()
    }
}
