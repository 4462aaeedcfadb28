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

use hammerite_core::{Entity, Map};

pub use game::{Game, Start};
pub use obstacles::Obstacles;
pub use player::{Intent, Player};
pub use soundscape::{SAMPLE_RATE, SOUND_CLASS, SharedMixer, sound_range};

use crate::{Display, Editor, Selection, View, ViewKind};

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
    pub fn play(&mut self, from_camera: bool) {
        self.stop_playing();
        self.put_tool_down();
        self.document.finish_compiling();
        let View { position, yaw, pitch, .. } = *self.view(ViewKind::Perspective);
        let camera = self.is_in_room(position).then(|| Start::with_eye_at(position, yaw, pitch));
        let start = player_start(self.map()).and_then(Start::at);
        let starts = if from_camera { [camera, start] } else { [start, camera] };
        let folder = self.file.source().and_then(Path::parent).unwrap_or(Path::new("")).to_owned();
        let Some(mut game) = starts.into_iter().flatten().find_map(|start| Game::new(self.world(), start, &folder))
        else {
            return self.refuse("There is nowhere to stand. Fly the camera into a room, or add a player start.");
        };
        game.take_complaints().into_iter().for_each(|complaint| self.refuse(complaint));
        let (display, section, selection) = (self.display, self.visibility.section.take(), self.selection().clone());
        self.display = Display { four_views: false, edges: false, grid: false, entities: false, ..display };
        self.document.select(Selection::default());
        *self.state_mut() = Some(Session { game, display, section, selection });
        self.advance_game(&Intent::default(), 0.0);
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
