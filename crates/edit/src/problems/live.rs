//! Keeps the editor's list of problems up to date, in the background.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use hammerite_bake::{Lightmap, LitChunk};
use hammerite_core::{Bounds, ChunkKey, Map, Problem, Severity, Surface, World};
use hammerite_formats::light_file::{self, Unusable};
use hammerite_material::Library;

use super::{Finder, Finding, Fix, Remedy, crowded_light, unusable_bake};
use crate::{Editor, Object, Selection, counted};

/// What the problems are found in.
#[derive(Clone, Default)]
struct Subject {
    world: World,
    library: Library,
    lightmap: Lightmap,
    /// The map's path, and when the bake beside it was written.
    bake: Option<(PathBuf, SystemTime)>,
}

impl Subject {
    fn of(editor: &Editor) -> Self {
        let baked = |path: &std::path::Path| {
            Some((path.into(), light_file::path_beside(path).metadata().ok()?.modified().ok()?))
        };
        let (world, library) = (editor.world().clone(), editor.textures.clone());
        Self {
            world,
            library,
            lightmap: editor.lightmap.clone().unwrap_or_default(),
            bake: editor.file.path().and_then(baked),
        }
    }

    fn has_level_of(&self, other: &Self) -> bool {
        self.world.map().is_same(other.world.map()) && self.library.is_same(&other.library) && self.bake == other.bake
    }
}

/// What goes to the background and comes back.
#[derive(Default)]
struct Worker {
    seen: Subject,
    finder: Finder,
    crowded: BTreeSet<ChunkKey>,
    /// The latest map that the bake was found to be of.
    baked: Option<Map>,
    unusable: Option<Unusable>,
}

impl Worker {
    fn catch_up(&mut self, subject: Subject) -> Vec<Finding> {
        if !subject.has_level_of(&self.seen) {
            self.finder.follow(&subject.world, &subject.library);
            self.check_bake(&subject);
        }
        for key in subject.lightmap.changes_since(&self.seen.lightmap) {
            let is_crowded = subject.lightmap.chunk(key).is_some_and(|lit| crowded_in(lit).next().is_some());
            if is_crowded {
                self.crowded.insert(key)
            } else {
                self.crowded.remove(&key)
            };
        }
        self.seen = subject;
        let crowded =
            self.crowded.iter().filter_map(|&key| self.seen.lightmap.chunk(key)).flat_map(|it| crowded_in(it));
        self.finder.findings(crowded_light(crowded).into_iter().chain(self.unusable.as_ref().and_then(unusable_bake)))
    }

    /// Checking walks the level, so a stale bake is taken to stay stale until it is replaced or the edits are undone.
    fn check_bake(&mut self, Subject { world, library, bake, .. }: &Subject) {
        let may_be_of_use = self.unusable.is_none()
            || *bake != self.seen.bake
            || !library.is_same(&self.seen.library)
            || self.baked.as_ref().is_some_and(|baked| baked.is_same(world.map()));
        if may_be_of_use {
            self.unusable = bake.as_ref().and_then(|(path, _)| light_file::read(path, world, library).err());
        }
        if self.unusable.is_none() {
            self.baked = Some(world.map().clone());
        }
    }
}

fn crowded_in(lit: &LitChunk) -> impl Iterator<Item = &Surface> {
    let charts = lit.chunk.surfaces.iter().zip(&lit.charts);
    charts.filter(|(_, chart)| chart.as_ref().is_some_and(|chart| chart.light.crowded)).map(|(surface, _)| surface)
}

struct Live {
    /// `None` while it is at work.
    worker: Option<Box<Worker>>,
    findings: Arc<[Finding]>,
    /// The map that they were found in.
    map: Map,
}

impl Default for Live {
    fn default() -> Self {
        Self { worker: Some(Box::default()), findings: Arc::default(), map: Map::default() }
    }
}

pub(crate) fn update(editor: &mut Editor) {
    let subject = Subject::of(editor);
    let is_behind = |worker: &mut Box<Worker>| {
        !subject.has_level_of(&worker.seen) || !subject.lightmap.changes_since(&worker.seen.lightmap).is_empty()
    };
    let Some(mut worker) = editor.state_mut::<Live>().worker.take_if(is_behind) else { return };
    editor.spawn(
        "",
        move |_| (worker.catch_up(subject), worker),
        |editor, (findings, worker)| {
            match summary(&findings) {
                Some(summary) => editor.statuses.insert("problems", summary),
                None => editor.statuses.remove("problems"),
            };
            let map = worker.seen.world.map().clone();
            *editor.state_mut() = Live { worker: Some(worker), findings: findings.into(), map };
        },
    );
}

fn summary(findings: &[Finding]) -> Option<String> {
    let errors = findings.iter().filter(|finding| finding.problem.severity == Severity::Error).count();
    let counts = [(errors, "error"), (findings.len() - errors, "warning")].into_iter().filter(|(count, _)| *count > 0);
    counts.map(|(count, noun)| counted(count, noun)).reduce(|errors, warnings| format!("{errors}, {warnings}"))
}

impl Editor {
    /// The level's problems, errors first. The list follows an edit within a frame or two.
    pub fn findings(&self) -> Arc<[Finding]> {
        self.state::<Live>().map(|live| live.findings.clone()).unwrap_or_default()
    }

    /// Selects what a problem is about, and flies to it.
    pub fn go_to_problem(&mut self, problem: &Problem) {
        self.select(Selection::of(problem.ids.iter().filter_map(|id| Object::numbered(self.map(), *id))));
        let around = |place| Bounds::around([place]);
        // A whole room or brush is framed, but not the large brushes that a small fault lies between.
        let whole =
            self.selection_bounds().filter(|it| problem.position.is_none_or(|at| at.distance(it.centre()) < 1.0));
        if let Some(bounds) = whole.or(problem.position.map(around)) {
            self.fly_to(bounds);
        }
    }

    /// Carries out a fix from [`Editor::findings`], unless the map has changed since it was found.
    pub fn fix(&mut self, fix: &Fix) {
        match &fix.remedy {
            Remedy::Action(id) => _ = self.run(id),
            Remedy::Edit(edit) if self.state::<Live>().is_some_and(|live| live.map.is_same(self.map())) => {
                self.apply(fix.label, edit);
            }
            Remedy::Edit(_) => self.refuse("The list of problems is catching up with your last edit. Try again."),
        }
    }
}
