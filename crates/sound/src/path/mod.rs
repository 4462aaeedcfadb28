//! The loudest way through the air.
//!
//! | Module | Its job |
//! |---|---|
//! | `search`, `lead` | which openings to go through |
//! | `taut` | the shortest line through those |
//! | `slip` | other openings, where that line is caught on something that is not rock |
//! | `walk` | the openings along a straight line |
//! | `opening` | the best place to pass one opening |
//!
//! A path is always a line through a chain of convex cells, so it cannot enter rock.

mod lead;
mod opening;
mod search;
mod slip;
mod taut;
mod walk;

use glam::DVec3;
use hammerite_core::{AirGraph, Link, NodeId};

pub use search::Search;

use crate::Heard;
use crate::doors::Doors;

/// Points closer than this, in units, are in one place.
const TOUCHING: f64 = 1e-4;

/// A point, with the cell that it is in.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub node: NodeId,
    pub point: DVec3,
}

/// One opening, by the cell that it leads out of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Step {
    from: NodeId,
    link: u32,
}

impl Step {
    #[inline]
    fn link(self, graph: &AirGraph) -> &Link {
        &graph.node(self.from).links[self.link as usize]
    }
}

/// Where a path turns.
#[derive(Clone, Copy, Debug)]
struct Bend {
    point: DVec3,
    /// How many steps lie before the line that leaves it. The last of those is the opening that it is on.
    passed: usize,
    /// Which edge of that opening it is on.
    edge: Option<usize>,
}

/// A way from a source to an ear.
#[derive(Clone, Debug)]
struct Route {
    steps: Vec<Step>,
    /// The source first and the ear last.
    bends: Vec<Bend>,
    length: f64,
    gain: f64,
}

impl Route {
    /// The shortest line from `source` to `ear` through `steps`.
    fn through(graph: &AirGraph, doors: &mut Doors, steps: Vec<Step>, [source, ear]: [DVec3; 2]) -> Self {
        let gain = steps.iter().map(|step| doors.gain(graph, step.from, step.link as usize)).product();
        let links: Vec<&Link> = steps.iter().map(|step| step.link(graph)).collect();
        let bends = taut::pull(&links, source, ear);
        Self { length: length_of(&bends), steps, bends, gain }
    }

    /// The length of open air that would leave a sound as faint.
    fn faintness(&self) -> f64 {
        if self.gain > 0.0 { self.length / self.gain } else { f64::INFINITY }
    }

    fn heard(&self, graph: &AirGraph, doors: &mut Doors) -> Heard {
        let name = |step: &Step| Some(doors.at(graph, step.from, step.link as usize)?.name.clone());
        Heard {
            path: self.bends.iter().map(|bend| bend.point).collect(),
            distance: self.length,
            gain: self.gain,
            doorways: self.steps.iter().filter_map(name).collect(),
        }
    }
}

fn length_of(bends: &[Bend]) -> f64 {
    bends.windows(2).map(|pair| pair[0].point.distance(pair[1].point)).sum()
}
