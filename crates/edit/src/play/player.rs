//! The player: an upright box that walks.

use std::f64::consts::FRAC_PI_2;

use glam::{DQuat, DVec2, DVec3, EulerRot};
use hammerite_core::Bounds;

use super::Obstacles;
use super::body::{Body, Slide};
use super::sweep::SKIN;

/// A little less than 32 by 56, and 32 crouching, so that it passes an opening of just that size.
const STANDING: DVec3 = DVec3::new(15.75, 27.75, 15.75);
const CROUCHING: DVec3 = DVec3::splat(15.75);
const EYE_BELOW_TOP: f64 = 6.0;
/// The highest step that is walked up.
const STEP: f64 = 18.0;
/// The least upward part of the normal of a floor: slopes of up to 46° are walked on.
const FLOOR: f64 = 0.69;
/// In units a second.
const WALKING: f64 = 180.0;
const RUNNING: f64 = 320.0;
const JUMP: f64 = 270.0;
const FASTEST_FALL: f64 = 2000.0;
/// In units a second each second.
const GRAVITY: f64 = 800.0;
/// The share of the difference from the wanted velocity that is made up in a second.
const GRIP: f64 = 14.0;
const GRIP_IN_THE_AIR: f64 = 2.5;
const LONGEST_STEP_IN_TIME: f64 = 1.0 / 60.0;

/// What the keys and the mouse ask of the player.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Intent {
    /// To the right, and forward.
    pub walk: DVec2,
    /// Radians to the right, and down.
    pub turn: DVec2,
    /// Whether to run.
    pub run: bool,
    /// Whether to jump, or swim up.
    pub jump: bool,
    /// Whether to crouch.
    pub crouch: bool,
    /// Whether to use what is ahead.
    pub operate: bool,
}

/// Someone in the level. Their box never passes through a surface.
#[derive(Clone, Debug)]
pub struct Player {
    /// The turn about Y, in radians. Zero faces -Z.
    pub yaw: f64,
    /// The tilt of the head, in radians. Negative looks down.
    pub pitch: f64,
    pub(super) body: Body,
    velocity: DVec3,
    is_on_ground: bool,
    /// How far the eye still is from its place, after a step or a crouch.
    eye_lag: f64,
}

impl Player {
    /// How far the eye is above the middle of someone who stands.
    pub const EYE_ABOVE_CENTRE: f64 = STANDING.y - EYE_BELOW_TOP;

    /// Someone at `centre`, or at the nearest place within 64 units where there is room.
    pub fn near(centre: DVec3, obstacles: &mut Obstacles) -> Option<Self> {
        let steps = [0.0, 4.25, -4.25, 17.0, -17.0, 28.25, -28.25, 48.0, -48.0, 64.0];
        let mut offsets: Vec<DVec3> =
            steps.iter().flat_map(|&y| steps.iter().flat_map(move |&x| steps.map(|z| DVec3::new(x, y, z)))).collect();
        offsets.sort_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        let mut bodies = [STANDING, CROUCHING]
            .into_iter()
            .flat_map(|half| offsets.iter().map(move |by| Body { centre: centre + by, half }));
        let is_reachable = |obstacles: &Obstacles, to: DVec3| {
            let wall = obstacles.world().raycast(centre, (to - centre).normalize_or(DVec3::Y), |_, _| true);
            wall.is_none_or(|wall| wall.distance >= centre.distance(to))
        };
        let body = bodies.find(|body| obstacles.has_room_for(body.padded()) && is_reachable(obstacles, body.centre))?;
        Some(Self { yaw: 0.0, pitch: 0.0, body, velocity: DVec3::ZERO, is_on_ground: false, eye_lag: 0.0 })
    }

    /// The box that they fill.
    pub fn bounds(&self) -> Bounds {
        self.body.bounds()
    }

    /// Where they see and hear from.
    pub fn eye(&self) -> DVec3 {
        self.body.centre + DVec3::Y * (self.body.half.y - EYE_BELOW_TOP + self.eye_lag)
    }

