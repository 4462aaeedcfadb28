//! The symbols that stand for entities and decals. Only those near the camera, and not behind a wall, are shown.

use glam::{DVec2, DVec3};
use hammerite_core::{Bounds, Entity, Map, WORLD_EDGE};

use crate::{Colour, Editor, Object, Overlay, Ray, Symbol, View, ViewKind, colours};

/// How far from the eye symbols are shown.
const REACH: f64 = 4096.0;
/// The most symbols in one view. The nearest are kept.
const MOST: usize = 96;

type Placed = (Object, DVec3);
/// What a view's symbols depend on, besides the map: its camera, what is hidden, and the section plane.
type Circumstances = (View, u64, Option<f64>);

#[derive(Default)]
struct Symbols {
    map: Map,
    shown: [(Option<Circumstances>, Vec<Placed>); 4],
}

fn seen_from(editor: &Editor, view: &View) -> Vec<Placed> {
    let mut reach = DVec3::splat(REACH);
    view.kind.axis().into_iter().for_each(|axis| reach[axis] = 2.0 * WORLD_EDGE);
    let mut near = editor.points_within(Bounds::new(view.position - reach, view.position + reach));
    near.retain(|(object, point)| {
        let is_on_screen = view.project(*point).is_some_and(|at| at == at.clamp(DVec2::ZERO, view.size));
        is_on_screen && !editor.visibility.hidden().contains(object) && !editor.visibility.is_cut_away(*point)
    });
    near.sort_by(|a, b| a.1.distance_squared(view.position).total_cmp(&b.1.distance_squared(view.position)));
    near.truncate(MOST);
    near.retain(|(_, point)| {
        let (origin, distance) = (view.position, point.distance(view.position).max(1e-3));
        let wall = || editor.wall_along(Ray { origin, direction: (*point - origin) / distance });
        view.is_flat() || wall().is_none_or(|hit| hit.point.distance(origin) > distance - 8.0)
    });
    near
}

pub(crate) fn update(editor: &mut Editor) {
    editor.with_state(|symbols: &mut Symbols, editor| {
        let is_stale = !editor.world().map().is_same(&symbols.map);
        symbols.map = editor.world().map().clone();
        for (view, shown) in editor.views.iter().zip(&mut symbols.shown) {
            let is_shown = editor.display.entities && (editor.display.four_views || view.kind == ViewKind::Perspective);
            let key = is_shown.then_some((*view, editor.visibility.revision(), editor.visibility.section));
            if is_stale || shown.0 != key {
                *shown = (key, if is_shown { seen_from(editor, view) } else { Vec::new() });
            }
        }
    });
}

/// The entities and decals whose symbols `view` shows, with their positions.
pub fn symbols_in<'a>(editor: &'a Editor, view: &View) -> impl Iterator<Item = Placed> + use<'a> {
    let kind = view.kind as usize;
    editor.state::<Symbols>().into_iter().flat_map(move |symbols| symbols.shown[kind].1.iter().copied())
}

impl Editor {
    /// The entities and decals that are within `bounds`, with their positions.
    pub fn points_within(&self, bounds: Bounds) -> Vec<Placed> {
        let map = self.map();
        let placed = |id| Some((Object::Entity(id), map.entities.get(id)?.position?));
        let decals =
            map.decals.iter().filter(|it| bounds.contains(it.position)).map(|it| (Object::Decal(it.id), it.position));
        self.world().entities_within(bounds).into_iter().filter_map(placed).chain(decals).collect()
    }
}

/// The picture and colour that stand for an entity.
pub fn symbol_of(entity: &Entity) -> (Symbol, Colour) {
    match entity.class.as_str() {
        "light_sun" => (Symbol::Sun, colours::ACTIVE),
        class if class.starts_with("light") => (Symbol::Light, [255, 236, 170, 255]),
        class if class.contains("player") => (Symbol::Player, colours::DETAIL),
        class if class.contains("sound") || class.starts_with("ambient") => (Symbol::Sound, colours::DOORWAY),
        _ => (Symbol::Other, colours::VOLUME),
    }
}

pub(crate) fn draw(editor: &Editor, view: &View, overlay: &mut Overlay) {
    let (map, selection) = (editor.document.shown_map(), editor.selection());
    let selected = selection.entities().map(Object::Entity).chain(selection.decals().map(Object::Decal)).take(4 * MOST);
    let others = symbols_in(editor, view).map(|(object, _)| object).filter(|object| !selection.contains(*object));
    for object in others.chain(selected).chain(Object::added(map, editor.map()).into_iter().take(MOST)) {
        let found = match object {
            Object::Entity(id) => map.entities.get(id).and_then(|it| Some((it.position?, symbol_of(it)))),
            Object::Decal(id) => map.decals.get(id).map(|it| (it.position, (Symbol::Decal, colours::HOVER))),
            _ => None,
        };
        overlay
            .symbols
            .extend(found.map(|(position, (symbol, colour))| (position, symbol, colour, selection.contains(object))));
    }
}
