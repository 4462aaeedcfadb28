//! A* over the openings. Each lead remembers the last corner that it went round, and runs straight from there.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec3;
use hammerite_core::{AirGraph, NodeId};
use rustc_hash::FxHashMap;

use super::lead::{Corner, Lead, SOURCE};
use super::opening::{best_passage, detour};
use super::walk::walk;
use super::{Place, Route, Step, slip};
use crate::Heard;
use crate::doors::Doors;

/// A lead's corners are not yet in their best places, so it may seem longer than it is by about this much.
const DOUBT: f64 = 1.02;
/// How many leads that reach the ear are pulled tight and compared.
const MOST_COMPARED: usize = 2;
/// After trying this many openings, only two leads may come into a cell, and after three times as many, only one.
/// That bounds the time where the air is cut very fine, and may make the path a little longer.
const PATIENCE: usize = 6000;

/// The memory of a search, kept to be used again.
#[derive(Clone, Debug, Default)]
pub struct Search {
    leads: Vec<Lead>,
    /// By the bits of their faintness, which sort as it does.
    waiting: BinaryHeap<Reverse<(u64, u32)>>,
    /// The last lead that came into each cell.
    entered: FxHashMap<NodeId, u32>,
    /// How many openings have been tried.
    tried: usize,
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
        self.branch(graph, doors, (SOURCE, Lead::from_source(source.point)), source.node, ear);
        let mut compared = 0;
        while compared < MOST_COMPARED
            && let Some((number, lead)) = self.next(graph, ear.point)
        {
            if let Some(step) = lead.step {
                let node = step.link(graph).to;
                self.leads[number as usize].rival = self.entered.insert(node, number).unwrap_or(SOURCE);
                self.branch(graph, doors, (number, lead), node, ear);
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
        self.entered.clear();
        self.entered.shrink_to(256);
        (self.limit, self.tried) = (limit, 0);
    }

    /// The loudest lead that is still of use.
    fn next(&mut self, graph: &AirGraph, ear: DVec3) -> Option<(u32, Lead)> {
        loop {
            let Reverse((bits, number)) = self.waiting.pop()?;
            let lead = self.leads[number as usize];
            if f64::from_bits(bits) > self.limit {
                return None;
            } else if self.is_beaten(graph, &lead, ear) {
                continue;
            }
            let Some(bent) = self.bent(graph, lead, ear) else { return Some((number, lead)) };
            self.leads[number as usize] = bent;
            self.waiting.push(Reverse((bent.faintness(ear).to_bits(), number)));
        }
    }

    /// The leads that have come into a cell with at least this gain.
    fn rivals(&self, node: NodeId, gain: f64) -> impl Iterator<Item = &Lead> + Clone {
        let last = self.entered.get(&node).and_then(|&last| self.leads.get(last as usize));
        std::iter::successors(last, |lead| self.leads.get(lead.rival as usize)).filter(move |lead| lead.gain >= gain)
    }

    fn is_full(&self, node: NodeId, gain: f64) -> bool {
        self.tried > PATIENCE && self.rivals(node, gain).nth(usize::from(self.tried < 3 * PATIENCE)).is_some()
    }

    fn is_beaten(&self, graph: &AirGraph, lead: &Lead, ear: DVec3) -> bool {
        let Some(link) = lead.step.map(|step| step.link(graph)) else { return false };
        self.is_full(link.to, lead.gain) || lead.is_beaten(self.rivals(link.to, lead.gain), link, ear)
    }

    /// Leads on from `lead`, which has come into the cell `node`.
    fn branch(
        &mut self,
        graph: &mut AirGraph,
        doors: &mut Doors,
        (parent, lead): (u32, Lead),
        node: NodeId,
        ear: Place,
    ) {
        let next = Lead { parent, is_checked: parent == lead.corner.lead, ..lead };
        if node == ear.node {
            return self.offer(Lead { step: None, point: ear.point, ..next }, ear.point);
        }
        graph.open(node);
        let came_from = lead.step.map(|step| step.from);
        for (index, link) in graph.node(node).links.iter().enumerate().filter(|(_, link)| Some(link.to) != came_from) {
            let (step, gain) = (Step { from: node, link: index as u32 }, lead.gain * doors.gain(graph, node, index));
            let is_backward = link.plane.height(lead.corner.point) > 0.0;
            let went_before = |it: &Lead| it.corner.lead == lead.corner.lead && (is_backward || it.step == Some(step));
            if gain > 0.0 && !self.is_full(link.to, gain) && !self.rivals(link.to, gain).any(went_before) {
                self.tried += 1;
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

    /// `lead`, bent round whichever openings since its last corner its line would miss. `None` if there are none.
    fn bent(&self, graph: &AirGraph, mut lead: Lead, ear: DVec3) -> Option<Lead> {
        if lead.is_checked {
            return None;
        }
        loop {
            let since = self.ancestors(lead.parent).take_while(|(number, _)| *number != lead.corner.lead);
            let missed = since.filter_map(|(number, step)| {
                detour(step.link(graph), lead.corner.point, lead.point).map(|(passage, off)| (number, passage, off))
            });
            let Some((number, passage, _)) = missed.max_by(|a, b| a.2.total_cmp(&b.2)) else {
                return lead.is_checked.then_some(lead);
            };
            let corner = Corner { point: passage.point, lead: number, travelled: lead.distance_to(passage.point) };
            let point = lead.step.map_or(ear, |step| best_passage(step.link(graph), corner.point, ear).point);
            lead = Lead { corner, point, is_checked: true, ..lead };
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
