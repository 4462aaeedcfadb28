//! Everything that the designer is working with.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use glam::DVec2;
use hammerite_bake::Lightmap;
use hammerite_core::{BrushKind, Edit, Map, World};
use hammerite_formats::{Folders, MapFile};
use hammerite_material::Library;
use rustc_hash::FxHashMap;

use crate::features::FEATURES;
use crate::jobs::{Job, Waker};
use crate::tools::Hand;
use crate::{Display, Document, Grid, Preferences, Prompts, Selection, View, ViewKind, Visibility};

/// How often progress bars are redrawn.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(150);

/// The editor, less its window. Tools, actions and panels all work on this.
pub struct Editor {
    /// The open map. Change it through the editor's own methods, which also keep the recovery journal.
    pub document: Document,
    /// Where it is saved.
    pub file: MapFile,
    /// Its textures.
    pub textures: Library,
    /// Its light, as the viewport shows it.
    pub lightmap: Option<Lightmap>,
    /// The texture folders and WADs given on the command line.
    pub texture_paths: Vec<PathBuf>,
    /// The kind of the next brush drawn.
    pub kind: BrushKind,
    /// What gestures snap to.
    pub grid: Grid,
    /// Whether textures move with their brushes.
    pub texture_lock: bool,
    /// The cameras, in the order of [`ViewKind::ALL`].
    pub views: [View; 4],
    /// How the level is shown.
    pub display: Display,
    /// What is hidden, locked or cut away.
    pub visibility: Visibility,
    /// The designer's own settings.
    pub preferences: Preferences,
    /// Where settings and journals are kept.
    pub folders: Folders,
    /// What waits to be said or asked.
    pub prompts: Prompts,
    /// Short texts for the status bar, each under the name of the feature that keeps it up to date.
    pub statuses: BTreeMap<&'static str, String>,
    pub(crate) hand: Hand,
    pub(crate) jobs: Vec<Job>,
    states: FxHashMap<TypeId, Box<dyn Any>>,
    /// The edit whose result is being previewed.
    pub(crate) previewed: Option<Edit>,
    waker: Option<Waker>,
    next_tick: Option<Duration>,
}

impl Editor {
    /// An editor with default settings. [`Editor::start`] also reads the user's, and finds the textures.
    pub fn new(document: Document, file: MapFile, folders: Folders) -> Self {
        Self {
            document,
            file,
            textures: Library::default(),
            lightmap: None,
            texture_paths: Vec::new(),
            kind: BrushKind::Air,
            grid: Grid::default(),
            texture_lock: true,
            views: ViewKind::ALL.map(View::new),
            display: Display::default(),
            visibility: Visibility::default(),
            preferences: Preferences::default(),
            folders,
            prompts: Prompts::default(),
            statuses: BTreeMap::new(),
            hand: Hand::default(),
            jobs: Vec::new(),
            states: FxHashMap::default(),
            previewed: None,
            waker: None,
            next_tick: None,
        }
    }

    /// Puts another document in place of this one, and forgets everything that belonged to the old one.
    pub(crate) fn replace_document(&mut self, document: Document, file: MapFile) {
        self.cancel_jobs();
        self.document = document;
        std::mem::replace(&mut self.file, file).close();
        (self.hand, self.visibility, self.states, self.statuses, self.previewed, self.lightmap) = Default::default();
        (self.kind, self.grid.height) = (BrushKind::Air, 0.0);
        self.prompts.banners.clear();
        if let Some(waker) = self.waker.clone() {
            self.document.compile_in_background(waker);
        }
    }

    /// The map, without the preview of a gesture in progress.
    pub fn map(&self) -> &Map {
        self.document.map()
    }

    /// The compiled map, without the preview of a gesture in progress.
    pub fn world(&self) -> &World {
        self.document.world()
    }

    /// What is selected.
    pub fn selection(&self) -> &Selection {
        self.document.selection()
    }

    /// One of the cameras.
    pub fn view(&self, kind: ViewKind) -> &View {
        &self.views[kind as usize]
    }

    /// One of the cameras, to move.
    pub fn view_mut(&mut self, kind: ViewKind) -> &mut View {
        &mut self.views[kind as usize]
    }

    /// Tells a camera the size of its picture.
    pub fn resize_view(&mut self, kind: ViewKind, size: DVec2) {
        let fov = self.preferences.field_of_view.to_radians();
        let view = self.view_mut(kind);
        (view.size, view.fov) = (size, fov);
    }

    /// A feature's own state, if it has made any. States are dropped when another map is opened.
    pub fn state<T: Any>(&self) -> Option<&T> {
        self.states.get(&TypeId::of::<T>())?.downcast_ref()
    }

    /// A feature's own state, made on first use.
    pub fn state_mut<T: Any + Default>(&mut self) -> &mut T {
        let state = self.states.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        state.downcast_mut().expect("a state is stored under its own type")
    }

    /// Lends a feature its state together with the rest of the editor.
    pub fn with_state<T: Any + Default, R>(&mut self, work: impl FnOnce(&mut T, &mut Self) -> R) -> R {
        let mut state = std::mem::take(self.state_mut::<T>());
        let result = work(&mut state, self);
        *self.state_mut() = state;
        result
    }

    /// Selects, and lays the grid at the floor of what is selected.
    pub fn select(&mut self, selection: Selection) {
        self.document.select(selection);
        if self.selection().brushes().next().is_some()
            && let Some(bounds) = self.selection_bounds()
        {
            self.grid.height = bounds.min.y;
        }
    }

    /// Gives the editor a way to ask for frames. From then on, long compiles go on in the background.
    pub fn set_waker(&mut self, waker: impl Fn() + Send + Sync + 'static) {
        let waker: Waker = Arc::new(waker);
        self.document.compile_in_background(waker.clone());
        self.waker = Some(waker);
    }

    /// Whether anything shows the editor.
    pub(crate) fn has_window(&self) -> bool {
        self.waker.is_some()
    }

    /// A way for any thread to ask for a frame.
    pub fn waker(&self) -> Waker {
        self.waker.clone().unwrap_or_else(|| Arc::new(|| {}))
    }

    /// Asks for another frame, and so another [`Editor::tick`], within `delay`.
    pub fn tick_within(&mut self, delay: Duration) {
        self.next_tick = Some(self.next_tick.map_or(delay, |other| other.min(delay)));
    }

    /// Takes in finished work, once a frame. Gives the time within which it should be called again, if any.
    pub fn tick(&mut self) -> Option<Duration> {
        if self.document.poll() {
            self.refuse("The compiler failed on this change, so the view is out of date. The map itself is unharmed.");
        }
        self.collect_jobs(Duration::ZERO);
        FEATURES.iter().for_each(|feature| (feature.tick)(self));
        if self.jobs().next().is_some() {
            self.tick_within(PROGRESS_INTERVAL);
        }
        self.next_tick.take()
    }
}
