//! The selected light's handles, for its direction, cone and reach.

use std::f64::consts::TAU;

use glam::DVec3;
use hammerite_bake::Beam;
use hammerite_core::{Edit, Entity, Map};

use crate::{Editor, HandleShape, Overlay, Pointer, View, colours, length_text, nearest_on_screen};

/// How long a beam is drawn, and where the handle of a light with no end waits, in points on the screen.
const BEAM_POINTS: f64 = 110.0;
const PARKED_POINTS: f64 = 48.0;

const CIRCLE_STEPS: u32 = 48;

/// What a drag of a light's handle changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LightHandle {
    Direction,
    Cone,
    Reach,
}

/// The one selected light, as one view shows it.
struct Shown<'a> {
    light: &'a Entity,
    beam: Beam,
    position: DVec3,
    view: &'a View,
}

impl<'a> Shown<'a> {
    fn of(editor: &Editor, map: &'a Map, view: &'a View) -> Option<Self> {
        let id = editor.selection().entities().next().filter(|_| editor.selection().objects.len() == 1)?;
        let light = map.entities.get(id)?;
        Some(Self { light, beam: Beam::of(light, map)?, position: light.position?, view })
    }

    fn units(&self, points: f64) -> f64 {
        points * self.view.units_per_point(self.position)
    }

    fn direction(&self) -> Option<DVec3> {
        self.beam.direction.map(|direction| direction.as_dvec3())
    }

    /// A point on the rim of the cone. At no turn it is as far to the side as this view can show.
    fn rim(&self, turn: f64) -> Option<DVec3> {
        let (axis, half) = (self.direction()?, f64::from(self.beam.cone?).to_radians() / 2.0);
        let side = axis.cross(self.view.forward()).normalize_or(self.view.up());
        let side = side * turn.cos() + axis.cross(side) * turn.sin();
        Some(self.position + (axis * half.cos() + side * half.sin()) * self.units(0.75 * BEAM_POINTS))
    }

    fn reach(&self) -> Option<f64> {
        self.beam.reach.map(|reach| if reach.is_finite() { reach.into() } else { self.units(PARKED_POINTS) })
    }

    fn handles(&self) -> Vec<(LightHandle, DVec3)> {
        let aside = (self.view.right() + self.view.up()).normalize();
        let handles = [
            (LightHandle::Direction, self.direction().map(|axis| self.position + axis * self.units(BEAM_POINTS))),
            (LightHandle::Cone, self.rim(0.0)),
            (LightHandle::Reach, self.reach().map(|reach| self.position + aside * reach)),
        ];
        handles.into_iter().filter_map(|(handle, at)| Some((handle, at?))).collect()
    }
}

impl LightHandle {
    /// The handle under the mouse.
    pub fn under(editor: &Editor, pointer: &Pointer) -> Option<Self> {
        let handles = Shown::of(editor, editor.map(), &pointer.view)?.handles();
        nearest_on_screen(pointer, handles.iter().map(|handle| handle.1)).map(|index| handles[index].0)
    }

    /// What a drag of it is called in the history.
    pub fn label(self) -> &'static str {
        ["Aim light", "Change cone", "Change reach"][self as usize]
    }

    pub fn hint(self) -> &'static str {
        [
            "Drag: aim the light at the wall under the mouse",
            "Drag: widen the cone | Digits: degrees",
            "Drag: where the light ends | Digits: distance",
        ][self as usize]
    }

    /// Previews the light as the mouse would have it.
    pub fn follow(self, editor: &mut Editor, pointer: &Pointer) {
        if let Some(light) = self.dragged(editor, pointer) {
            editor.preview(Ok(Edit::SetEntity(light)));
        }
    }

    fn dragged(self, editor: &Editor, pointer: &Pointer) -> Option<Entity> {
        let shown = Shown::of(editor, editor.map(), &pointer.view)?;
        let (mut light, typed) = (shown.light.clone(), editor.typed().first().copied());
        let beside = pointer.ray().on_plane(shown.position, pointer.view.forward()).map(|point| point - shown.position);
        match self {
            Self::Direction => {
                let on_wall = editor.wall_under(pointer).filter(|_| !pointer.view.is_flat());
                Beam::aim(&mut light, on_wall.map(|hit| hit.point - shown.position).or(beside)?.try_normalize()?);
            }
            Self::Cone => {
                // The rim's handle moves on an arc, so the angle is that of the arc's point nearest to the mouse.
                let arc =
                    |degrees: u8| Shown { beam: Beam { cone: Some(degrees.into()), ..shown.beam }, ..shown }.rim(0.0);
                let off = |degrees: u8| {
                    arc(degrees).and_then(|at| pointer.view.project(at)).map_or(f64::MAX, |at| at.distance(pointer.at))
                };
                let nearest = (1..180).min_by(|&a, &b| off(a).total_cmp(&off(b))).map(f64::from);
                Beam::set_cone(&mut light, typed.or(nearest)?.clamp(1.0, 179.0));
            }
            Self::Reach => Beam::set_reach(&mut light, typed.or(beside.map(|by| by.length().round()))?.max(1.0)),
        }
        Some(light)
    }
}

/// Draws the selected light's beam and handles, with `hot` lit up.
pub(crate) fn draw(editor: &Editor, view: &View, hot: Option<LightHandle>, overlay: &mut Overlay) {
    let Some(shown) = Shown::of(editor, editor.document.shown_map(), view) else { return };
    let (position, faint) = (shown.position, colours::faded(colours::ACTIVE, 150));
    let turns = || (0..CIRCLE_STEPS).map(|step| TAU * f64::from(step) / f64::from(CIRCLE_STEPS));
    let rim: Vec<DVec3> = turns().filter_map(|turn| shown.rim(turn)).collect();
    overlay.outline(&rim, faint);
    rim.iter().step_by(CIRCLE_STEPS as usize / 4).for_each(|&point| overlay.line(position, point, faint));
    if let Some(reach) = shown.beam.reach.filter(|reach| reach.is_finite()) {
        let on_circle = |turn: f64| position + (view.right() * turn.cos() + view.up() * turn.sin()) * f64::from(reach);
        overlay.outline(&turns().map(on_circle).collect::<Vec<_>>(), faint);
    }
    for (handle, at) in shown.handles() {
        let (shape, label) = match (handle, shown.beam.reach) {
            (LightHandle::Direction, _) => (HandleShape::Diamond, "aim".into()),
            (LightHandle::Cone, _) => (HandleShape::Square, format!("{:.0}°", shown.beam.cone.unwrap_or_default())),
            (_, Some(reach)) if reach.is_finite() => (HandleShape::Square, length_text(reach.round().into())),
            _ => (HandleShape::Square, "reach".into()),
        };
        if handle == LightHandle::Direction {
            overlay.line(position, at, colours::ACTIVE);
        }
        overlay.handle(at, shape, colours::ACTIVE, hot == Some(handle));
        overlay.label(at + view.up() * 18.0 * view.units_per_point(at), label, colours::ACTIVE);
    }
}
