//! The audio view: the rooms and doorways as sound knows them, and how loud a test source is everywhere.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles, Vec4};
use hammerite_core::{Bounds, Map, Room, Surface, SurfaceKind, UNITS_PER_METRE, World};
use hammerite_sound::{Acoustics, EARSHOT, Heard, keys, reverb_time};

use crate::plan::is_under;
use crate::play::{SOUND_CLASS, sound_range};
use crate::{Colour, Editor, HandleShape, Overlay, Symbol, View, ViewKind, colours};

/// Rooms are marked this far round the camera, which may move a quarter as far before they are marked again.
const MARKED: f64 = 1536.0;
/// The loudness is measured this far above the floor.
const EAR_HEIGHT: f64 = 48.0;
/// How many tiles lie between a source and the end of its range.
const TILES: f64 = 32.0;
/// The colours of loudness, from 0 dB down to the faintest, in equal steps.
const SCALE: [[f32; 4]; 5] = [
    [255., 244., 170., 215.],
    [255., 170., 60., 195.],
    [232., 76., 96., 175.],
    [132., 52., 170., 150.],
    [40., 40., 130., 90.],
];
const FAINTEST_DECIBELS: f64 = -36.0;

/// A place that sound comes from, and how far it carries.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Source {
    position: DVec3,
    range: f64,
}

/// Marks that were made in the background, with what they were made for.
struct Layer<Key> {
    made_for: Option<(Map, Key)>,
    is_waiting: bool,
    marks: Arc<Overlay>,
}

impl<Key> Default for Layer<Key> {
    fn default() -> Self {
        Self { made_for: None, is_waiting: false, marks: Arc::default() }
    }
}

impl<Key: PartialEq> Layer<Key> {
    /// Whether it is to be made again now.
    fn begins(&mut self, world: &World, key: Key) -> bool {
        let is_current = self.made_for.as_ref().is_some_and(|(map, old)| map.is_same(world.map()) && *old == key);
        let begins = !is_current && !self.is_waiting;
        if begins {
            (self.made_for, self.is_waiting) = (Some((world.map().clone(), key)), true);
        }
        begins
    }

    fn finish(&mut self, marks: Overlay) {
        (self.marks, self.is_waiting) = (Arc::new(marks), false);
    }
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
    rooms: Layer<DVec3>,
    loudness: Layer<Source>,
}

impl AudioView {
    /// How the source reaches the camera.
    pub fn heard(&self) -> Option<&Heard> {
        self.heard.as_ref()
    }
}

fn decibels(amplitude: f64) -> f64 {
    20.0 * amplitude.log10()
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
        let (world, ear) = (editor.document.shown_world().clone(), editor.view(ViewKind::Perspective).position);
        audio.source = selected_source(editor).or(audio.dropped.map(|position| Source { position, range: EARSHOT }));
        audio.acoustics.follow(&world);
        audio.heard = audio.source.and_then(|source| audio.acoustics.trace(source.position, ear, source.range));
        editor.statuses.insert("audio", status(audio));
        let centre = (editor.point_under(&middle_of(editor)) / (MARKED / 4.0)).round() * (MARKED / 4.0);
        if audio.rooms.begins(&world, centre) {
            let world = world.clone();
            editor.spawn(
                "",
                move |_| room_marks(&world, centre),
                |it, marks| it.state_mut::<AudioView>().rooms.finish(marks),
            );
        }
        if let Some(source) = audio.source.filter(|source| audio.loudness.begins(&world, *source)) {
            let work = move |_: &_| loudness_marks(&world, source);
            editor.spawn("", work, |editor, marks| editor.state_mut::<AudioView>().loudness.finish(marks));
        }
    });
}

fn middle_of(editor: &Editor) -> crate::Pointer {
    let view = *editor.view(ViewKind::Perspective);
    crate::Pointer { view, at: 0.5 * view.size, modifiers: crate::Modifiers::NONE }
}

fn status(audio: &AudioView) -> String {
    match (audio.source, &audio.heard) {
        (None, _) => "no sound source".into(),
        (Some(_), None) => "not heard at the camera".into(),
        (Some(source), Some(heard)) => {
            let (level, metres) = (decibels(heard.loudness(source.range)), heard.distance / UNITS_PER_METRE);
            format!("heard at {level:.0} dB, {metres:.1} m, gain {:.2}", heard.gain)
        }
    }
}

pub(crate) fn draw(editor: &Editor, view: &View, overlay: &mut Overlay) {
    let Some(audio) = editor.state::<AudioView>().filter(|audio| audio.is_on) else { return };
    let rooms = &audio.rooms.marks;
    overlay.lines.extend(&rooms.lines);
    overlay.polygons.extend(rooms.polygons.iter().cloned());
    overlay.handles.extend(&rooms.handles);
    let is_legible = |(at, ..): &&(DVec3, String, Colour)| view.units_per_point(*at) < 3.0;
    overlay.labels.extend(rooms.labels.iter().filter(is_legible).cloned());
    let Some(source) = audio.source else { return };
    overlay.polygons.extend(audio.loudness.marks.polygons.iter().cloned());
    overlay.symbols.push((source.position, Symbol::Sound, colours::ACTIVE, true));
    let mut path = audio.heard.as_ref().map(|heard| heard.path.clone()).unwrap_or_default();
    // A line that ends at the eye would be seen as a point, so it ends below it.
    path.last_mut().into_iter().filter(|_| !view.is_flat()).for_each(|ear| *ear -= view.up() * 24.0);
    overlay.on_top.extend(path.windows(2).map(|leg| ([leg[0], leg[1]], colours::HOVER, 2.0 * Overlay::WIDTH)));
}

