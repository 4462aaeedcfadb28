//! Rooms that cannot be reached from the player's start. The rooms that can are the mainland, and are never listed.

use std::collections::BTreeSet;

use glam::DVec3;
use hammerite_core::{Entity, EntityId, RoomId, World};

use super::spreading::Spreading;
use super::{Changes, Finding, MOST_NAMED};
use crate::play::start_rank;
use crate::spaces::middle_of_room;

/// Rooms that lead to each other and nowhere else.
type Island = BTreeSet<RoomId>;

#[derive(Default)]
pub struct Islands {
    /// The entities that a player may start at, the likeliest first.
    starts: BTreeSet<(u8, EntityId)>,
    /// Those, and the ends of teleporters.
    ways_in: BTreeSet<EntityId>,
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
        if was.is_some() && (was == self.start || start_was_in.is_some_and(|room| !self.holds(room))) {
            self.follow_edit(changes, start);
        } else {
            self.islands = Spreading::from(new, new.rooms().iter().map(|room| room.id)).all_but(start);
        }
        self.islands.sort_by_key(|island| island.first().copied());
    }

    fn follow_edit(&mut self, changes: &Changes, start: RoomId) {
        let before = changes.rooms_in(changes.old);
        let touches_mainland = before.iter().any(|&room| !self.holds(room));
        let touched: Vec<Island> = self.islands.extract_if(.., |island| !island.is_disjoint(&before)).collect();
        let spreading = Spreading::from(changes.new, changes.rooms_in(changes.new));
        if touches_mainland {
            return self.islands.extend(spreading.all_but(start));
        }
        // What was not explored to its end is what is left of the islands that were touched.
        let (whole, unfinished) = spreading.all_but_the_largest();
        if let Some(found) = unfinished {
            let mut rest = touched.into_iter().reduce(joined).unwrap_or_default();
            before.iter().chain(whole.iter().flatten()).for_each(|room| _ = rest.remove(room));
            self.islands.push(joined(rest, found));
        }
        self.islands.extend(whole);
    }

    fn find_start(&mut self, changes: &Changes) {
        let entities = &changes.new.map().entities;
        for &id in &changes.entities {
            self.starts.retain(|(_, start)| *start != id);
            self.ways_in.remove(&id);
            let Some(entity) = entities.get(id) else { continue };
            self.starts.extend(start_rank(entity).map(|rank| (rank, id)));
            self.ways_in.extend(is_way_in(entity).then_some(id));
        }
        let position = self.starts.first().and_then(|(_, id)| entities.get(*id)?.position);
        self.start = position.filter(|&position| changes.new.is_air(position));
    }

    fn holds(&self, room: RoomId) -> bool {
        self.islands.iter().any(|island| island.contains(&room))
    }

    /// The void is not part of the level, and a teleporter or another start is a way in.
    pub fn findings<'a>(&'a self, world: &'a World) -> impl Iterator<Item = Finding> + 'a {
        let room_of = |&id: &EntityId| world.room_at(world.map().entities.get(id)?.position?);
        let entered: BTreeSet<RoomId> = self.ways_in.iter().filter_map(room_of).collect();
        let matters = move |island: &&Island| {
            island.is_disjoint(&entered) && !island.iter().take(MOST_NAMED).any(|&room| world.is_void_room(room))
        };
        self.islands.iter().filter(matters).filter_map(|island| unreachable(world, island))
    }
}

fn is_way_in(entity: &Entity) -> bool {
    entity.class.contains("teleport") || start_rank(entity).is_some()
}

/// The smaller goes into the larger.
fn joined(a: Island, b: Island) -> Island {
    let (mut larger, smaller) = if a.len() >= b.len() { (a, b) } else { (b, a) };
    larger.extend(smaller);
    larger
}

fn unreachable(world: &World, island: &Island) -> Option<Finding> {
    let first = world.room(*island.first()?)?;
    let name = first.name.as_ref().map_or(format!("of brush {}", first.id.brush()), |name| format!("{name:?}"));
    let message = match island.len() - 1 {
        0 => format!("the room {name} cannot be reached from the start."),
        others => format!("the room {name}, and {others} more joined to it, cannot be reached from the start."),
    };
    let brushes = first.brushes.iter().copied().chain(island.iter().skip(1).map(RoomId::brush));
    let ids: BTreeSet<u32> = brushes.take(MOST_NAMED).map(|brush| brush.0).collect();
    Some(Finding::warning(message, ids, Some(middle_of_room(world, &first))))
}