    /// The turn of the head from facing -Z.
    pub fn facing(&self) -> DQuat {
        DQuat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0)
    }

    /// Whether they stand on something.
    pub fn is_on_ground(&self) -> bool {
        self.is_on_ground
    }

    /// Moves on by `seconds`.
    pub fn advance(&mut self, intent: &Intent, seconds: f64, obstacles: &mut Obstacles) {
        self.yaw -= intent.turn.x;
        self.pitch = (self.pitch - intent.turn.y).clamp(0.01 - FRAC_PI_2, FRAC_PI_2 - 0.01);
        let steps = (seconds / LONGEST_STEP_IN_TIME).ceil();
        for _ in 0..steps as usize {
            self.take_posture(if intent.crouch { CROUCHING } else { STANDING }, obstacles);
            self.accelerate(intent, seconds / steps, obstacles.is_wet(self.body.centre));
            self.travel(seconds / steps, obstacles);
            // The eye must stay within the box, or it would see into a low ceiling.
            self.eye_lag = (self.eye_lag * (-16.0 * seconds / steps).exp()).clamp(-24.0, EYE_BELOW_TOP - 2.0);
        }
    }

    /// On the ground the feet stay where they are, and in the air the head does.
    fn take_posture(&mut self, half: DVec3, obstacles: &mut Obstacles) {
        let growth = DVec3::Y * (half.y - self.body.half.y) * if self.is_on_ground { 1.0 } else { -1.0 };
        if half != self.body.half {
            let mut bodies = [growth, -growth].into_iter().map(|by| Body { centre: self.body.centre + by, half });
            if let Some(body) = bodies.find(|body| half == CROUCHING || !obstacles.cuts(body.padded())) {
                self.eye_lag += self.body.bounds().max.y - body.bounds().max.y;
                self.body = body;
            }
        }
    }

    fn accelerate(&mut self, intent: &Intent, seconds: f64, is_swimming: bool) {
        let is_slowed = is_swimming || self.body.half == CROUCHING;
        let speed = if intent.run { RUNNING } else { WALKING } * if is_slowed { 0.55 } else { 1.0 };
        let walk = intent.walk.clamp_length_max(1.0) * speed;
        let heading = if is_swimming { self.facing() } else { DQuat::from_rotation_y(self.yaw) };
        let wanted = heading * DVec3::new(walk.x, 0.0, -walk.y);
        let grip = if self.is_on_ground || is_swimming { GRIP } else { GRIP_IN_THE_AIR };
        let eased = |to: DVec3| self.velocity.lerp(to, 1.0 - (-grip * seconds).exp());
        self.velocity = match (is_swimming, self.is_on_ground, intent.jump) {
            // Fast enough to leap from the surface onto a bank.
            (true, _, true) => eased(wanted.with_y(JUMP)),
            (true, _, false) => eased(wanted - DVec3::Y * 30.0),
            (false, true, true) => eased(wanted).with_y(JUMP),
            (false, true, false) => eased(wanted).with_y(0.0),
            (false, false, _) => eased(wanted).with_y((self.velocity.y - GRAVITY * seconds).max(-FASTEST_FALL)),
        };
        self.is_on_ground &= self.velocity.y <= 0.0;
    }

    fn travel(&mut self, seconds: f64, obstacles: &mut Obstacles) {
        let (start, was_on_ground) = (self.body, self.is_on_ground);
        let mut moved = Slide::of(start, self.velocity, seconds, obstacles);
        if moved.was_blocked && (was_on_ground || self.velocity.y < JUMP / 2.0) {
            let stepped = self.over_a_step(seconds, obstacles);
            let progress = |slide: &Slide| (slide.body.centre - start.centre).with_y(0.0).length();
            moved = stepped.filter(|stepped| progress(stepped) > progress(&moved) + 1e-6).unwrap_or(moved);
        }
        let may_land = was_on_ground || self.velocity.y <= 0.0;
        let (landed, floor) = moved.body.moved(DVec3::NEG_Y * if was_on_ground { STEP } else { 4.0 * SKIN }, obstacles);
        // Between two steep slopes there is no floor, but one can stand there all the same, and jump out.
        let is_wedged = floor.is_some() && moved.is_held_up(obstacles);
        self.is_on_ground = may_land && (floor.is_some_and(|normal| normal.y >= FLOOR) || is_wedged);
        (self.body, self.velocity) = (if self.is_on_ground { landed } else { moved.body }, moved.velocity);
        let rise = self.body.centre.y - start.centre.y;
        if self.is_on_ground && was_on_ground && rise.abs() > 6.0 {
            self.eye_lag -= rise;
        }
    }

    /// Up, along and down again, if that ends on a floor.
    fn over_a_step(&self, seconds: f64, obstacles: &mut Obstacles) -> Option<Slide> {
        let (raised, _) = self.body.moved(DVec3::Y * (STEP + 2.0 * SKIN), obstacles);
        let along = Slide::of(raised, self.velocity.with_y(0.0), seconds, obstacles);
        let (body, floor) = along.body.moved(DVec3::Y * (self.body.centre.y - along.body.centre.y - SKIN), obstacles);
        floor.filter(|normal| normal.y >= FLOOR).map(|_| Slide { body, ..along })
    }
}
