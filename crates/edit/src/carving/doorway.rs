//! A door or a window, cut through a wall to the air behind it.

use std::f64::consts::PI;

use glam::{DVec2, DVec3};
use hammerite_core::{Bounds, Brush, BrushKind, Edit, EditError, Plane, keys};

use super::probing::Crossing;
use super::{Block, Frame, Looks, add_brushes};
use crate::{Editor, Grid, Ray, WallHit};

/// How thick a wall the tool looks through.
const THICKEST_WALL: f64 = 1024.0;
const ARCH_SEGMENTS: u32 = 8;
/// Depths that differ by less than this are those of one flat wall.
const FLAT: f64 = 1e-4;

/// What the doorway tool cuts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DoorwayOptions {
    /// A window is cut where the mouse is; a door stands on the floor.
    pub window: bool,
    /// Whether its top is round.
    pub arched: bool,
    /// A door's width and height.
    pub door_size: DVec2,
    /// A window's width and height.
    pub window_size: DVec2,
}

impl DoorwayOptions {
    /// The widths and heights that can be asked for.
    pub const SIZES: std::ops::RangeInclusive<f64> = 8.0..=4096.0;
}

impl Default for DoorwayOptions {
    fn default() -> Self {
        Self { window: false, arched: false, door_size: DVec2::new(64.0, 96.0), window_size: DVec2::new(32.0, 48.0) }
    }
}

/// The edit that cuts a doorway at `hit`. Its far end is open, so it makes one doorway and no extra room.
pub fn doorway_at(editor: &Editor, hit: &WallHit, options: &DoorwayOptions) -> Result<Edit, EditError> {
    let frame = Frame::on(hit.plane);
    let bounds = place(editor, hit, &frame, options);
    let block = Block {
        frame,
        bounds,
        kind: BrushKind::Air,
        looks: Looks::around(editor, hit),
        is_pushed: false,
        is_open: false,
    };
    let sides = sides(&frame, bounds, options.arched && hit.plane.nearest_axis() != 1)?;
    let passage = |near: Plane, far: Plane, open: Plane| {
        let mut brush: Brush = block.brush_on(sides.iter().copied().chain([near, far]));
        brush
            .faces
            .iter_mut()
            .filter(|face| face.plane == open)
            .for_each(|face| face.properties.set(keys::PORTAL_OPEN, true));
        for face in brush.faces.iter_mut().filter(|face| options.window && face.plane == near && near != open) {
            face.properties.set(crate::problems::WINDOW, true);
        }
        brush
    };

    let depths = Depths::probe(editor, &frame, bounds)?;
    let doorway = frame.layer(-depths.all_in_rock)?;
    let mut brushes = vec![passage(doorway, depths.far_end, depths.far_end)];
    // A curved wall meets the opening at many depths. The part before the doorway's plane belongs to the near room.
    if depths.all_in_rock - depths.first_in_rock > FLAT {
        let mouth = frame.layer(1.0 - depths.first_in_rock)?;
        brushes.push(passage(mouth, doorway.flipped(), mouth));
    }
    add_brushes(editor, "Doorway", brushes, Some(doorway))
}

/// The opening's rectangle on the wall.
fn place(editor: &Editor, hit: &WallHit, frame: &Frame, options: &DoorwayOptions) -> Bounds {
    let size = if options.window { options.window_size } else { options.door_size }.extend(0.0);
    let fine = Grid { size: editor.grid.size.min(32.0) / if options.window { 2.0 } else { 1.0 }, ..editor.grid };
    let mut centre = fine.snap_point(frame.local(hit.point));
    let face = Bounds::around(editor.polygon(hit.face).into_iter().flatten().map(|corner| frame.local(corner)));
    for axis in [0, 1].into_iter().filter(|_| !face.is_empty()) {
        let slack = 0.5 * (face.size()[axis] - size[axis]);
        let slack = if slack < 0.5 * fine.size { 0.0 } else { slack };
        centre[axis] = centre[axis].clamp(face.centre()[axis] - slack, face.centre()[axis] + slack);
    }
    if !options.window
        && hit.plane.nearest_axis() != 1
        && let Some(floor) = editor.floor_below(hit.in_front())
    {
        centre.y = frame.local(floor.point).y + 0.5 * size.y;
    }
    Bounds::new(centre.with_z(0.0) - 0.5 * size, centre.with_z(0.0) + 0.5 * size)
}

