//! What each stage of the compiler makes, drawn round the cameras.

use glam::DVec3;
use hammerite_core::{Bounds, BrushId, Convex, FaceId, Map, World};
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::{Colour, Editor, Overlay, View, ViewKind, colours};

/// How far round the point that is looked at a stage is shown.
const REACH: f64 = 1536.0;
/// The most pieces that are shown. The nearest are kept.
const MOST: usize = 1200;
/// Pieces are drawn this much smaller than they are, so that neighbours can be told apart.
const GAP: f64 = 2.0;
const PALETTE: [Colour; 6] =
    [colours::AIR, colours::SOLID, colours::DETAIL, colours::VOLUME, colours::ACTIVE, colours::REFUSED];

/// A stage of the compiler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The brushes, whole.
    Program,
    /// The rock, as convex pieces.
    Solids,
    /// The air, as convex cells.
    Cells,
    /// The openings between cells.
    Portals,
    /// The brush faces that face air, uncut.
    Faces,
    /// The walls' triangles.
    Walls,
}

impl Stage {
    /// Every stage, in the compiler's order.
    pub const ALL: [Self; 6] = [Self::Program, Self::Solids, Self::Cells, Self::Portals, Self::Faces, Self::Walls];

    /// What menus call it.
    pub const fn name(self) -> &'static str {
        ["Program", "Solids", "Cells", "Portals", "Faces", "Walls"][self as usize]
    }

    /// Whether it shows the walls themselves. The others are seen with the walls taken away.
    pub fn shows_walls(self) -> bool {
        self == Self::Walls
    }
}

/// Some flat polygons that belong together.
type Piece = (Vec<Vec<DVec3>>, Colour);

#[derive(Default)]
struct Shown {
    map: Map,
    of: Option<(Stage, DVec3, Option<f64>)>,
    marks: Overlay,
}

fn colour_of(key: impl std::hash::Hash) -> Colour {
    PALETTE[(std::hash::BuildHasher::hash_one(&FxBuildHasher, key) >> 32) as usize % PALETTE.len()]
}

fn sides(shape: &Convex, gap: f64) -> Vec<Vec<DVec3>> {
    let centre = shape.centre();
    let drawn_in = |corners: Vec<DVec3>| corners.into_iter().map(|corner| corner.move_towards(centre, gap)).collect();
    shape.polygons().map(|polygon| drawn_in(polygon.corners())).collect()
}

fn pieces(stage: Stage, world: &World, near: Bounds) -> Vec<Piece> {
    let of_kind = |id: BrushId| Some(colours::of_kind(world.map().brush(id)?.kind));
    let cells = || {
        let in_level = |id| world.room_of_cell(id).is_some_and(|room| !world.is_void_room(room));
        world.cells_touching(near).into_iter().filter(move |cell| in_level(cell.id))
    };
    let surfaces =
        || world.chunks_touching(near).into_iter().flat_map(|it| &it.surfaces).filter(|it| world.is_drawn(it));
    match stage {
        Stage::Program => {
            let brush = |id| Some((sides(world.shape(id)?, 0.0), of_kind(id)?));
            world.brushes_touching(near).into_iter().filter_map(brush).collect()
        }
        Stage::Solids => world.solids_touching(near).iter().map(|(id, it)| (sides(it, GAP), colour_of(id))).collect(),
        Stage::Cells => cells().map(|it| (sides(it.shape, GAP), colour_of(world.room_of_cell(it.id)))).collect(),
        Stage::Portals => {
            let portals =
                cells().flat_map(|cell| world.portals_of(cell.id).into_iter().filter(move |it| it.to > cell.id));
            let colour = |is_doorway| if is_doorway { colours::DOORWAY } else { colours::VOLUME };
            portals.map(|portal| (vec![portal.polygon.corners()], colour(portal.is_doorway))).collect()
        }
        Stage::Faces => {
            let whole = |id: FaceId| {
                let polygon = world.shape(id.brush)?.face_on(&world.map().face(id)?.plane)?;
                Some((vec![polygon.corners()], of_kind(id.brush)?))
            };
            surfaces().map(|surface| surface.face).collect::<FxHashSet<_>>().into_iter().filter_map(whole).collect()
        }
        Stage::Walls => surfaces().map(|it| (it.corners().map(Vec::from).collect(), colour_of(it.face))).collect(),
    }
}

fn marks(editor: &Editor, stage: Stage, middle: DVec3) -> Overlay {
    let mut pieces = pieces(stage, editor.document.shown_world(), Bounds::around([middle]).grown(REACH));
    let bounds = |(polygons, _): &Piece| Bounds::around(polygons.iter().flatten().copied());
    pieces.retain(|piece| !editor.visibility.is_cut_away(bounds(piece).min));
    pieces.sort_by_cached_key(|piece| bounds(piece).distance_to(middle) as u64);
    let mut marks = Overlay::default();
    for (polygons, colour) in pieces.into_iter().take(MOST) {
        let opacity = if polygons.len() == 1 { 40 } else { 12 };
        for corners in polygons {
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            marks.in_sight.extend(edges.map(|(from, to)| ([*from, *to], colour, 1.0)));
            marks.polygons.extend((!stage.shows_walls()).then(|| (corners, colours::faded(colour, opacity))));
        }
    }
    marks
}

pub(crate) fn update(editor: &mut Editor) {
    editor.with_state(|shown: &mut Shown, editor| {
        let Some(stage) = editor.display.stage else { return *shown = Shown::default() };
        let view = *editor.view(ViewKind::Perspective);
        let looked_at =
            editor.point_under(&crate::Pointer { view, at: 0.5 * view.size, modifiers: Default::default() });
        let middle = (looked_at / 512.0).round() * 512.0;
        let (map, of) = (editor.document.shown_world().map(), Some((stage, middle, editor.visibility.section)));
        if !shown.map.is_same(map) || shown.of != of {
            *shown = Shown { map: map.clone(), of, marks: marks(editor, stage, middle) };
        }
    });
}

pub(crate) fn draw(editor: &Editor, _: &View, overlay: &mut Overlay) {
    if let Some(Shown { marks, .. }) = editor.state() {
        overlay.in_sight.extend_from_slice(&marks.in_sight);
        overlay.polygons.extend_from_slice(&marks.polygons);
    }
}
