//! The Play menu.

use glam::DVec3;
use hammerite_core::{Edit, Entity};

use super::Action;
use crate::play::SOUND_CLASS;
use crate::{AudioView, Editor, Request};

pub(super) const PLAYING: &[Action] = &[
    Action::new("play.here", "Play", "Play from here", |editor| editor.play(true))
        .keys(&["F5"])
        .help("Walk the level from the camera, or if that is in the rock, from the player start or where it looks."),
    Action::new("play.start", "Play", "Play from the start", |editor| editor.play(false))
        .keys(&["Shift+F5"])
        .help("Walk the level from the player start."),
    Action::new("play.add_start", "Play", "Add player start", add_start)
        .help("Put a player start on the floor under the mouse, facing as the camera does."),
    Action::new("play.add_door", "Play", "Add door", crate::carving::door::add_door)
        .help("Fill the selected doorway with a door, which opens for the player and muffles sound while it is shut."),
];

pub(super) const SOUND: &[Action] = &[
    Action::new("sound.view", "Play", "Audio view", |editor| editor.state_mut::<AudioView>().is_on ^= true)
        .keys(&["F6"])
        .help("Mark each room and doorway, and show how loud the test source or the selected sound is everywhere.")
        .checked(|editor| editor.state::<AudioView>().is_some_and(|audio| audio.is_on)),
    Action::new("sound.drop", "Play", "Drop test source", drop_source)
        .keys(&["Shift+F6"])
        .help("Put the audio view's source under the mouse. It is no part of the map.")
        .in_context_menu(),
    Action::new("sound.add", "Play", "Add sound", add_sound).help("Place a sound entity under the mouse."),
];

pub(super) const CHECKING: &[Action] =
    &[Action::new("view.problems", "Play", "Problems", |editor| editor.request(Request::Show("Problems")))
        .keys(&["F4"])
        .help("List what is wrong with the level.")];

/// A point in the air off the wall under the mouse.
fn place(editor: &mut Editor) -> Option<DVec3> {
    let place = editor.wall_under(&editor.aim()).map(|hit| {
        let off = [32.0, 8.0].map(|distance| (hit.point + hit.normal() * distance).round());
        off.into_iter().find(|&point| editor.world().is_clear(point)).unwrap_or(hit.in_front())
    });
    if place.is_none() {
        editor.refuse("Point at a floor or a wall first.");
    }
    place
}

fn drop_source(editor: &mut Editor) {
    if let Some(place) = place(editor) {
        let audio = editor.state_mut::<AudioView>();
        (audio.is_on, audio.dropped) = (true, Some(place));
    }
}

fn add_sound(editor: &mut Editor) {
    if let Some(place) = place(editor) {
        editor.add("Add sound", &Edit::AddEntity(Entity::at(SOUND_CLASS, place)));
    }
}

fn add_start(editor: &mut Editor) {
    if let Some(place) = place(editor) {
        let position = editor.floor_below(place).map_or(place, |floor| floor.point + DVec3::Y * 32.0);
        let rotation = DVec3::Y * editor.aim().view.yaw.to_degrees().round().rem_euclid(360.0);
        editor.add(
            "Add player start",
            &Edit::AddEntity(Entity { rotation, ..Entity::at("info_player_start", position) }),
        );
    }
}