/// A point of the room's air, near its middle.
pub fn middle_of_room(world: &World, room: &Room) -> DVec3 {
    let centre = room.bounds.centre();
    if world.room_at(centre) == Some(room.id) {
        return centre;
    }
    let cells = world.cells_touching(room.bounds).into_iter().filter(|it| world.room_of_cell(it.id) == Some(room.id));
    cells.map(|cell| cell.shape).max_by(|a, b| a.volume().total_cmp(&b.volume())).map_or(centre, |cell| cell.centre())
}

fn room_marks(world: &World, centre: DVec3) -> Overlay {
    let (near, mut marks, mut markers) = (Bounds::around([centre]).grown(MARKED), Overlay::default(), BTreeMap::new());
    for id in world.cells_touching(near).iter().filter_map(|cell| world.room_of_cell(cell.id)) {
        if let Some(room) = (!markers.contains_key(&id) && !world.is_void_room(id)).then(|| world.room(id)).flatten() {
            let (at, name) = (middle_of_room(world, &room), room.name.as_deref().map(|it| format!("{it} · ")));
            marks.handle(at, HandleShape::Disc, colours::AIR, false);
            let text = format!("{}{:.1} s", name.unwrap_or_default(), reverb_time(world, &room));
            marks.label(at + DVec3::Y * 28.0, text, colours::AIR);
            markers.insert(id, at);
        }
    }
    for doorway in world.doorways_touching(near) {
        let (at, blocking) = (doorway.bounds.centre(), doorway.properties.number(keys::BLOCKING).unwrap_or(0.0));
        let colour = if blocking > 0.0 { colours::SOLID } else { colours::DOORWAY };
        marks.polygons.extend(doorway.polygons.iter().map(|it| (it.corners(), colours::faded(colour, 56))));
        doorway.outline.iter().for_each(|[from, to]| marks.line(*from, *to, colour));
        doorway.rooms.iter().filter_map(|room| markers.get(room)).for_each(|room| marks.line(*room, at, colour));
        let parts =
            doorway.name.into_iter().chain((blocking > 0.0).then(|| format!("blocks {:.0}%", 100.0 * blocking)));
        parts
            .reduce(|name, blocks| format!("{name} · {blocks}"))
            .into_iter()
            .for_each(|it| marks.label(at, it, colour));
    }
    marks
}

/// A tile on the floor wherever the source is heard.
fn loudness_marks(world: &World, source: Source) -> Overlay {
    let (near, side) = (Bounds::around([source.position]).grown(source.range), source.range / TILES);
    let (mut acoustics, mut marks) = (Acoustics::new(world), Overlay::default());
    let surfaces = world.chunks_touching(near).into_iter().flat_map(|chunk| &chunk.surfaces);
    for floor in surfaces.filter(|it| {
        it.normal.y > 0.7 && !matches!(it.kind, SurfaceKind::Liquid | SurfaceKind::Terrain) && world.is_drawn(it)
    }) {
        for centre in tiles_on(floor, &near, side) {
            let ear =
                [EAR_HEIGHT, 1.0].map(|height| centre + DVec3::Y * height).into_iter().find(|&it| world.is_air(it));
            let Some(heard) = ear.and_then(|ear| acoustics.trace(source.position, ear, source.range)) else { continue };
            let corner =
                |[x, z]: [f64; 2]| on_plane(floor, centre.xz() + DVec2::new(x, z) * 0.46 * side) + DVec3::Y * 0.5;
            let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]].map(corner);
            marks.polygons.push((corners.into(), colour_of(heard.loudness(source.range))));
        }
    }
    marks
}

fn on_plane(floor: &Surface, at: DVec2) -> DVec3 {
    let level = DVec3::new(at.x, 0.0, at.y);
    level.with_y((floor.points[0] - level).dot(floor.normal) / floor.normal.y)
}

/// The middles of the squares of a grid that lie on `floor` and within `near`.
fn tiles_on<'a>(floor: &'a Surface, near: &Bounds, side: f64) -> impl Iterator<Item = DVec3> + use<'a> {
    let bounds = floor.bounds().intersection(near);
    let [low, high] = [bounds.min, bounds.max].map(|corner| (corner.xz() / side).floor().as_ivec2());
    let squares = (low.x..=high.x).flat_map(move |x| (low.y..=high.y).map(move |z| IVec2::new(x, z)));
    // Nudged, so that a middle is not on the very edge between two floors.
    let middles = squares.map(move |square| (square.as_dvec2() + DVec2::new(0.5001, 0.5003)) * side);
    middles.map(|at| on_plane(floor, at)).filter(|&at| floor.corners().any(|corners| is_under(&corners, at)))
}

fn colour_of(loudness: f64) -> Colour {
    let place = (decibels(loudness) / FAINTEST_DECIBELS).clamp(0.0, 0.999) as f32 * (SCALE.len() - 1) as f32;
    let [from, to] = [0, 1].map(|next| Vec4::from_array(SCALE[place as usize + next]));
    from.lerp(to, place.fract()).to_array().map(|part| part as u8)
}
