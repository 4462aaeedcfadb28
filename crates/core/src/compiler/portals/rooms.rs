//! Rooms are labels on the parts of the air, kept up to date without walking a room that did not change.
//!
//! After an edit, a search spreads from each place where the graph changed, all at one pace. They stop as soon as no
//! two that are still going are in the same old room, so a split costs about as much as its smaller half.

use std::collections::VecDeque;
use std::sync::Arc;

use imbl::{OrdMap, OrdSet};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::Tally;
use crate::BrushId;
use crate::compiler::cells::{Air, Part};
use crate::compiler::tiles::{Tile, TileChanges};
use crate::compiler::union_find::UnionFind;

/// For each two parts that are open to each other, both ways round, how many reasons there are for it.
pub type Graph = OrdMap<[Part; 2], i32>;

pub fn neighbours(graph: &Graph, part: Part) -> impl Iterator<Item = Part> + '_ {
    let onward = graph.range([part, Part::first_of(BrushId(0))]..).map(|(pair, _)| pair);
    onward.take_while(move |pair| pair[0] == part).map(|pair| pair[1])
}

#[derive(Default)]
pub struct GraphChanges {
    gone: Vec<Part>,
    new: Vec<Part>,
    cut: Vec<[Part; 2]>,
    joined: Vec<[Part; 2]>,
}

impl GraphChanges {
    /// A rebuilt tile mostly has the parts and neighbours that it had, and then nothing changes here.
    pub fn apply(graph: &mut Graph, tally: Tally, tiles: &TileChanges<Air>) -> Self {
        let parts = |tiles: &[Arc<Tile<Air>>]| tiles.iter().flat_map(|tile| tile.parts()).collect::<FxHashSet<_>>();
        let (lost, made) = (parts(&tiles.lost), parts(&tiles.made));
        let (gone, new) = (lost.difference(&made).copied().collect(), made.difference(&lost).copied().collect());
        let mut changes = Self { gone, new, ..Self::default() };
        for ([a, b], change) in tally.into_iter().filter(|(_, change)| *change != 0) {
            let before = graph.get(&[a, b]).copied().unwrap_or(0);
            for pair in [[a, b], [b, a]] {
                if before + change == 0 {
                    graph.remove(&pair)
                } else {
                    graph.insert(pair, before + change)
                };
            }
            if before == 0 {
                changes.joined.push([a, b]);
            } else if before + change == 0 {
                changes.cut.push([a, b]);
            }
        }
        changes
    }
}

/// Names a room within one line of edits. It depends on their history, so it never leaves the crate.
pub type Label = u64;

#[derive(Clone, Debug, Default)]
pub struct Rooms {
    pub labels: OrdMap<Part, Label>,
    pub members: OrdMap<Label, OrdSet<Part>>,
    last_label: Label,
}

impl Rooms {
    /// Returns the parts that were there before and are in another room now.
    pub fn update(&mut self, graph: &Graph, changes: &GraphChanges) -> Vec<Part> {
        for part in &changes.gone {
            if let Some(label) = self.labels.remove(part) {
                self.leave(label, part);
            }
        }
        let mut searches = Searches::start(self, changes);
        searches.run(self, graph);
        // Whole rooms go first, so that what remains under each old label belongs to the one search still in it.
        let (whole, partial): (Vec<_>, Vec<_>) = searches.all.into_iter().flatten().partition(Search::is_finished);
        let mut relabelled = Vec::new();
        for search in whole {
            self.last_label += 1;
            self.gather(search.found, self.last_label, &mut relabelled);
        }
        for search in partial {
            let size = |label: &&Label| self.members.get(*label).map_or(0, OrdSet::len);
            let Some(&largest) = search.labels.iter().max_by_key(size) else { continue };
            let smaller =
                search.labels.iter().filter(|&&label| label != largest).filter_map(|label| self.members.get(label));
            let parts = smaller.flatten().copied().chain(search.found).collect();
            self.gather(parts, largest, &mut relabelled);
        }
        relabelled
    }

    fn gather(&mut self, mut parts: Vec<Part>, label: Label, relabelled: &mut Vec<Part>) {
        parts.sort_unstable();
        parts.dedup();
        parts.retain(|part| self.labels.get(part) != Some(&label));
        for part in &parts {
            if let Some(old) = self.labels.insert(*part, label) {
                self.leave(old, part);
                relabelled.push(*part);
            }
        }
        if !parts.is_empty() {
            self.members.entry(label).or_default().extend(parts);
        }
    }

