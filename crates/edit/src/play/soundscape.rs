//! What the player hears: sound entities, doors and their own steps, each by its way through the air.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::DVec3;
use hammerite_core::{Entity, EntityId, World, compile, keys::PORTAL_NAME};
use hammerite_sound::{Acoustics, Clip, EARSHOT, Heard, Mixer, Placement, VoiceId, keys};

use super::movers::{Kind, Mover};
use super::{Player, synthesis};

/// The class of an entity that makes a sound.
pub const SOUND_CLASS: &str = "sound";
/// The frames a second that play mode mixes.
pub const SAMPLE_RATE: u32 = 48_000;
/// What a shut door stops, unless its doorway says.
const SHUT_DOOR: f64 = 0.75;
/// The units from one footstep to the next.
const STRIDE: f64 = 72.0;
/// How many of the sounds that are playing have their way found again in a frame. They take turns.
const TRACES_A_FRAME: usize = 3;

/// A mixer that the game steers while a device plays it.
#[derive(Clone)]
pub struct SharedMixer(Arc<Mutex<Mixer>>);

impl SharedMixer {
    /// Fills `frames` with what comes next, at [`SAMPLE_RATE`].
    pub fn render(&self, frames: &mut [[f32; 2]]) {
        self.lock().render(frames);
    }

