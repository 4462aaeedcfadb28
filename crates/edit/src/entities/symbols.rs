//! The symbols and boxes that stand for entities, decals and volumes. Only those near the camera, and not behind a
//! wall, are shown.

use glam::{DVec2, DVec3};
use hammerite_core::{Bounds, BrushId, Entity, Map, WORLD_EDGE};
use hammerite_formats::definitions::{Class, ClassKind};
use hammerite_formats::props::PROP_CLASS;

use super::index::Index;
use super::models::has_own_model;
use crate::{Colour, Editor, Object, Overlay, Pointer, Ray, Symbol, View, ViewKind, colours, nearest_on_screen};

/// How far from the eye symbols are shown.
const REACH: f64 = 4096.0;
/// The most symbols in one view. The nearest are kept.
const MOST: usize = 96;
/// Past this many selected entities, their classes are not written beside them.
const MOST_LABELS: usize = 8;
/// The least brightness of a symbol, out of 255.
const LEAST_BRIGHTNESS: f64 = 140.0;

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
    let around = Bounds::new(view.position - reach, view.position + reach);
    let mut near = editor.points_within(around);
    let volumes = editor.state::<Index>().into_iter().flat_map(|index| index.volumes_within(around));
    near.extend(volumes.map(|(id, centre)| (Object::Brush(id), centre)).filter(|(it, _)| it.is_in(editor.map())));
    let lens = view.lens();
    near.retain(|(object, point)| {
        let is_on_screen = lens.frames([DVec2::ZERO, view.size], *point);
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

pub(super) fn update(editor: &mut Editor) {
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

/// The entities, decals and volumes whose symbols `view` shows, with their positions.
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

    /// The box that an entity fills: round its model, or else its class's.
    pub fn box_of(&self, entity: &Entity) -> Option<Bounds> {
        let of_class = || Some(self.class_of(entity)?.size?.map(|corner| entity.position.unwrap_or_default() + corner));
        let [a, b] = entity.position.and(self.prop_of(entity).map(|prop| prop.corners()).or_else(of_class))?;
        Some(Bounds::new(a, b))
    }

    /// What is under the mouse besides walls, by its symbol, its box or its model, and the point at which it is held.
    pub fn symbol_under(&self, pointer: &Pointer) -> Option<Placed> {
        let can_select = |(object, _): &Placed| self.visibility.can_select(*object) && object.is_in(self.map());
        let symbols: Vec<_> = symbols_in(self, &pointer.view).filter(can_select).collect();
        if let Some(index) = nearest_on_screen(pointer, symbols.iter().map(|(_, position)| *position)) {
            return Some(symbols[index]);
        }
        let ray = pointer.ray();
        let by_box = |&(object, _): &Placed| {
            let Object::Entity(id) = object else { return None };
            let entity = self.map().entities.get(id).filter(|entity| self.prop_of(entity).is_none())?;
            let bounds = self.box_of(entity).filter(|bounds| !bounds.contains(ray.origin))?;
            Some((object, ray.at(bounds.ray_entry(ray.origin, ray.direction)?)))
        };
        let depth = |(_, point): &Placed| point.distance(ray.origin);
        let met = symbols.iter().filter_map(by_box).chain(self.props_along(ray).filter(can_select));
        let nearest =
            met.filter(|it| !self.visibility.is_cut_away(it.1)).min_by(|a, b| depth(a).total_cmp(&depth(b)))?;
        self.wall_along(ray).is_none_or(|wall| wall.point.distance(ray.origin) > depth(&nearest)).then_some(nearest)
    }
}

/// The picture and colour that stand for an entity.
pub fn symbol_of(entity: &Entity) -> (Symbol, Colour) {
    symbol_named(&entity.class)
}

/// The same for a class, which may have a colour of its own.
pub fn symbol_of_class(class: &Class) -> (Symbol, Colour) {
    let (symbol, usual) = match (symbol_named(&class.name), class.kind) {
        ((Symbol::Other, _), ClassKind::Detail) => (Symbol::Brushes, colours::SOLID),
        (named, _) => named,
    };
    // The dark colours of some games would be lost on a dark ground.
    let lift = |colour: [u8; 3]| {
        let brightness = DVec3::from(colour.map(f64::from)).dot(DVec3::new(0.25, 0.65, 0.1));
        let share = (1.0 - (255.0 - LEAST_BRIGHTNESS) / (255.0 - brightness).max(1.0)).max(0.0);
        colour.map(|part| part + (f64::from(255 - part) * share) as u8)
    };
    (symbol, class.colour.map(lift).map_or(usual, |[red, green, blue]| [red, green, blue, 255]))
}

fn symbol_named(class: &str) -> (Symbol, Colour) {
    let begins = |starts: &[&str]| starts.iter().any(|start| class.starts_with(start));
    match class {
        "light_sun" => (Symbol::Sun, colours::ACTIVE),
        _ if begins(&["light"]) => (Symbol::Light, [255, 236, 170, 255]),
        _ if begins(&["trigger"]) => (Symbol::Trigger, colours::VOLUME),
        _ if begins(&["func_door"]) => (Symbol::Door, colours::SOLID),
        _ if begins(&["monster", "npc"]) => (Symbol::Monster, colours::REFUSED),
        _ if begins(&["item", "weapon", "ammo", "key"]) => (Symbol::Item, colours::AIR),
        _ if begins(&[PROP_CLASS]) => (Symbol::Prop, colours::SOLID),
        _ if class.contains("player") => (Symbol::Player, colours::DETAIL),
        _ if class.contains("sound") || begins(&["ambient"]) => (Symbol::Sound, colours::DOORWAY),
        _ => (Symbol::Other, colours::VOLUME),
    }
}

pub(super) fn draw(editor: &Editor, view: &View, overlay: &mut Overlay) {
    let (map, selection) = (editor.document.shown_map(), editor.selection());
    let selected = selection.entities().map(Object::Entity).chain(selection.decals().map(Object::Decal)).take(4 * MOST);
    let others = symbols_in(editor, view).map(|(object, _)| object).filter(|object| !selection.contains(*object));
    let added = Object::added(map, editor.map()).into_iter().filter(|object| object.brush().is_none()).take(MOST);
    for object in others.chain(selected).chain(added) {
        let is_selected = selection.contains(object);
        match object {
            Object::Entity(id) => {
                map.entities.get(id).into_iter().for_each(|it| entity(editor, it, is_selected, overlay))
            }
            Object::Decal(id) => overlay
                .symbols
                .extend(map.decals.get(id).map(|it| (it.position, Symbol::Decal, colours::HOVER, is_selected))),
            Object::Brush(id) => volume(editor, id, overlay),
            Object::Patch(_) => {}
        }
    }
    if selection.entities().nth(MOST_LABELS).is_none() && !editor.is_in_gesture() {
        selection.entities().filter_map(|id| map.entities.get(id)).for_each(|it| label(editor, it, view, overlay));
    }
}

fn entity(editor: &Editor, entity: &Entity, is_selected: bool, overlay: &mut Overlay) {
    let Some(position) = entity.position else { return };
    let (symbol, colour) = editor.class_of(entity).map_or_else(|| symbol_of(entity), symbol_of_class);
    let has_model = editor.prop_of(entity).is_some();
    if !has_model {
        overlay.symbols.push((position, symbol, colour, is_selected));
    }
    let Some(bounds) = editor.box_of(entity).filter(|_| is_selected || !has_model && symbol != Symbol::Light) else {
        return;
    };
    let mut marks = Overlay::default();
    let colour = if is_selected { colours::ACTIVE } else { colours::faded(colour, 170) };
    marks.bounds(bounds, colour);
    if !has_own_model(entity) {
        let (ahead, aside) = (entity.forward(), entity.orientation() * DVec3::X);
        let tip =
            bounds.centre().with_y(bounds.min.y + 1.0) + ahead * (0.5 * bounds.size().x.min(bounds.size().z) + 14.0);
        marks.outline(&[tip, tip - 10.0 * ahead + 7.0 * aside, tip - 10.0 * ahead - 7.0 * aside], colour);
    }
    if is_selected { &mut overlay.lines } else { &mut overlay.in_sight }.append(&mut marks.lines);
}

fn volume(editor: &Editor, id: BrushId, overlay: &mut Overlay) {
    let Some(shape) = editor.shape(id) else { return };
    let colour = colours::faded(colours::VOLUME, 150);
    overlay.in_sight.extend(shape.edges().into_iter().map(|edge| (edge, colour, Overlay::WIDTH)));
    overlay.symbols.push((shape.bounds().centre(), Symbol::Trigger, colours::VOLUME, false));
}

fn label(editor: &Editor, entity: &Entity, view: &View, overlay: &mut Overlay) {
    let Some(bounds) = editor.box_of(entity).or_else(|| editor.extent_of(entity.id)) else { return };
    // Over its highest corner on the screen, clear of its handles.
    let height = |point: &DVec3| view.project(*point).map_or(f64::MIN, |at| -at.y);
    let highest = bounds.corners().into_iter().max_by(|a, b| height(a).total_cmp(&height(b))).unwrap_or_default();
    let top = highest + view.right() * (bounds.centre() - highest).dot(view.right());
    let name = entity.properties.text(hammerite_core::keys::NAME).map(|name| format!(" “{name}”")).unwrap_or_default();
    overlay.label(
        top + view.up() * 24.0 * view.units_per_point(top),
        format!("{}{name}", entity.class),
        colours::HOVER,
    );
}
