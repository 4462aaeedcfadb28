//! A* over the openings. Each lead remembers the last corner that it went round, and runs straight from there.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec3;
use hammerite_core::{AirGraph, NodeId};
use rustc_hash::FxHashMap;

use super::opening::{best_passage, detour};
use super::walk::walk;
use super::{Place, Route, Step, slip};
use crate::Heard;
use crate::doors::Doors;

/// A lead's corners are not yet in their best places, so it may seem longer than it is by about this much.
const DOUBT: f64 = 1.06;
/// How many leads that reach the ear are pulled tight and compared.
const MOST_COMPARED: usize = 4;
/// Stands for the source where a lead's number is expected.
const SOURCE: u32 = u32::MAX;

/// A way from the source, as far as one opening or the ear.
#[derive(Clone, Copy, Debug)]
struct Lead {
    /// `None` for the last stretch, to the ear.
    step: Option<Step>,
    parent: u32,
    corner: Corner,
    gain: f64,
    /// Where it passes its opening.
    point: DVec3,
    /// Whether the line from `corner` to `point` is known to pass the openings between.
    is_checked: bool,
}

#[derive(Clone, Copy, Debug)]
struct Corner {
    point: DVec3,
    /// The lead on whose opening it is.
    lead: u32,
    travelled: f64,
}

impl Lead {
    fn faintness(&self, ear: DVec3) -> f64 {
        (self.corner.travelled + self.corner.point.distance(self.point) + self.point.distance(ear)) / self.gain
    }
}

/// The memory of a search, kept to be used again.
#[derive(Clone, Debug, Default)]
pub struct Search {
    leads: Vec<Lead>,
    /// By the bits of their faintness, which sort as it does.
    waiting: BinaryHeap<Reverse<(u64, u32)>>,
    /// The best gain with which each opening has been passed. A later lead is fainter unless its gain is higher.
    passed: FxHashMap<Step, f64>,
    /// Leads that are fainter than this are dropped.
    limit: f64,
}

impl Search {
    pub fn loudest(
        &mut self,
        graph: &mut AirGraph,
        doors: &mut Doors,
        source: Place,
        ear: Place,
        earshot: f64,
    ) -> Option<Heard> {
        let mut steps = Vec::new();
        let straight = walk(graph, source, ear.point, Some(ear.node), &mut steps)
            .map(|_| Route::through(graph, doors, steps, [source.point, ear.point]));
        let route = match straight {
            Some(route) if route.gain == 1.0 => Some(route),
            muffled => self.improve_on(muffled, graph, doors, [source, ear], earshot),
        };
        route.filter(|route| route.gain > 0.0 && route.faintness() <= earshot).map(|route| route.heard(graph, doors))
    }

    fn improve_on(
        &mut self,
        mut best: Option<Route>,
        graph: &mut AirGraph,
        doors: &mut Doors,
        [source, ear]: [Place; 2],
        earshot: f64,
    ) -> Option<Route> {
        self.begin(DOUBT * best.as_ref().map_or(earshot, |route| route.faintness().min(earshot)));
        let corner = Corner { point: source.point, lead: SOURCE, travelled: 0.0 };
        let first = Lead { step: None, parent: SOURCE, corner, gain: 1.0, point: source.point, is_checked: true };
        self.branch(graph, doors, (SOURCE, first), source.node, ear);
        let mut compared = 0;
        while compared < MOST_COMPARED
            && let Some((number, lead)) = self.next(graph, ear.point)
        {
            if let Some(step) = lead.step {
                self.passed.insert(step, lead.gain);
                self.branch(graph, doors, (number, lead), step.link(graph).to, ear);
                continue;
            }
            let route = Route::through(graph, doors, self.steps_to(number), [source.point, ear.point]);
            let route = slip::free(graph, doors, route);
            self.limit = self.limit.min(DOUBT * route.faintness());
            best = best.filter(|best| best.faintness() <= route.faintness()).or(Some(route));
            compared += 1;
        }
        best
    }

