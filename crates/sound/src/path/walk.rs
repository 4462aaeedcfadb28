//! Follows a straight line from cell to cell.

use glam::DVec3;
use hammerite_core::{AirGraph, Link, NodeId};

use super::opening::holds;
use super::{Place, Step, TOUCHING};

/// Adds the openings from `from` to `to` to `steps`, and gives the cell that the line ends in. With `goal`, that must
/// be it. If rock is in the way there is none, and `steps` is as it was.
pub fn walk(
    graph: &mut AirGraph,
    from: Place,
    to: DVec3,
    goal: Option<NodeId>,
    steps: &mut Vec<Step>,
) -> Option<NodeId> {
    let (base, mut seen) = (steps.len(), Vec::new());
    let (mut here, mut first_untried) = (from.node, 0);
    loop {
        let node = graph.open(here);
        if goal.map_or_else(|| node.sides.iter().all(|side| side.height(to) <= TOUCHING), |goal| goal == here) {
            return Some(here);
        }
        let mut untried = node.links.iter().enumerate().skip(first_untried);
        // A line along an edge touches several openings, and not all of them lead on.
        match untried.find(|(_, link)| leads_on(link, from.point, to) && !seen.contains(&link.to)) {
            Some((index, link)) => {
                seen.push(here);
                steps.push(Step { from: here, link: index as u32 });
                (here, first_untried) = (link.to, 0);
            }
            None if steps.len() > base => {
                seen.push(here);
                (here, first_untried) = steps.pop().map(|step| (step.from, step.link as usize + 1))?;
            }
            None => return None,
        }
    }
}

/// Whether the line goes out through `link`, or has an end on it.
#[inline]
fn leads_on(link: &Link, from: DVec3, to: DVec3) -> bool {
    let (before, after) = (link.plane.height(from), link.plane.height(to));
    (before < 0.0 && after > 0.0 && holds(link, from.lerp(to, before / (before - after))))
        || (before.abs() <= TOUCHING && holds(link, from))
        || (after.abs() <= TOUCHING && holds(link, to))
}
