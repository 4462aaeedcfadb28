//! Play mode: walking the level as its player would. Nothing that happens in it reaches the map or its history.
//!
//! | Module | Its job |
//! |---|---|
//! | `game` | one frame of play, and what sets things off |
//! | `player` | gravity, steps, slopes, jumping, crouching and swimming |
//! | `body`, `obstacles`, `sweep` | the player's box, and what it runs into |
//! | `movers` | doors, buttons and lifts |
//! | `soundscape`, `synthesis` | what is heard |

mod body;
mod game;
mod movers;
mod obstacles;
mod player;
mod soundscape;
mod sweep;
mod synthesis;

use std::path::Path;

use glam::DVec3;
use hammerite_core::{Entity, Map, World};

pub use game::{Game, Start};
pub use obstacles::Obstacles;
pub use player::{Intent, Player};
pub use soundscape::{SAMPLE_RATE, SOUND_CLASS, SharedMixer, sound_range};

use crate::spaces::middle_of_room;
use crate::{Display, Editor, Ray, Selection, View, ViewKind, WallHit};

/// How far above the floor the eye of a player is put who has no start.
const EYE: f64 = 56.0;
const ROOMS_TRIED: usize = 16;

/// For an entity that a player may start at, a number that is least for the likeliest.
pub(crate) fn start_rank(entity: &Entity) -> Option<u8> {
    let is_start = entity.class.starts_with("info_player") && entity.position.is_some();
    is_start.then(|| u8::from(entity.class != "info_player_start"))
}

/// The entity that the player starts at.
pub fn player_start(map: &Map) -> Option<&Entity> {
    let ranked = map.entities.iter().filter_map(|entity| Some((start_rank(entity)?, &**entity)));
    ranked.min_by_key(|(rank, _)| *rank).map(|(_, entity)| entity)
}

/// A game, and what it will give back to the editor when it ends.
struct Session {
    game: Game,
    display: Display,
    section: Option<f64>,
    selection: Selection,
}

impl Editor {
    /// The game, while the level is being played.
    pub fn game(&self) -> Option<&Game> {
        Some(&self.state::<Option<Session>>()?.as_ref()?.game)
    }

    /// Begins to play: at the camera if `from_camera` and there is room there, and otherwise at the player start.
    /// With neither, it begins where the camera looks.
    pub fn play(&mut self, from_camera: bool) {
        self.stop_playing();
        self.put_tool_down();
        self.document.finish_compiling();
        let View { position, yaw, pitch, .. } = *self.view(ViewKind::Perspective);
        let camera = self.is_in_room(position).then(|| Start::with_eye_at(position, yaw, pitch));
        let start = player_start(self.map()).and_then(Start::at);
        let starts = if from_camera { [camera, start] } else { [start, camera] };
        let folder = self.file.source().and_then(Path::parent).unwrap_or(Path::new("")).to_owned();
        let elsewhere = self.places_to_stand().map(|eye| Start::with_eye_at(eye, yaw, 0.0));
        let game = starts.into_iter().flatten().chain(elsewhere).find_map(|it| Game::new(self.world(), it, &folder));
        let Some(mut game) = game else {
            return self.refuse("There is nowhere to stand. Carve a room that is high enough, or add a player start.");
        };
        game.take_complaints().into_iter().for_each(|complaint| self.refuse(complaint));
        let (display, section, selection) = (self.display, self.visibility.section.take(), self.selection().clone());
        self.display = Display { four_views: false, edges: false, grid: false, entities: false, ..display };
        self.document.select(Selection::default());
        *self.state_mut() = Some(Session { game, display, section, selection });
        self.advance_game(&Intent::default(), 0.0);
    }

    /// Places for the eye: before what the camera looks at, and then in the middle of some rooms.
    fn places_to_stand(&self) -> impl Iterator<Item = DVec3> {
        let (view, world) = (self.view(ViewKind::Perspective), self.world());
        let halfway_across = |hit: WallHit| {
            let opposite = self.wall_along(Ray { origin: hit.in_front(), direction: hit.normal() });
            opposite.map_or(hit.point + EYE * hit.normal(), |other| hit.point.midpoint(other.point))
        };
        let looked_at = self.wall_along(view.ray(0.5 * view.size)).map(halfway_across);
        let rooms = std::iter::once(world).flat_map(World::rooms).filter(|room| !room.void).take(ROOMS_TRIED);
        let places = looked_at.into_iter().chain(rooms.map(|room| middle_of_room(world, room)));
        let over_floor = |place| Some(self.floor_below(place)?.point + EYE * DVec3::Y);
        places.filter_map(over_floor).filter(|eye| self.is_in_room(*eye))
    }

    /// Goes back to editing, with the camera where the walk ended.
    pub fn stop_playing(&mut self) {
        let Some(Session { display, section, mut selection, game }) = self.state_mut::<Option<Session>>().take() else {
            return;
        };
        selection.forget_what_went(game.world().map(), self.map());
        (self.display, self.visibility.section) = (display, section);
        self.document.select(selection);
        self.document.show(None);
    }

    /// Plays on for `seconds`, and puts the camera at the player's eye.
    pub fn advance_game(&mut self, intent: &Intent, seconds: f64) {
        if self.game().is_some_and(|game| !game.world().map().is_same(self.map())) {
            return self.stop_playing();
        }
        self.with_state(|session: &mut Option<Session>, editor| {
            let Some(Session { game, .. }) = session else { return };
            game.advance(intent, seconds);
            let (player, view) = (game.player(), editor.view_mut(ViewKind::Perspective));
            (view.position, view.yaw, view.pitch) = (player.eye(), player.yaw, player.pitch);
            if !editor.document.shown_map().is_same(game.map()) {
                editor.document.show(Some(game.map().clone()));
            }
        });
    }
}