    fn begin(&mut self, limit: f64) {
        self.leads.clear();
        self.waiting.clear();
        // Clearing costs as much as the table is large, so one long search would slow down all that follow.
        self.passed.clear();
        self.passed.shrink_to(512);
        self.limit = limit;
    }

    /// The loudest lead that is still of use.
    fn next(&mut self, graph: &AirGraph, ear: DVec3) -> Option<(u32, Lead)> {
        loop {
            let Reverse((bits, number)) = self.waiting.pop()?;
            let lead = self.leads[number as usize];
            if f64::from_bits(bits) > self.limit {
                return None;
            } else if lead.step.is_some_and(|step| self.is_beaten(step, lead.gain)) {
                continue;
            } else if lead.is_checked {
                return Some((number, lead));
            }
            let lead = self.checked(graph, lead, ear);
            self.leads[number as usize] = lead;
            self.waiting.push(Reverse((lead.faintness(ear).to_bits(), number)));
        }
    }

    fn is_beaten(&self, step: Step, gain: f64) -> bool {
        self.passed.get(&step).is_some_and(|&best| best >= gain)
    }

    /// Leads on from `lead`, which has come into the cell `node`.
    fn branch(&mut self, graph: &mut AirGraph, doors: &mut Doors, (parent, lead): (u32, Lead), node: NodeId, ear: Place) {
        let next = Lead { parent, is_checked: parent == lead.corner.lead, ..lead };
        if node == ear.node {
            return self.offer(Lead { step: None, point: ear.point, ..next }, ear.point);
        }
        graph.open(node);
        let came_from = lead.step.map(|step| step.from);
        for (index, link) in graph.node(node).links.iter().enumerate().filter(|(_, link)| Some(link.to) != came_from) {
            let (step, gain) = (Step { from: node, link: index as u32 }, lead.gain * doors.gain(graph, node, index));
            if gain > 0.0 && !self.is_beaten(step, gain) {
                let point = best_passage(link, lead.corner.point, ear.point).point;
                self.offer(Lead { step: Some(step), gain, point, ..next }, ear.point);
            }
        }
    }

    fn offer(&mut self, lead: Lead, ear: DVec3) {
        let faintness = lead.faintness(ear);
        if faintness <= self.limit {
            self.waiting.push(Reverse((faintness.to_bits(), self.leads.len() as u32)));
            self.leads.push(lead);
        }
    }

    /// `lead`, bent round whichever openings since its last corner its line would miss.
    fn checked(&self, graph: &AirGraph, mut lead: Lead, ear: DVec3) -> Lead {
        loop {
            let since = self.ancestors(lead.parent).take_while(|(number, _)| *number != lead.corner.lead);
            let missed = since.filter_map(|(number, step)| {
                detour(step.link(graph), lead.corner.point, lead.point).map(|(passage, off)| (number, passage, off))
            });
            let Some((number, passage, _)) = missed.max_by(|a, b| a.2.total_cmp(&b.2)) else {
                return Lead { is_checked: true, ..lead };
            };
            let travelled = lead.corner.travelled + lead.corner.point.distance(passage.point);
            lead.corner = Corner { point: passage.point, lead: number, travelled };
            if let Some(step) = lead.step {
                lead.point = best_passage(step.link(graph), passage.point, ear).point;
            }
        }
    }

    /// A lead and those that it came from, each with its opening.
    fn ancestors(&self, mut number: u32) -> impl Iterator<Item = (u32, Step)> + '_ {
        std::iter::from_fn(move || {
            let lead = self.leads.get(number as usize)?;
            Some((std::mem::replace(&mut number, lead.parent), lead.step?))
        })
    }

    fn steps_to(&self, last: u32) -> Vec<Step> {
        let mut steps: Vec<Step> = self.ancestors(self.leads[last as usize].parent).map(|(_, step)| step).collect();
        steps.reverse();
        steps
    }
}
