//! Keeps the viewport's light up to date: live light, the bake, and the file beside the map.

pub(crate) mod actions;
mod decals;
pub(crate) mod handles;
pub(crate) mod probes;

use std::path::PathBuf;
use std::sync::Arc;

use hammerite_bake::{Activity, BakeError, Eye, Lightmap, LiveLight, Quality, bake};
use hammerite_core::{Map, World, compile_observed};
use hammerite_formats::light_file::{self, Unusable};
use hammerite_material::Library;

pub use decals::{DecalOptions, DecalTool};

use crate::{Editor, Progress, ViewKind};

const STATUS: &str = "light";

/// A bake, and what it was made of.
#[derive(Clone)]
struct Baked {
    world: World,
    library: Library,
    lightmap: Lightmap,
}

impl Baked {
    fn is_of(&self, map: &Map, library: &Library) -> bool {
        self.world.map().is_same(map) && self.library.is_same(library)
    }
}

#[derive(Default)]
struct Lighting {
    /// It runs only where there is a window to show it in.
    live: Option<LiveLight>,
    is_live_off: bool,
    /// What live light was last told of.
    followed: Option<(Map, Library)>,
    /// The textures with which the file beside the map was last tried.
    tried_with: Option<Library>,
    /// The job that reads that file, and the one that bakes. Live light waits for them.
    reading: Option<Arc<Progress>>,
    baking: Option<Arc<Progress>>,
    /// The latest bake, and the map file that it is saved beside.
    baked: Option<(Baked, Option<PathBuf>)>,
    shows_probes: bool,
}

/// Whether a job has neither ended nor been cancelled. The editor holds it until then.
fn is_running(job: &Option<Arc<Progress>>) -> bool {
    job.as_ref().is_some_and(|job| Arc::strong_count(job) > 1 && !hammerite_core::Observer::is_cancelled(&**job))
}

pub(crate) fn update(editor: &mut Editor) {
    editor.with_state(|lighting: &mut Lighting, editor| {
        if lighting.live.is_none() && lighting.followed.is_none() && editor.has_window() {
            let waker = editor.waker();
            lighting.live = LiveLight::new(move || waker())
                .map_err(|why| editor.refuse(format!("Live light could not start: {why}.")))
                .ok();
        }
        lighting.read_bake(editor);
        lighting.save_bake(editor);
        lighting.follow(editor);
    });
}

impl Lighting {
    /// Textures may be pointed out after the map has opened, so the file is tried again while the map is unedited.
    fn read_bake(&mut self, editor: &mut Editor) {
        let is_worth_trying = self
            .tried_with
            .as_ref()
            .is_none_or(|tried| !tried.is_same(&editor.textures) && editor.document.revision() == 0);
        if !is_worth_trying || self.baked.is_some() || !editor.world().map().is_same(editor.map()) {
            return;
        }
        let is_first_try = self.tried_with.replace(editor.textures.clone()).is_none();
        let Some(path) = editor.file.path().filter(|path| light_file::path_beside(path).exists()).map(PathBuf::from)
        else {
            return;
        };
        let (world, library, beside) = (editor.world().clone(), editor.textures.clone(), path.clone());
        let read = move |_: &Progress| {
            light_file::read(&path, &world, &library).map(|lightmap| Baked { world, library, lightmap })
        };
        self.reading = Some(editor.spawn("", read, move |editor, read| match read {
            Ok(baked) => editor.show_bake(baked, Some(beside)),
            Err(Unusable::Stale) if is_first_try => {
                editor.notify("The map has changed since it was baked, so it is lit live. F9 bakes it again.")
            }
            Err(Unusable::Damaged(why)) if is_first_try => editor.notify(format!("{why}. The map is lit live.")),
            Err(_) => {}
        }));
    }

    /// Writes the bake beside the map, also when the map gets its name, or a new one, afterwards.
    fn save_bake(&mut self, editor: &mut Editor) {
        let Some(((baked, beside), path)) = self.baked.as_mut().zip(editor.file.path()) else { return };
        if beside.as_deref() != Some(path) {
            let path = beside.insert(path.into()).clone();
            if baked.is_of(editor.map(), &editor.textures) {
                let baked = baked.clone();
                editor.spawn(
                    "",
                    move |_| light_file::write(&path, &baked.world, &baked.library, &baked.lightmap),
                    |editor, written| {
                        written.unwrap_or_else(|why| editor.refuse(why));
                    },
                );
            }
        }
    }

