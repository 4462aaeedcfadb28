//! The audio view: the rooms and doorways as sound knows them, and how loud a test source is everywhere.

mod graph;
mod loudness;

use std::sync::Arc;

use glam::DVec3;
use hammerite_core::UNITS_PER_METRE;
use hammerite_sound::{Acoustics, EARSHOT, Heard};

use crate::play::{SOUND_CLASS, sound_range};
use crate::{Colour, Editor, Modifiers, Overlay, Pointer, Symbol, View, ViewKind, colours};

/// A place that sound comes from, and how far it carries.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Source {
    position: DVec3,
    range: f64,
}

/// The state of the audio view.
#[derive(Default)]
pub struct AudioView {
    /// Whether it is shown.
    pub is_on: bool,
    /// Where the test source was dropped. A selected sound entity takes its place.
    pub dropped: Option<DVec3>,
    acoustics: Acoustics,
    source: Option<Source>,
    heard: Option<Heard>,
    graph: Arc<Overlay>,
    loudness: Arc<Overlay>,
}

impl AudioView {
    /// How the source reaches the camera.
    pub fn heard(&self) -> Option<&Heard> {
        self.heard.as_ref()
    }

    /// The colours on the floor, each with its level in decibels. There are none while no source is shown.
    pub fn legend(&self) -> impl Iterator<Item = (f64, Colour)> {
        (self.is_on && self.source.is_some()).then(loudness::scale).into_iter().flatten()
    }

    fn status(&self) -> String {
        match (self.source, &self.heard) {
            (None, _) => "no source: select a sound, or Shift+F6".into(),
            (Some(_), None) => "not heard at the camera".into(),
            (Some(source), Some(heard)) => {
                let level = loudness::decibels(heard.loudness(source.range));
                format!("heard at {level:.0} dB, {:.1} m, gain {:.2}", heard.distance / UNITS_PER_METRE, heard.gain)
            }
        }
    }
}

fn selected_source(editor: &Editor) -> Option<Source> {
    let entity = editor.document.shown_map().entities.get(editor.selection().entities().next()?)?;
    (entity.class == SOUND_CLASS).then_some(Source { position: entity.position?, range: sound_range(entity) })
}

pub(crate) fn update(editor: &mut Editor) {
    if !editor.state::<AudioView>().is_some_and(|audio| audio.is_on) || editor.game().is_some() {
        editor.statuses.remove("audio");
        return;
    }
    editor.with_state(|audio: &mut AudioView, editor| {
        let (world, view) = (editor.document.shown_world().clone(), *editor.view(ViewKind::Perspective));
        audio.source = selected_source(editor).or(audio.dropped.map(|position| Source { position, range: EARSHOT }));
        audio.acoustics.follow(&world);
        audio.heard = audio.source.and_then(|it| audio.acoustics.trace(it.position, view.position, it.range));
        editor.statuses.insert("audio", audio.status());
        let ahead = editor.point_under(&Pointer { view, at: 0.5 * view.size, modifiers: Modifiers::NONE });
        audio.graph = editor.derive(world.clone(), graph::centre_near(ahead), graph::marks);
        if let Some(source) = audio.source {
            audio.loudness = editor.derive(world, source, loudness::marks);
        }
    });
}

pub(crate) fn draw(editor: &Editor, view: &View, overlay: &mut Overlay) {
    let Some(audio) = editor.state::<AudioView>().filter(|audio| audio.is_on) else { return };
    overlay.lines.extend(&audio.graph.lines);
    overlay.polygons.extend(audio.graph.polygons.iter().cloned());
    overlay.handles.extend(&audio.graph.handles);
    let is_legible = |(at, ..): &&(DVec3, String, Colour)| view.units_per_point(*at) < 3.0;
    overlay.labels.extend(audio.graph.labels.iter().filter(is_legible).cloned());
    let Some(source) = audio.source else { return };
    overlay.polygons.extend(audio.loudness.polygons.iter().cloned());
    overlay.symbols.push((source.position, Symbol::Sound, colours::ACTIVE, true));
    let mut path = audio.heard.as_ref().map(|heard| heard.path.clone()).unwrap_or_default();
    // A line that ends at the eye would be seen as a point, so it ends below it.
    path.last_mut().into_iter().filter(|_| !view.is_flat()).for_each(|ear| *ear -= view.up() * 24.0);
    overlay.on_top.extend(path.array_windows().map(|&leg| (leg, colours::HOVER, 2.0 * Overlay::WIDTH)));
}
