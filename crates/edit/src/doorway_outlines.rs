//! The outlines of the doorways near the cameras. They are kept by column, and an edit redoes only its own columns.

use glam::{DVec3, IVec2, Vec3Swizzles};
use hammerite_core::{Bounds, WORLD_EDGE, World};
use rustc_hash::FxHashMap;

use crate::{Editor, Overlay, View, ViewKind, colours};

const COLUMN: f64 = 512.0;
/// How many columns are outlined on each side of the camera's.
const REACH: i32 = 4;
/// An edit of more brushes than this redoes every column.
const MOST_FOLLOWED: usize = 512;

#[derive(Default)]
struct Outlines {
    world: World,
    columns: FxHashMap<IVec2, Vec<[DVec3; 2]>>,
}

fn column_of(point: DVec3) -> IVec2 {
    (point.xz().clamp_length_max(2.0 * WORLD_EDGE) / COLUMN).floor().as_ivec2()
}

fn bounds_of(column: IVec2) -> Bounds {
    let [low, high] = [column, column + 1].map(|corner| corner.as_dvec2() * COLUMN);
    Bounds::new(DVec3::new(low.x, -WORLD_EDGE, low.y), DVec3::new(high.x, WORLD_EDGE, high.y))
}

/// The columns round a point some way ahead of the eye, where more of the picture is.
fn columns_near(view: &View) -> impl Iterator<Item = IVec2> {
    let centre = column_of(view.position + view.forward() * if view.is_flat() { 0.0 } else { 2.0 * COLUMN });
    (-REACH..=REACH).flat_map(move |x| (-REACH..=REACH).map(move |z| centre + IVec2::new(x, z)))
}

impl Outlines {
    fn follow(&mut self, world: &World) {
        let (map, old) = (world.map(), self.world.map());
        if map.is_same(old) {
            return;
        }
        let changed = map.brush_table().changes_since(old.brush_table()).map(|change| change.id);
        let changed: Vec<_> = changed.chain(map.reordered_since(old)).take(MOST_FOLLOWED).collect();
        let shapes = changed.iter().flat_map(|id| [world.shape(*id), self.world.shape(*id)]).flatten();
        let dirty: Vec<_> = shapes.map(|shape| shape.bounds()).collect();
        let is_clean = |column: Bounds| changed.len() < MOST_FOLLOWED && !dirty.iter().any(|it| it.touches(&column));
        self.columns.retain(|column, _| is_clean(bounds_of(*column)));
        self.world = world.clone();
    }
}

pub(crate) fn update(editor: &mut Editor) {
    editor.with_state(|outlines: &mut Outlines, editor| {
        outlines.follow(editor.document.shown_world());
        let shown = editor.views.iter().filter(|view| editor.display.four_views || view.kind == ViewKind::Perspective);
        let wanted: Vec<_> = shown.filter(|_| editor.display.doorways).flat_map(columns_near).collect();
        if outlines.columns.len() > 2 * wanted.len() {
            outlines.columns.retain(|column, _| wanted.contains(column));
        }
        for column in wanted {
            outlines.columns.entry(column).or_insert_with(|| {
                let edges = outlines.world.doorways_touching(bounds_of(column)).into_iter().flat_map(|it| it.outline);
                edges.filter(|[from, to]| column_of(from.midpoint(*to)) == column).collect()
            });
        }
    });
}

pub(crate) fn draw(editor: &Editor, view: &View, overlay: &mut Overlay) {
    let Some(outlines) = editor.state::<Outlines>().filter(|_| editor.display.doorways) else { return };
    let edges = columns_near(view).filter_map(|column| outlines.columns.get(&column)).flatten();
    for edge in edges.filter(|[from, to]| !editor.visibility.is_cut_away(from.max(*to))) {
        overlay.in_sight.push((*edge, colours::faded(colours::DOORWAY, 190), Overlay::WIDTH));
    }
}