    fn lock(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// How far a sound entity carries through open air.
pub fn sound_range(entity: &Entity) -> f64 {
    entity.properties.number("range").filter(|range| *range > 0.0).unwrap_or(EARSHOT)
}

#[derive(Clone)]
struct Source {
    position: DVec3,
    clip: Clip,
    volume: f64,
    range: f64,
    is_looped: bool,
    /// Whether it is playing, or will begin in the next frame.
    is_on: bool,
    voice: Option<VoiceId>,
    /// Its way to the ear, and how many frames ago that was found.
    heard: Option<Heard>,
    age: u32,
}

/// A doorway that a door fills.
struct Gate {
    mover: usize,
    name: String,
    blocking: f64,
}

pub struct Soundscape {
    acoustics: Acoustics,
    mixer: SharedMixer,
    sources: BTreeMap<EntityId, Source>,
    gates: Vec<Gate>,
    folder: PathBuf,
    clips: BTreeMap<String, Option<Clip>>,
    complaints: Vec<String>,
    /// Where the last footstep fell, unless the player has left the ground since.
    last_step: Option<DVec3>,
}

impl Soundscape {
    pub fn new(world: &World, movers: &[Mover], folder: &Path) -> Self {
        let (named, gates) = gates_of(world, movers);
        let (acoustics, mixer) = (Acoustics::new(&named), SharedMixer(Arc::new(Mutex::new(Mixer::new(SAMPLE_RATE)))));
        let (sources, clips, complaints, last_step) = Default::default();
        let mut soundscape =
            Self { acoustics, mixer, sources, gates, folder: folder.into(), clips, complaints, last_step };
        for entity in world.map().entities.iter() {
            if let Some((position, usual)) = entity.position.zip(synthesis::usual_sound(&entity.class)) {
                soundscape.add_source(entity, position, usual, true);
            }
        }
        soundscape
    }

    pub fn mixer(&self) -> SharedMixer {
        self.mixer.clone()
    }

    pub fn take_complaints(&mut self) -> Vec<String> {
        std::mem::take(&mut self.complaints)
    }

    fn add_source(&mut self, entity: &Entity, position: DVec3, usual: &str, is_ambient: bool) {
        let properties = &entity.properties;
        let Some(clip) = self.clip(properties.text("file").filter(|name| !name.is_empty()).unwrap_or(usual)) else {
            return;
        };
        let (volume, range) = (properties.number("volume").unwrap_or(1.0).clamp(0.0, 16.0), sound_range(entity));
        let is_looped = is_ambient && properties.flag("loop") != Some(false);
        let is_on = !is_ambient || properties.flag("on") != Some(false);
        let source = Source { position, clip, volume, range, is_looped, is_on, voice: None, heard: None, age: 0 };
        let old = self.sources.insert(entity.id, source);
        old.and_then(|old| old.voice).into_iter().for_each(|voice| self.mixer.lock().stop(voice));
    }

    /// A built-in sound, or else a file. Each is read once.
    fn clip(&mut self, name: &str) -> Option<Clip> {
        let read = || {
            synthesis::clip(name).or_else(|| {
                let recording = hammerite_formats::read_recording(&self.folder.join(name));
                let recording = recording.inspect_err(|error| self.complaints.push(error.to_string())).ok()?;
                Some(Clip { samples: recording.samples.into(), rate: recording.rate })
            })
        };
        self.clips.entry(name.into()).or_insert_with(read).clone()
    }

    /// A looped sound is switched on or off, and any other is played again.
    pub fn set_off(&mut self, id: EntityId) {
        if let Some(source) = self.sources.get_mut(&id) {
            source.is_on = !(source.is_looped && source.is_on);
            source.voice.take().into_iter().for_each(|voice| self.mixer.lock().stop(voice));
        }
    }

    pub fn mover_starts(&mut self, entity: &Entity, mover: &Mover) {
        self.add_source(
            entity,
            mover.bounds().centre(),
            if mover.kind == Kind::Button { "click" } else { "door" },
            false,
        );
    }

    /// Tells the mixer how everything sounds from where the player is now.
    pub fn hear(&mut self, player: &Player, movers: &[Mover]) {
        for gate in &self.gates {
            self.acoustics.set_blocking(&gate.name, gate.blocking * (1.0 - movers[gate.mover].openness));
        }
        let (ear, facing) = (player.eye(), player.facing());
        self.trace_some(ear);
        for source in self.sources.values_mut().filter(|source| source.is_on) {
            let placed = |heard| Placement::of(heard, source.volume, source.range, facing);
            let placement = source.heard.as_ref().map(placed).unwrap_or_default();
            let mut mixer = self.mixer.lock();
            let voice =
                *source.voice.get_or_insert_with(|| mixer.play(source.clip.clone(), source.is_looped, placement));
            mixer.place(voice, placement);
            source.is_on = mixer.is_playing(voice);
        }
        let reverb_time = self.acoustics.reverb_at(ear).unwrap_or(0.0);
        self.mixer.lock().set_reverb_time(reverb_time);
        self.tread(player);
    }

    /// Those that are about to begin, and those that have waited longest.
    fn trace_some(&mut self, ear: DVec3) {
        let mut near = Vec::new();
        for source in self.sources.values_mut().filter(|source| source.is_on) {
            source.age = source.age.saturating_add(1);
            match source.position.distance(ear) <= source.range {
                true => near.push(source),
                false => source.heard = None,
            }
        }
        near.sort_by_key(|source| Reverse(source.age));
        for (_, source) in
            near.into_iter().enumerate().filter(|(turn, it)| *turn < TRACES_A_FRAME || it.voice.is_none())
        {
            (source.heard, source.age) = (self.acoustics.trace(source.position, ear, source.range), 0);
        }
    }

    fn tread(&mut self, player: &Player) {
        let feet = player.is_on_ground().then(|| player.bounds().min);
        if feet.zip(self.last_step).is_some_and(|(feet, last)| feet.distance(last) < STRIDE) {
            return;
        }
        self.last_step = feet;
        if let Some(step) = feet.and_then(|_| self.clip("step")) {
            self.mixer.lock().play(step, false, Placement { loudness: 0.35, echo: 0.15, ..Placement::default() });
        }
    }
}

/// The doorways that doors stand in, and `world` with a name on each of those.
fn gates_of(world: &World, movers: &[Mover]) -> (World, Vec<Gate>) {
    let (mut map, mut gates) = (world.map().clone(), Vec::new());
    for (mover, door) in movers.iter().enumerate().filter(|(_, mover)| mover.kind == Kind::Door) {
        let covers = |doorway: &hammerite_core::Doorway| door.home.grown(16.5).encloses(&doorway.bounds);
        let doorways = world.doorways_touching(door.home.grown(16.5)).into_iter().filter(covers);
        let off = |doorway: &hammerite_core::Doorway| doorway.bounds.distance_to(door.home.centre());
        let Some(doorway) = doorways.min_by(|a, b| off(a).total_cmp(&off(b))) else { continue };
        let name = doorway.name.clone().unwrap_or_else(|| format!("door {}", door.entity));
        if let Some(face) =
            doorway.faces.first().filter(|_| doorway.name.is_none()).and_then(|&id| map.edit_face(id).ok())
        {
            face.properties.set(PORTAL_NAME, name.as_str());
        }
        gates.push(Gate { mover, name, blocking: doorway.properties.number(keys::BLOCKING).unwrap_or(SHUT_DOOR) });
    }
    (compile(&map, world), gates)
}
