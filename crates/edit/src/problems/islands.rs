//! Rooms that cannot be reached from the player's start.
//!
//! After an edit, a search spreads from each room that it touched, all at one pace, until at most one is still going.
//! That one is in the mainland, which is therefore never walked.

use std::collections::{BTreeSet, VecDeque};

use glam::DVec3;
use hammerite_core::{Bounds, EntityId, Room, RoomId, World};
use rustc_hash::FxHashMap;

use super::{Changes, Finding};
use crate::audio_view::middle_of_room;
use crate::play::start_rank;

/// Rooms that lead to each other and nowhere else.
struct Island {
    rooms: Vec<Room>,
}

#[derive(Default)]
pub struct Islands {
    /// The entities that a player may start at, the likeliest first.
    starts: BTreeSet<(u8, EntityId)>,
    /// Where the player starts, if that is in the air.
    start: Option<DVec3>,
    islands: Vec<Island>,
}

impl Islands {
    pub fn follow(&mut self, changes: &Changes) {
        let (old, new, was) = (changes.old, changes.new, self.start);
        self.find_start(changes);
        let Some(start) = self.start.and_then(|start| new.room_at(start)) else { return self.islands.clear() };
        let start_was_in = self.start.and_then(|start| old.room_at(start));
        let stays_ashore = was == self.start || start_was_in.is_some_and(|room| !self.holds(room));
        if changes.is_wholesale || was.is_none() || !stays_ashore {
            self.islands = Searches::from(new, new.rooms().iter().map(|room| room.id)).islands(start, true);
            return;
        }
        let before = rooms_touching(old, &changes.places);
        let touches_mainland = before.iter().any(|&room| !self.holds(room));
        self.islands.retain(|island| !island.rooms.iter().any(|room| before.contains(&room.id)));
        self.islands.extend(Searches::from(new, rooms_touching(new, &changes.places)).islands(start, touches_mainland));
        self.islands.sort_by_key(|island| island.rooms[0].id);
    }

    fn find_start(&mut self, changes: &Changes) {
        let entities = &changes.new.map().entities;
        self.starts.retain(|(_, id)| !changes.entities.contains(id));
        let ranked = |&id: &EntityId| Some((start_rank(entities.get(id)?)?, id));
        self.starts.extend(changes.entities.iter().filter_map(ranked));
        let position = self.starts.first().and_then(|(_, id)| entities.get(*id)?.position);
        self.start = position.filter(|&position| changes.new.is_air(position));
    }

    fn holds(&self, id: RoomId) -> bool {
        self.islands.iter().any(|island| island.rooms.binary_search_by_key(&id, |room| room.id).is_ok())
    }

    pub fn findings<'a>(&'a self, world: &'a World) -> impl Iterator<Item = Finding> + 'a {
        self.islands.iter().filter(|island| island.matters(world)).map(|island| island.finding(world))
    }
}

impl Island {
    /// The void is not part of the level, and a teleporter or another start is a way in.
    fn matters(&self, world: &World) -> bool {
        let has_way_in = |room: &Room| {
            let entities = world.entities_within(room.bounds).into_iter().filter_map(|id| world.map().entities.get(id));
            let mut ways_in =
                entities.filter(|it| it.class.contains("teleport") || it.class.starts_with("info_player"));
            ways_in.any(|entity| entity.position.and_then(|position| world.room_at(position)) == Some(room.id))
        };
        !self.rooms.iter().any(|room| world.is_void_room(room.id) || has_way_in(room))
    }

    fn finding(&self, world: &World) -> Finding {
        let first = &self.rooms[0];
        let name = first.name.as_ref().map_or(format!("of brush {}", first.id.brush()), |name| format!("{name:?}"));
        let message = match self.rooms.len() - 1 {
            0 => format!("the room {name} cannot be reached from the start."),
            others => format!("the room {name}, and {others} more joined to it, cannot be reached from the start."),
        };
        let ids = self.rooms.iter().flat_map(|room| &room.brushes).map(|brush| brush.0);
        Finding::warning(message, ids, Some(middle_of_room(world, first)))
    }
}

fn rooms_touching(world: &World, places: &[Bounds]) -> BTreeSet<RoomId> {
    let cells = places.iter().flat_map(|place| world.cells_touching(*place));
    cells.filter_map(|cell| world.room_of_cell(cell.id)).collect()
}

#[derive(Default)]
struct Search {
    found: Vec<RoomId>,
    frontier: VecDeque<RoomId>,
}

struct Searches<'a> {
    world: &'a World,
    all: Vec<Search>,
    finder: FxHashMap<RoomId, usize>,
}

impl<'a> Searches<'a> {
    fn from(world: &'a World, seeds: impl IntoIterator<Item = RoomId>) -> Self {
        let all: Vec<Search> =
            seeds.into_iter().map(|room| Search { found: vec![room], frontier: [room].into() }).collect();
        let finder = all.iter().enumerate().map(|(index, search)| (search.found[0], index)).collect();
        Self { world, all, finder }
    }

    /// The groups of rooms round the seeds that `start` is not in. Unless `may_reach_start`, that is all of them.
    fn islands(mut self, start: RoomId, may_reach_start: bool) -> Vec<Island> {
        let mut going: Vec<usize> = (0..self.all.len()).collect();
        loop {
            going.retain(|&index| !self.all[index].frontier.is_empty());
            let has_whole_mainland = self.finder.get(&start).is_some_and(|&index| self.all[index].frontier.is_empty());
            if going.len() <= usize::from(may_reach_start && !has_whole_mainland) {
                break;
            }
            going.iter().for_each(|&index| self.step(index));
        }
        let apart =
            self.all.iter().filter(|it| it.frontier.is_empty() && !it.found.is_empty() && !it.found.contains(&start));
        let island = |search: &Search| {
            let ids = BTreeSet::from_iter(&search.found);
            Island { rooms: ids.into_iter().filter_map(|&id| self.world.room(id)).collect() }
        };
        let mut islands: Vec<Island> = apart.map(island).collect();
        islands.sort_by_key(|island| island.rooms[0].id);
        islands
    }

    fn step(&mut self, mut index: usize) {
        let Some(room) = self.all[index].frontier.pop_front() else { return };
        for beyond in self.neighbours(room) {
            match self.finder.get(&beyond) {
                Some(&other) => index = self.merge(index, other),
                None => {
                    self.finder.insert(beyond, index);
                    self.all[index].found.push(beyond);
                    self.all[index].frontier.push_back(beyond);
                }
            }
        }
    }

    fn neighbours(&self, id: RoomId) -> Vec<RoomId> {
        let room = (self.world.doorway_count() > 0).then(|| self.world.room(id)).flatten();
        let doorways = room.into_iter().flat_map(|room| self.world.doorways_touching(room.bounds));
        doorways.filter(|doorway| doorway.rooms.contains(&id)).flat_map(|doorway| doorway.rooms).collect()
    }

    /// Moves the smaller of two searches into the larger, and says which that is.
    fn merge(&mut self, a: usize, b: usize) -> usize {
        let (kept, lost) = if self.all[a].found.len() >= self.all[b].found.len() { (a, b) } else { (b, a) };
        if kept != lost {
            let Search { found, frontier } = std::mem::take(&mut self.all[lost]);
            self.finder.extend(found.iter().map(|&room| (room, kept)));
            self.all[kept].found.extend(found);
            self.all[kept].frontier.extend(frontier);
        }
        kept
    }
}