    fn leave(&mut self, label: Label, part: &Part) {
        if self.members.get_mut(&label).is_some_and(|members| members.remove(part).is_some() && members.is_empty()) {
            self.members.remove(&label);
        }
    }
}

#[derive(Default)]
struct Search {
    found: Vec<Part>,
    /// Old parts whose neighbours are still to be looked at. A new part's edges are all new, so they are known.
    frontier: VecDeque<Part>,
    /// The old rooms that it is in.
    labels: SmallVec<Label, 2>,
}

impl Search {
    fn is_finished(&self) -> bool {
        self.frontier.is_empty()
    }

    fn absorb(&mut self, mut other: Self) {
        if other.found.len() > self.found.len() {
            std::mem::swap(self, &mut other);
        }
        self.found.append(&mut other.found);
        self.frontier.append(&mut other.frontier);
        other.labels.retain(|label| !self.labels.contains(label));
        self.labels.extend(other.labels);
    }
}

#[derive(Default)]
struct Searches {
    /// `None` for one that was merged into another.
    all: Vec<Option<Search>>,
    merged: UnionFind,
    finder: FxHashMap<Part, usize>,
}

impl Searches {
    fn start(rooms: &Rooms, changes: &GraphChanges) -> Self {
        let mut searches = Self::default();
        let survivors = changes.cut.as_flattened().iter().filter(|part| rooms.labels.contains_key(*part));
        for &part in changes.new.iter().chain(survivors) {
            searches.seed(part, rooms);
        }
        for pair in &changes.joined {
            let [a, b] = pair.map(|part| searches.seed(part, rooms));
            searches.merge(a, b);
        }
        searches
    }

    fn seed(&mut self, part: Part, rooms: &Rooms) -> usize {
        *self.finder.entry(part).or_insert_with(|| {
            let label = rooms.labels.get(&part).copied();
            let (frontier, labels) = (label.map(|_| part).into_iter().collect(), label.into_iter().collect());
            self.all.push(Some(Search { found: vec![part], frontier, labels }));
            self.merged.add()
        })
    }

    fn merge(&mut self, a: usize, b: usize) -> usize {
        let (a, b) = (self.merged.find(a), self.merged.find(b));
        let kept = self.merged.join(a, b);
        if a != b
            && let Some(other) = self.all[a + b - kept].take()
        {
            self.all[kept].get_or_insert_default().absorb(other);
        }
        kept
    }

    fn run(&mut self, rooms: &Rooms, graph: &Graph) {
        let mut steps = 1;
        loop {
            let rivals = self.rivals();
            if rivals.is_empty() {
                return;
            }
            for search in rivals {
                (0..steps).for_each(|_| self.step(search, rooms, graph));
            }
            steps += steps / 2 + 1;
        }
    }

    /// The unfinished searches that share an old room with another.
    fn rivals(&self) -> Vec<usize> {
        let going = self.all.iter().enumerate().filter_map(|(index, search)| Some((index, search.as_ref()?)));
        let going: Vec<_> = going.filter(|(_, search)| !search.is_finished()).collect();
        let mut claims: FxHashMap<Label, u32> = FxHashMap::default();
        going.iter().flat_map(|(_, search)| &search.labels).for_each(|label| *claims.entry(*label).or_default() += 1);
        let is_rival = |search: &Search| search.labels.iter().any(|label| claims[label] > 1);
        going.into_iter().filter(|(_, search)| is_rival(search)).map(|(index, _)| index).collect()
    }

    fn step(&mut self, mut index: usize, rooms: &Rooms, graph: &Graph) {
        let Some(part) = self.all[index].as_mut().and_then(|search| search.frontier.pop_front()) else { return };
        for other in neighbours(graph, part) {
            if let Some(&finder) = self.finder.get(&other) {
                index = self.merge(index, finder);
            } else if let Some(search) = &mut self.all[index] {
                // The edge is old, or both its ends would have been found at the start; so the room is the same.
                debug_assert!(search.labels.contains(&rooms.labels[&other]));
                self.finder.insert(other, index);
                search.found.push(other);
                search.frontier.push_back(other);
            }
        }
    }
}
