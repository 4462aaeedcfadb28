//! Doors, buttons and lifts: brushes that slide from one place to another and back.

use glam::{DQuat, DVec3};
use hammerite_core::keys::NAME;
use hammerite_core::{Bounds, BrushId, Entity, EntityId};

/// How near the player comes before a door opens by itself.
const APPROACH: f64 = 56.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Door,
    Button,
    Lift,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Closing,
    Opening,
    /// For this many seconds more.
    Open(f64),
}

#[derive(Clone, Debug)]
pub struct Mover {
    pub entity: EntityId,
    pub kind: Kind,
    pub brushes: Vec<BrushId>,
    /// The box round it, where the map has it.
    pub home: Bounds,
    /// Its offsets from there, shut and open.
    ends: [DVec3; 2],
    speed: f64,
    /// How long it stays open, in seconds.
    wait: f64,
    /// Whether it opens for a player who comes near. One that has a name waits to be triggered.
    is_automatic: bool,
    /// From 0 when shut to 1 when open.
    pub openness: f64,
    state: State,
}

impl Kind {
    pub fn of(class: &str) -> Option<Self> {
        match class {
            "func_button" => Some(Self::Button),
            "func_plat" => Some(Self::Lift),
            _ => class.starts_with("func_door").then_some(Self::Door),
        }
    }
}

/// The way that Quake's `angle`, or Source's `movedir`, says to go. With neither, up.
fn direction_of(entity: &Entity) -> DVec3 {
    let (pitch, yaw) = match (entity.properties.numbers("movedir"), entity.properties.number("angle")) {
        (Some(&[pitch, yaw, _]), _) => (pitch, yaw),
        (_, None | Some(-1.0)) => (-90.0, 0.0),
        (_, Some(-2.0)) => (90.0, 0.0),
        (_, Some(yaw)) => (0.0, yaw),
    };
    let direction = DQuat::from_rotation_y(yaw.to_radians()) * DQuat::from_rotation_z(-pitch.to_radians()) * DVec3::X;
    (direction * 1e9).round() / 1e9
}

impl Mover {
    pub fn new(entity: &Entity, kind: Kind, brushes: Vec<BrushId>, home: Bounds) -> Self {
        let number = |key, default| entity.properties.number(key).unwrap_or(default);
        let (lip, speed, wait) = match kind {
            Kind::Door => (8.0, 100.0, 3.0),
            Kind::Button => (4.0, 40.0, 1.0),
            Kind::Lift => (8.0, 150.0, 3.0),
        };
        let direction = if kind == Kind::Lift { DVec3::NEG_Y } else { direction_of(entity) };
        let length = number("height", direction.abs().dot(home.size()) - number("lip", lip));
        let travel = entity.properties.vector("travel").unwrap_or(direction * length);
        let starts_open = entity.class == "func_door" && number("spawnflags", 0.0) as u32 & 1 != 0;
        let has_name = entity.properties.text(NAME).is_some_and(|name| !name.is_empty());
        Self {
            entity: entity.id,
            kind,
            brushes,
            home,
            ends: if starts_open || kind == Kind::Lift { [travel, DVec3::ZERO] } else { [DVec3::ZERO, travel] },
            speed: Some(number("speed", speed)).filter(|speed| *speed > 0.0).unwrap_or(speed),
            wait: Some(number("wait", wait)).filter(|wait| *wait >= 0.0).unwrap_or(f64::INFINITY),
            is_automatic: kind != Kind::Door || (!has_name && entity.class != "func_door_secret"),
            openness: 0.0,
            state: State::Closing,
        }
    }

    /// How far it is from where the map has it.
    pub fn offset(&self) -> DVec3 {
        self.ends[0].lerp(self.ends[1], self.openness)
    }

    pub fn bounds(&self) -> Bounds {
        Bounds { min: self.home.min + self.offset(), max: self.home.max + self.offset() }
    }

    pub fn is_carrying(&self, player: &Bounds) -> bool {
        let bounds = self.bounds();
        bounds.grown(0.25).touches(player) && player.min.y > bounds.max.y - 0.25
    }

    /// Whether a player who fills this box sets it off.
    pub fn notices(&self, player: &Bounds) -> bool {
        let around = DVec3::new(APPROACH, 8.0, APPROACH);
        let shut = Bounds { min: self.home.min + self.ends[0] - around, max: self.home.max + self.ends[0] + around };
        self.is_automatic
            && match self.kind {
                Kind::Door => shut.touches(player),
                Kind::Button => self.bounds().grown(1.0).touches(player),
                Kind::Lift => self.is_carrying(player),
            }
    }

    /// Opens it, or keeps it open. Says whether it had been shut or shutting.
    pub fn open(&mut self) -> bool {
        let was_closing = self.state == State::Closing;
        self.state = if self.openness < 1.0 { State::Opening } else { State::Open(self.wait) };
        was_closing
    }

    pub fn advance(&mut self, seconds: f64) {
        let by = seconds * self.speed / self.ends[0].distance(self.ends[1]).max(1e-3);
        (self.state, self.openness) = match self.state {
            State::Closing => (State::Closing, (self.openness - by).max(0.0)),
            State::Opening if self.openness + by < 1.0 => (State::Opening, self.openness + by),
            State::Opening => (State::Open(self.wait), 1.0),
            State::Open(left) if left > 0.0 => (State::Open(left - seconds), 1.0),
            State::Open(_) => (State::Closing, 1.0),
        };
    }

    /// Goes back to `openness` and the other way, because the player is in the way.
    pub fn recoil(&mut self, openness: f64) {
        self.state = if self.state == State::Closing { State::Opening } else { State::Closing };
        self.openness = openness;
    }
}