    fn follow(&mut self, editor: &mut Editor) {
        let (world, library) = (editor.document.shown_world(), &editor.textures);
        let is_new =
            !self.followed.as_ref().is_some_and(|(map, known)| map.is_same(world.map()) && known.is_same(library));
        if is_new {
            self.followed = Some((world.map().clone(), library.clone()));
        }
        let Some(live) = &self.live else { return };
        let (view, is_waiting) =
            (editor.view(ViewKind::Perspective), is_running(&self.reading) || is_running(&self.baking));
        live.look_from(Eye { position: view.position.as_vec3(), forward: view.forward().as_vec3() });
        live.set_paused(self.is_live_off || is_waiting);
        if is_new {
            live.follow(world, library);
        }
        let is_baked = self.baked.as_ref().is_some_and(|(baked, _)| baked.is_of(world.map(), library));
        editor.lightmap = live.lightmap();
        let status = match live.activity() {
            _ if is_baked => "light baked".into(),
            _ if self.is_live_off => "live light off".into(),
            Activity::Stopped(why) => format!("no light: {}", why.split(". ").next().unwrap_or_default()),
            Activity::Working { done, .. } if editor.lightmap.is_some() && !is_waiting => {
                format!("lighting {:.0}%", 100.0 * done)
            }
            _ if editor.lightmap.is_some() => "lit live".into(),
            _ => return drop(editor.statuses.remove(STATUS)),
        };
        editor.statuses.insert(STATUS, status);
    }
}

impl Editor {
    /// Bakes the map from scratch in the background, shows the result, and saves it beside the map.
    pub fn bake(&mut self, quality: Quality) {
        self.cancel_bake();
        let (map, world, library) = (self.map().clone(), self.world().clone(), self.textures.clone());
        let beside = self.file.path().map(PathBuf::from);
        let work = move |progress: &Progress| -> Result<_, BakeError> {
            let world = if world.map().is_same(&map) { world } else { compile_observed(&map, &world, progress)? };
            let lightmap = on_own_threads(|| bake(&world, &library, quality, progress))?.lightmap;
            hammerite_core::Observer::checkpoint(progress)?;
            let written =
                beside.map(|path| light_file::write(&path, &world, &library, &lightmap).map(|()| path)).transpose();
            Ok((lightmap.warnings(&library), Baked { world, library, lightmap }, written))
        };
        let job = self.spawn("Baking", work, move |editor, outcome| match outcome {
            Ok((warnings, baked, written)) => {
                let done = format!("Baked {} texels at {} quality.", baked.lightmap.texels(), quality.name());
                match &written {
                    Ok(Some(_)) => editor.notify(done),
                    Ok(None) => editor.notify(format!("{done} It is written when the map is saved.")),
                    Err(why) => editor.refuse(why),
                }
                warnings.iter().for_each(|warning| editor.notify(format!("Note: {warning}.")));
                let beside = written.unwrap_or_else(|_| editor.file.path().map(PathBuf::from));
                editor.show_bake(baked, beside);
            }
            Err(why) => editor.refuse(format!("Not baked: {why}.")),
        });
        self.state_mut::<Lighting>().baking = Some(job);
    }

    /// Whether a bake is under way.
    pub fn is_baking(&self) -> bool {
        self.state::<Lighting>().is_some_and(|lighting| is_running(&lighting.baking))
    }

    fn cancel_bake(&mut self) {
        self.state_mut::<Lighting>().baking.take().inspect(|job| job.cancel());
    }

    fn show_bake(&mut self, baked: Baked, beside: Option<PathBuf>) {
        self.lightmap = (!baked.lightmap.is_dark()).then(|| baked.lightmap.clone());
        let lighting = self.state_mut::<Lighting>();
        lighting.live.iter().for_each(|live| live.adopt(&baked.world, &baked.library, baked.lightmap.clone()));
        lighting.baked = Some((baked, beside));
    }

    /// Deletes the bake, and lights the level live from nothing.
    fn clear_bake(&mut self) {
        self.cancel_bake();
        if let Err(why) = self.file.path().map_or(Ok(()), light_file::remove) {
            return self.refuse(why);
        }
        let lighting = self.state_mut::<Lighting>();
        lighting.reading.take().inspect(|job| job.cancel());
        (lighting.live, lighting.followed, lighting.baked) = (None, None, None);
        self.lightmap = None;
        self.statuses.remove(STATUS);
        self.notify("The bake is cleared.");
    }
}

/// The compiler's threads stay free for edits made meanwhile.
fn on_own_threads<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).thread_name(|_| "bake".into());
    pool.build().expect("threads can be started").install(work)
}
