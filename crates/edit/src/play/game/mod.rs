//! A level while it is played.

mod wiring;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use glam::DVec3;
use hammerite_core::keys::NAME;
use hammerite_core::{BrushId, Edit, Entity, EntityId, Map, World};

use super::movers::{Kind, Mover};
use super::soundscape::{SharedMixer, Soundscape};
use super::{Intent, Obstacles, Player};
use crate::Exploration;

/// A frame that took longer than this, in seconds, is played as if it had not.
const LONGEST_FRAME: f64 = 0.25;

/// Where the player begins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Start {
    centre: DVec3,
    yaw: f64,
    pitch: f64,
}

impl Start {
    /// Seeing what a camera does.
    pub fn with_eye_at(eye: DVec3, yaw: f64, pitch: f64) -> Self {
        Self { centre: eye - DVec3::Y * Player::EYE_ABOVE_CENTRE, yaw, pitch }
    }

    /// At an entity, facing as it does.
    pub fn at(entity: &Entity) -> Option<Self> {
        Some(Self { centre: entity.position?, yaw: entity.rotation.y.to_radians(), pitch: 0.0 })
    }

    fn player(self, obstacles: &mut Obstacles) -> Option<Player> {
        let mut player = Player::near(self.centre, obstacles)?;
        (player.yaw, player.pitch) = (self.yaw, self.pitch);
        Some(player)
    }
}

/// The player, and all that they can change.
pub struct Game {
    /// The map with its doors moved and its lights switched.
    map: Map,
    obstacles: Obstacles,
    player: Player,
    movers: Vec<Mover>,
    /// The entities that have each `targetname`.
    named: BTreeMap<String, Vec<EntityId>>,
    /// The triggers that the player is in, and those that fire only once and have.
    spent: BTreeSet<EntityId>,
    soundscape: Soundscape,
    exploration: Exploration,
}

impl Game {
    /// `None` if there is no room for the player. Sound files are looked for from `folder`.
    pub fn new(world: &World, start: Start, folder: &Path) -> Option<Self> {
        let (map, mut obstacles, movers) = (world.map().clone(), Obstacles::new(world), movers_of(world));
        let mut named = BTreeMap::<String, Vec<EntityId>>::new();
        for (entity, name) in map.entities.iter().filter_map(|it| Some((it, it.properties.text(NAME)?))) {
            named.entry(name.into()).or_default().push(entity.id);
        }
        for (number, mover) in movers.iter().enumerate() {
            obstacles.add_moving(&mover.brushes);
            obstacles.place_moving(number, mover.offset());
        }
        let player = start.player(&mut obstacles)?;
        let soundscape = Soundscape::new(world, &movers, folder);
        let mut game = Self {
            map,
            obstacles,
            player,
            movers,
            named,
            spent: BTreeSet::new(),
            soundscape,
            exploration: Exploration::of(world),
        };
        (0..game.movers.len()).for_each(|number| game.show_mover(number));
        Some(game)
    }

    /// The level as it was when play began.
    pub fn world(&self) -> &World {
        self.obstacles.world()
    }

    /// The map as it is now, with its doors moved and its lights switched.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The player.
    pub fn player(&self) -> &Player {
        &self.player
    }

    /// What the player has found of a dungeon.
    pub fn exploration(&self) -> &Exploration {
        &self.exploration
    }

    /// What the player hears, for a device to play.
    pub fn mixer(&self) -> SharedMixer {
        self.soundscape.mixer()
    }

    /// Why some sounds cannot be played. Each is given once.
    pub fn take_complaints(&mut self) -> Vec<String> {
        self.soundscape.take_complaints()
    }

    /// Plays on for `seconds`.
    pub fn advance(&mut self, intent: &Intent, seconds: f64) {
        let seconds = seconds.clamp(0.0, LONGEST_FRAME);
        self.player.advance(intent, seconds, &mut self.obstacles);
        if let Some(id) = self.usable().filter(|_| intent.operate).map(|entity| entity.id) {
            self.set_off(id);
        }
        self.enter_triggers();
        self.exploration.reach(self.obstacles.world(), self.player.bounds().centre());
        for number in 0..self.movers.len() {
            if self.movers[number].notices(&self.player.bounds()) {
                self.set_off(self.movers[number].entity);
            }
            self.move_mover(number, seconds);
        }
        self.soundscape.hear(&self.player, &self.movers);
    }

    /// A mover pushes or carries the player. If they cannot give way, it does.
    fn move_mover(&mut self, number: usize, seconds: f64) {
        let mover = &mut self.movers[number];
        let (openness, from, is_carrying) = (mover.openness, mover.offset(), mover.is_carrying(&self.player.bounds()));
        let swept = mover.bounds();
        mover.advance(seconds);
        let (to, swept) = (mover.offset(), swept.union(&mover.bounds()));
        if to == from {
            return;
        }
        let body = self.player.body;
        let is_met = swept.grown(1.0).touches(&body.bounds()) && self.obstacles.sweep(body, from - to).is_some();
        self.obstacles.place_moving(number, to);
        if is_carrying || is_met {
            let pushed = body.moved(to - from, &mut self.obstacles).0;
            if self.obstacles.cuts(pushed.padded()) {
                self.movers[number].recoil(openness);
                return self.obstacles.place_moving(number, from);
            }
            self.player.body = pushed;
        }
        self.show_mover(number);
    }

    /// Always from the map as it was, so that no error adds up.
    fn show_mover(&mut self, number: usize) {
        let (mover, original) = (&self.movers[number], self.obstacles.world().map());
        let by = (mover.offset() * 8.0).round() / 8.0;
        let slide = Edit::Translate { brushes: mover.brushes.clone(), entities: Vec::new(), by, lock: true };
        let moved =
            if by == DVec3::ZERO { original.clone() } else { original.apply(&slide).unwrap_or(original.clone()) };
        for brush in mover.brushes.iter().filter_map(|&id| moved.brush(id)) {
            if self.map.brush(brush.id) != Some(brush) {
                self.map.set_brush(brush.clone());
            }
        }
    }
}

/// Air and solids that a door owns stay where they are: they make the rooms.
fn movers_of(world: &World) -> Vec<Mover> {
    let (map, mut owned) = (world.map(), BTreeMap::<EntityId, Vec<BrushId>>::new());
    for brush in map.brush_table().iter().filter(|brush| !brush.kind.is_structural()) {
        brush.entity.into_iter().for_each(|entity| owned.entry(entity).or_default().push(brush.id));
    }
    let mover = |(id, brushes): (EntityId, Vec<BrushId>)| {
        let entity = map.entities.get(id)?;
        let home = brushes.iter().filter_map(|&id| world.shape(id)).map(|it| it.bounds()).reduce(|a, b| a.union(&b))?;
        Some(Mover::new(entity, Kind::of(&entity.class)?, brushes, home))
    };
    owned.into_iter().filter_map(mover).collect()
}