/// The planes of the sill, the jambs and the head.
fn sides(frame: &Frame, Bounds { min, max }: Bounds, arched: bool) -> Result<Vec<Plane>, EditError> {
    let mut planes =
        vec![frame.facing(DVec3::X, max)?, frame.facing(DVec3::NEG_X, min)?, frame.facing(DVec3::NEG_Y, min)?];
    if !arched {
        planes.push(frame.facing(DVec3::Y, max)?);
        return Ok(planes);
    }
    let half = 0.5 * (max.x - min.x);
    let rise = half.min(max.y - min.y);
    let on_arch = |step: u32| {
        let (sine, cosine) = (PI * f64::from(step) / f64::from(ARCH_SEGMENTS)).sin_cos();
        // Corners on eighths of a unit give planes with small whole normals.
        DVec3::new(min.x + half, max.y - rise, 0.0) + (DVec3::new(half * cosine, rise * sine, 0.0) * 8.0).round() / 8.0
    };
    for (from, to) in (0..ARCH_SEGMENTS).map(|step| (on_arch(step), on_arch(step + 1))) {
        planes.push(frame.facing((to - from).cross(DVec3::Z), from)?);
    }
    Ok(planes)
}

/// Where the wall begins and ends behind an opening, as distances into it.
struct Depths {
    first_in_rock: f64,
    all_in_rock: f64,
    /// A plane past all of the rock, facing away from the designer.
    far_end: Plane,
}

impl Depths {
    fn probe(editor: &Editor, frame: &Frame, opening: Bounds) -> Result<Self, EditError> {
        let start = 0.5 * opening.size().x;
        let through = |share: DVec2| {
            let at = opening.min + 0.01 + share.extend(0.0) * (opening.size() - 0.02);
            let ray = Ray { origin: frame.world(at.with_z(start)), direction: -frame.plane.normal() };
            let crossings = editor.crossings(ray, start + THICKEST_WALL);
            let is_wall =
                |pair: &&[Crossing]| !pair[0].into_air && pair[0].distance < 2.0 * start && pair[1].distance > start;
            let wall = crossings.windows(2).find(is_wall)?;
            Some((wall[0].distance - start, wall[1].distance - start, wall[1].plane))
        };
        let shares = [0.5, 0.0, 1.0, 0.25, 0.75].into_iter().flat_map(|x| [0.5, 0.0, 1.0].map(|y| DVec2::new(x, y)));
        let mut walls = shares.map(through);
        let Some(middle) = walls.next().flatten() else {
            return Err(EditError::refused("there is no air behind this wall. N adds a room there"));
        };
        // A ray that misses the room behind, and finds another farther off, says nothing of this wall.
        let walls: Vec<_> = walls.flatten().filter(|wall| wall.1 < middle.1 + 2.0 * start).chain([middle]).collect();
        let range = |of: fn(&(f64, f64, Plane)) -> f64| {
            walls.iter().map(of).fold((f64::MAX, f64::MIN), |(low, high), depth| (low.min(depth), high.max(depth)))
        };
        let ((first_in_rock, all_in_rock), (first_out, all_out)) = (range(|wall| wall.0), range(|wall| wall.1));
        let all_in_rock = if all_in_rock < FLAT { 0.0 } else { (all_in_rock + 0.5).ceil() };
        if all_in_rock >= first_out {
            return Err(EditError::refused("this wall is too thin and curved for an opening so wide"));
        }
        let is_flat = walls.iter().all(|wall| wall.2 == middle.2);
        let far_end = if is_flat { middle.2 } else { frame.layer(-(all_out + 0.5).ceil())?.flipped() };
        Ok(Self { first_in_rock, all_in_rock, far_end })
    }
}
