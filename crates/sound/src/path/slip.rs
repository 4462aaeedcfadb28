//! Cells have edges in mid-air too. A string that is caught on one slips off it, into other cells.

use glam::DVec3;
use hammerite_core::AirGraph;

use super::opening::best_along;
use super::walk::walk;
use super::{Place, Route, Step, TOUCHING};
use crate::doors::Doors;

/// How much of a corner is cut to try it, in units.
const CUT: f64 = 0.25;
/// A string slips at most this often.
const MOST_SLIPS: usize = 48;

/// `route`, slipped off every edge where that makes it louder.
pub fn free(graph: &mut AirGraph, doors: &mut Doors, mut route: Route) -> Route {
    let ends = [route.bends[0].point, route.bends[route.bends.len() - 1].point];
    for _ in 0..MOST_SLIPS {
        let better = (1..route.bends.len() - 1).find_map(|bend| {
            tries(graph, &route, bend).into_iter().find_map(|line| {
                let steps = rerouted(graph, &route, bend, &line)?;
                let other = Route::through(graph, doors, steps, ends);
                (other.faintness() < route.faintness() - 1e-9).then_some(other)
            })
        });
        match better {
            Some(better) => route = better,
            None => break,
        }
    }
    route
}

/// A line that would take the place of a bend. It leaves the string at `from`, and joins it again at `to`.
struct Bypass {
    from: DVec3,
    by: Option<DVec3>,
    to: DVec3,
}

/// The ways past a bend: straight on, across its very corner, and further along an edge that it is at the end of.
fn tries(graph: &AirGraph, route: &Route, bend: usize) -> Vec<Bypass> {
    let [before, at, after] = [bend - 1, bend, bend + 1].map(|index| route.bends[index].point);
    let [from, to] = [before, after].map(|end| at.move_towards(end, CUT));
    let mut lines = vec![Bypass { from, by: None, to }];
    for edge in &route.steps[route.bends[bend].passed - 1].link(graph).rim {
        let place = (at - edge.start).dot(edge.along);
        let is_at = |end: f64| at.distance_squared(edge.start + edge.along * end) < TOUCHING * TOUCHING;
        if is_at(0.0) || is_at(edge.length) {
            let pull = best_along(edge, from, to) - place;
            if (is_at(0.0) && pull < -10.0 * TOUCHING) || (is_at(edge.length) && pull > 10.0 * TOUCHING) {
                lines.push(Bypass { from, by: Some(at + edge.along * pull), to });
            }
        }
    }
    lines
}

/// The steps of `route` with `line` in place of a bend, if that is all air and goes through other cells.
fn rerouted(graph: &mut AirGraph, route: &Route, bend: usize, line: &Bypass) -> Option<Vec<Step>> {
    let [before, at, after] = [bend - 1, bend, bend + 1].map(|index| route.bends[index].passed);
    let last = route.steps[route.steps.len() - 1].link(graph).to;
    let cell = |passed: usize| route.steps.get(passed).map_or(last, |step| step.from);
    let holds = |graph: &mut AirGraph, passed: usize, point: DVec3| {
        graph.open(cell(passed)).sides.iter().all(|side| side.height(point) <= TOUCHING)
    };
    let leaves = (before..at).rev().find(|&passed| holds(graph, passed, line.from))?;
    let joins = (at..after).find(|&passed| holds(graph, passed, line.to))?;
    let (mut steps, mut place) = (Vec::new(), Place { node: cell(leaves), point: line.from });
    if let Some(point) = line.by {
        place = Place { node: walk(graph, place, point, None, &mut steps)?, point };
    }
    walk(graph, place, line.to, Some(cell(joins)), &mut steps)?;
    (steps != route.steps[leaves..joins])
        .then(|| without_loops(route.steps[..leaves].iter().chain(&steps).chain(&route.steps[joins..]), graph))
}

/// Whatever lies between two visits to one cell is a detour.
fn without_loops<'a>(steps: impl Iterator<Item = &'a Step>, graph: &AirGraph) -> Vec<Step> {
    let mut kept: Vec<Step> = Vec::new();
    for &step in steps {
        match kept.iter().position(|earlier| earlier.from == step.link(graph).to) {
            Some(earlier) => kept.truncate(earlier),
            None => kept.push(step),
        }
    }
    kept
}
