//! A way from the source as far as one opening, and whether other ways make it needless.

use glam::DVec3;
use hammerite_core::Link;

use super::Step;
use super::opening::best_passage;

/// Stands for the source where a lead's number is expected.
pub const SOURCE: u32 = u32::MAX;
/// A lead must be shorter than those that passed its opening by this share to be followed too.
const NO_BETTER: f64 = 0.002;
/// A lead is needless if it is longer by this share than going back to it from within the cell beyond.
const ROUNDABOUT: f64 = 0.004;
/// How many leads may pass one opening with the same gain.
const MOST_ALONGSIDE: usize = 3;

#[derive(Clone, Copy, Debug)]
pub struct Lead {
    /// `None` for the last stretch, to the ear.
    pub step: Option<Step>,
    pub parent: u32,
    pub corner: Corner,
    pub gain: f64,
    /// Where it passes its opening.
    pub point: DVec3,
    /// Whether the line from `corner` to `point` is known to pass the openings between.
    pub is_checked: bool,
    /// Once it has come into its cell, the lead that did so before it.
    pub rival: u32,
}

/// The last thing that a lead went round.
#[derive(Clone, Copy, Debug)]
pub struct Corner {
    pub point: DVec3,
    /// The lead on whose opening it is.
    pub lead: u32,
    pub travelled: f64,
}

impl Lead {
    pub fn from_source(point: DVec3) -> Self {
        let corner = Corner { point, lead: SOURCE, travelled: 0.0 };
        Self { step: None, parent: SOURCE, corner, gain: 1.0, point, is_checked: true, rival: SOURCE }
    }

    pub fn faintness(&self, ear: DVec3) -> f64 {
        (self.distance_to(self.point) + self.point.distance(ear)) / self.gain
    }

    pub fn distance_to(&self, point: DVec3) -> f64 {
        self.corner.travelled + self.corner.point.distance(point)
    }

    /// Whether `rivals`, which are in the cell beyond `link` already and are no more muffled, leave it nothing to add.
    /// Two ways round a pillar may each be the better at one end of an opening.
    pub fn is_beaten<'a>(&self, rivals: impl Iterator<Item = &'a Self> + Clone, link: &Link, ear: DVec3) -> bool {
        let own = self.distance_to(self.point) * (1.0 - ROUNDABOUT);
        if rivals.clone().any(|rival| rival.distance_to(rival.point) + rival.point.distance(self.point) <= own) {
            return true;
        }
        let alongside = rivals.filter(|rival| rival.step == self.step);
        let is_beaten_at = |point: DVec3| {
            let (own, rest) = (self.distance_to(point) * (1.0 + NO_BETTER), point.distance(ear));
            alongside.clone().any(|rival| (rival.distance_to(point) + rest) * self.gain <= (own + rest) * rival.gain)
        };
        match alongside.clone().count() {
            0 => false,
            MOST_ALONGSIDE.. => true,
            _ => {
                link.rim.iter().all(|edge| is_beaten_at(edge.start))
                    && is_beaten_at(best_passage(link, self.corner.point, self.corner.point).point)
            }
        }
    }
}
