//! Finds which of some rooms lead to each other, without walking the level.
//!
//! A search spreads from each room, all at one pace, and those that meet become one. When only one is still going, the
//! others have each found a whole group of rooms, and the rest belongs to the last.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, VecDeque};

use hammerite_core::{RoomId, World};
use rustc_hash::FxHashMap;

#[derive(Default)]
struct Search {
    found: Vec<RoomId>,
    frontier: VecDeque<RoomId>,
}

pub struct Spreading<'a> {
    world: &'a World,
    searches: Vec<Search>,
    finder: FxHashMap<RoomId, usize>,
    /// Each search that may be going, by the work that it will have done after its next room.
    turns: BinaryHeap<Reverse<(u64, usize)>>,
    going: usize,
}

impl<'a> Spreading<'a> {
    pub fn from(world: &'a World, seeds: impl IntoIterator<Item = RoomId>) -> Self {
        let searches: Vec<Search> =
            seeds.into_iter().map(|room| Search { found: vec![room], frontier: [room].into() }).collect();
        let seeds = || searches.iter().map(|search| search.found[0]).zip(0..);
        let turns = seeds().map(|(room, index)| Reverse((work_of(world, room), index))).collect();
        Self { world, finder: seeds().collect(), turns, going: searches.len(), searches }
    }

    /// The groups that `start` is not in, given that it is in one of them.
    pub fn all_but(mut self, start: RoomId) -> Vec<BTreeSet<RoomId>> {
        self.spread_until(1);
        if self.finder.get(&start).is_some_and(|&index| self.searches[index].frontier.is_empty()) {
            self.spread_until(0);
        }
        self.groups().0.into_iter().filter(|group| !group.contains(&start)).collect()
    }

    /// The groups that were found whole, and the rooms found so far of one that was not.
    pub fn all_but_the_largest(mut self) -> (Vec<BTreeSet<RoomId>>, Option<BTreeSet<RoomId>>) {
        self.spread_until(1);
        self.groups()
    }

    fn groups(self) -> (Vec<BTreeSet<RoomId>>, Option<BTreeSet<RoomId>>) {
        let searches = self.searches.into_iter().filter(|search| !search.found.is_empty());
        let (whole, mut unfinished): (Vec<_>, Vec<_>) = searches.partition(|search| search.frontier.is_empty());
        let rooms = |search: Search| search.found.into_iter().collect();
        (whole.into_iter().map(rooms).collect(), unfinished.pop().map(rooms))
    }

    fn spread_until(&mut self, going: usize) {
        while self.going > going
            && let Some(Reverse((work, index))) = self.turns.pop()
        {
            self.step(index);
            let next = self.searches[index].frontier.front();
            self.turns.extend(next.map(|&room| Reverse((work + work_of(self.world, room), index))));
        }
    }

    fn step(&mut self, mut index: usize) {
        let Some(room) = self.searches[index].frontier.pop_front() else { return };
        for beyond in neighbours(self.world, room) {
            match self.finder.get(&beyond) {
                Some(&other) => index = self.merge(index, other),
                None => {
                    self.finder.insert(beyond, index);
                    self.searches[index].found.push(beyond);
                    self.searches[index].frontier.push_back(beyond);
                }
            }
        }
        self.going -= usize::from(self.searches[index].frontier.is_empty());
    }

    /// Moves the smaller of two searches into the larger, and says which that is.
    fn merge(&mut self, a: usize, b: usize) -> usize {
        let (kept, lost) = if self.searches[a].found.len() >= self.searches[b].found.len() { (a, b) } else { (b, a) };
        if kept != lost {
            let Search { found, frontier } = std::mem::take(&mut self.searches[lost]);
            self.finder.extend(found.iter().map(|&room| (room, kept)));
            self.searches[kept].found.extend(found);
            self.searches[kept].frontier.extend(frontier);
            self.going -= 1;
        }
        kept
    }
}

/// A guess at what it takes to find a room's doorways, so that a huge one is looked into last, and mostly never.
fn work_of(world: &World, room: RoomId) -> u64 {
    world.shape(room.brush()).map_or(0, |shape| shape.bounds().size().length_squared() as u64) + 1
}

fn neighbours(world: &World, id: RoomId) -> Vec<RoomId> {
    let room = (world.doorway_count() > 0).then(|| world.room(id)).flatten();
    let doorways = room.into_iter().flat_map(|room| world.doorways_touching(room.bounds));
    doorways.filter(|doorway| doorway.rooms.contains(&id)).flat_map(|doorway| doorway.rooms).collect()
}
