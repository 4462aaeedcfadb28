//! What is wrong with a level. A [`Finder`] looks again only where an edit has been.
//!
//! | Module | Finds |
//! |---|---|
//! | `near_misses` | faces that almost meet |
//! | `brushes` | brushes that are invalid or do nothing |
//! | `doorways` | doorways too small to walk through, and names that are lost or used twice |
//! | `islands` | rooms that cannot be reached from the start |
//! | `entities` | entities in rock, broken links and leaks |
//! | `textures` | missing textures |
//! | `light` | a fifth dynamic light, and a stale bake |

mod brushes;
mod changes;
mod doorways;
mod entities;
mod islands;
mod light;
pub(crate) mod live;
mod near_misses;
mod register;
mod spreading;
mod textures;

use std::cmp::Reverse;

use glam::DVec3;
use hammerite_core::{Edit, Problem, Severity, World};
use hammerite_material::Library;

use crate::spaces::is_lived_in;
pub use doorways::WINDOW;
pub use light::{crowded_light, unusable_bake};

use changes::Changes;

/// A finding names no more objects than this.
const MOST_NAMED: usize = 256;

/// A problem, with what can be done about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// What is wrong.
    pub problem: Problem,
    /// The obvious remedy, if there is one.
    pub fix: Option<Fix>,
}

/// A remedy that takes one click.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    /// What its button and its undo step say.
    pub label: &'static str,
    /// What it does.
    pub remedy: Remedy,
}

/// What a [`Fix`] does.
#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    /// Changes the map.
    Edit(Box<Edit>),
    /// Runs the action with this id.
    Action(&'static str),
}

impl Finding {
    fn warning(message: String, ids: impl IntoIterator<Item = u32>, position: Option<DVec3>) -> Self {
        let problem = Problem { severity: Severity::Warning, message, ids: ids.into_iter().collect(), position };
        Self { problem, fix: None }
    }

    fn error_if(mut self, breaks_the_level: bool) -> Self {
        if breaks_the_level {
            self.problem.severity = Severity::Error;
        }
        self
    }

    fn helped_by(self, label: &'static str, action: &'static str) -> Self {
        Self { fix: Some(Fix { label, remedy: Remedy::Action(action) }), ..self }
    }

    fn fixed_by(self, label: &'static str, edit: Option<Edit>) -> Self {
        Self { fix: edit.map(|edit| Fix { label, remedy: Remedy::Edit(Box::new(edit)) }), ..self }
    }
}

/// Keeps the list of a level's problems as it is edited. The default has seen an empty map.
#[derive(Default)]
pub struct Finder {
    world: World,
    near_misses: near_misses::NearMisses,
    idle: brushes::IdleBrushes,
    doorways: doorways::Doorways,
    islands: islands::Islands,
    entities: entities::Entities,
    textures: textures::Textures,
}

impl Finder {
    /// Catches up with `world`, at a cost that depends on what has changed.
    pub fn follow(&mut self, world: &World, library: &Library) {
        let changes = Changes::between(&self.world, world);
        self.near_misses.follow(&changes);
        self.idle.follow(&changes);
        self.doorways.follow(&changes);
        self.islands.follow(&changes);
        self.entities.follow(&changes);
        self.textures.follow(&changes, library);
        self.world = world.clone();
    }

    /// Every problem, with `others` that were found elsewhere, errors first.
    pub fn findings(&self, others: impl IntoIterator<Item = Finding>) -> Vec<Finding> {
        let world = &self.world;
        let mut findings: Vec<Finding> = brushes::invalid(world).chain(entities::leak(world)).chain(others).collect();
        findings.extend(self.islands.findings(world));
        findings.extend(self.entities.findings().chain(self.textures.findings()).cloned());
        findings.extend(self.doorways.findings(world).chain(self.near_misses.findings(world)).cloned());
        findings.extend(self.idle.findings().cloned());
        findings.sort_by_key(|finding| Reverse(finding.problem.severity));
        findings
    }
}
