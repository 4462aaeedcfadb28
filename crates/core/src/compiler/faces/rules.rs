//! What the program means, for one piece of one face. The brushes that cover it are heard latest first.

use super::cover::{Cover, Holds};
use crate::BrushId;
use crate::compiler::program::{Role, Shape};

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Nothing,
    Wall,
    Opening { beyond: BrushId, is_doorway: bool },
}

/// What the brushes heard so far have said.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Known {
    /// The air brush that owns the outer side.
    beyond: Option<BrushId>,
    /// For an air brush: a solid was on the inner side, so no earlier air can join the two.
    is_divided: bool,
    /// For detail: the inner side is not rock.
    is_air_within: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Silent,
    Learned(Known),
    Settled(Fate),
}

/// What `cover` has to say about the part of a face of `subject` that it covers.
#[inline]
pub fn hear(subject: &Shape, cover: &Cover, known: Known) -> Verdict {
    let (inside, outside) = match cover.holds {
        Holds::Both => (true, true),
        Holds::Inside(_) => (true, false),
        Holds::Outside(_) => (false, true),
        Holds::Grazes | Holds::Rim => return Verdict::Silent,
    };
    let (other, is_later) = (cover.shape, cover.shape.order > subject.order);
    match subject.role {
        Role::Air | Role::Solid if is_later => Verdict::Settled(Fate::Nothing),
        Role::Air => on_air(other, inside, outside, known),
        Role::Solid if !outside => Verdict::Silent,
        Role::Solid => Verdict::Settled(if other.role == Role::Air { Fate::Wall } else { Fate::Nothing }),
        _ if other.role.is_structural() => on_detail(other, inside, outside, known),
        // Of two faces in one place the later is kept, unless it cannot hide the other.
        role if outside || is_later || !role.shapes(other.role) => Verdict::Settled(Fate::Nothing),
        _ => Verdict::Silent,
    }
}

fn on_air(other: &Shape, inside: bool, outside: bool, known: Known) -> Verdict {
    let opening = |beyond, is_doorway| Verdict::Settled(Fate::Opening { beyond, is_doorway });
    match (other.role == Role::Air, known.beyond) {
        (true, _) if !outside => Verdict::Silent,
        (true, beyond) if inside || known.is_divided => opening(beyond.unwrap_or(other.id), known.is_divided),
        (true, Some(_)) => Verdict::Silent,
        (true, None) => Verdict::Learned(Known { beyond: Some(other.id), ..known }),
        (false, Some(beyond)) => opening(beyond, true),
        (false, None) if outside => Verdict::Settled(Fate::Wall),
        (false, None) if known.is_divided => Verdict::Silent,
        (false, None) => Verdict::Learned(Known { is_divided: true, ..known }),
    }
}

/// Detail shows only where there is air on both sides: anywhere else it is buried, or doubles a wall.
fn on_detail(other: &Shape, inside: bool, outside: bool, known: Known) -> Verdict {
    let (inside, outside) = (inside && !known.is_air_within, outside && known.beyond.is_none());
    let beyond = known.beyond.or(outside.then_some(other.id));
    match (other.role == Role::Air, beyond.is_some() && (inside || known.is_air_within)) {
        _ if !inside && !outside => Verdict::Silent,
        (false, _) => Verdict::Settled(Fate::Nothing),
        (true, true) => Verdict::Settled(Fate::Wall),
        (true, false) => Verdict::Learned(Known { beyond, is_air_within: inside || known.is_air_within, ..known }),
    }
}

/// The fate of a piece when every brush has been heard, and the rest is rock.
pub fn at_last(subject: &Shape, known: Known) -> Fate {
    match (subject.role, known.beyond) {
        (Role::Air, Some(beyond)) => Fate::Opening { beyond, is_doorway: true },
        (Role::Air, None) => Fate::Wall,
        _ => Fate::Nothing,
    }
}

/// How many of `covers` need be heard. Solids before the first air only put rock where rock is.
pub fn last_word(subject: &Shape, covers: &[Cover]) -> usize {
    let is_first_air =
        |cover: &Cover| cover.shape.role == Role::Air && !matches!(cover.holds, Holds::Grazes | Holds::Rim);
    let matters =
        |cover: &Cover| is_first_air(cover) || (subject.role == Role::Air && cover.shape.order > subject.order);
    covers.iter().rposition(matters).map_or(0, |last| last + 1)
}
