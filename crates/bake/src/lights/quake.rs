//! Imported lights, read from the keys that Quake's light compilers understand.

use glam::{DVec3, Vec3};
use hammerite_core::{Entity, Map, Polygon, Properties, Value};
use smallvec::SmallVec;

use super::{
    Falloff, Lamp, Lights, Modulation, QUAKE_GAMMA, Shape, Source, keys,
    lamp::{BRIGHTEST, Cone},
};
use crate::trace::FAR;

/// The value at which a wall shows its texture unchanged.
const FULL: f32 = 256.0;

/// How much the angle of arrival counts, unless a light says otherwise.
const ANGLE_SCALE: f32 = 0.5;

/// How far apart copies of a surface light stand.
const SURFACE_SPACING: f64 = 128.0;

/// Our patterns that play the part of styles 1 to 11.
const STYLES: [&str; 11] = [
    "flicker",
    "slow pulse",
    "candle",
    "strobe",
    "slow pulse",
    "flicker",
    "candle",
    "candle",
    "slow strobe",
    "fluorescent",
    "slow pulse",
];

/// An import keeps a value as text where it is not plainly a number.
struct Keys<'a>(&'a Properties);

impl Keys<'_> {
    fn numbers(&self, names: &[&str]) -> SmallVec<f32, 4> {
        let numbers: SmallVec<f64, 4> = match names.iter().find_map(|name| self.0.get(name)) {
            Some(Value::Number(number)) => [*number].into_iter().collect(),
            Some(Value::Numbers(numbers)) => numbers.iter().copied().collect(),
            Some(Value::Text(text)) => text.split_whitespace().map_while(|word| word.parse().ok()).collect(),
            Some(Value::Bool(flag)) => [f64::from(*flag)].into_iter().collect(),
            None => SmallVec::new(),
        };
        numbers
            .into_iter()
            .filter(|number| number.is_finite())
            .map(|number| number.clamp(-BRIGHTEST, BRIGHTEST) as f32)
            .collect()
    }

    fn number(&self, names: &[&str]) -> Option<f32> {
        self.numbers(names).first().copied()
    }

    fn positive(&self, name: &str) -> Option<f32> {
        self.number(&[name]).filter(|&number| number > 0.0)
    }

    fn vector(&self, names: &[&str]) -> Option<Vec3> {
        self.numbers(names).get(..3).map(Vec3::from_slice)
    }

    /// Given from 0 to 1 or from 0 to 255.
    fn colour(&self, names: &[&str]) -> Vec3 {
        let colour = self.vector(names).unwrap_or(Vec3::ONE).max(Vec3::ZERO);
        if colour.max_element() > 1.0 { colour / 255.0 } else { colour }
    }

    fn power(&self, strength: &[&str], colour: &[&str]) -> Vec3 {
        self.colour(colour) * self.number(strength).unwrap_or(0.0) / FULL
    }

    /// Given as yaw and pitch, in Quake's space.
    fn heading(&self, names: &[&str]) -> Option<Vec3> {
        let [yaw, pitch, _] = self.vector(names)?.map(f32::to_radians).to_array();
        Some(Vec3::new(yaw.cos() * pitch.cos(), pitch.sin(), -yaw.sin() * pitch.cos()))
    }

    fn angle_scale(&self) -> f32 {
        self.number(&["_anglescale", "_anglesense"]).filter(|scale| (0.0..=1.0).contains(scale)).unwrap_or(ANGLE_SCALE)
    }
}

/// What a brush entity raises Quake's light to on its own faces.
pub(crate) fn least_light(properties: &Properties) -> Vec3 {
    Keys(properties).power(&["_minlight"], &["_minlight_color", "_mincolor"]).max(Vec3::ZERO)
}

/// Quake's doors, lifts and illusions cast no shadow unless they ask to, and its lights are placed to suit.
pub(crate) fn casts_shadow(owner: &Entity, map: &Map) -> bool {
    asks_for_shadow(owner).unwrap_or_else(|| !is_imported(map))
}

/// An import's first brush is its hull.
pub(crate) fn is_imported(map: &Map) -> bool {
    map.brushes().next().is_some_and(|first| first.properties.flag(hammerite_core::keys::ROOM_VOID) == Some(true))
}

/// Whether an entity wants its brushes to cast a shadow, if it says.
pub(crate) fn asks_for_shadow(owner: &Entity) -> Option<bool> {
    let asked = Keys(&owner.properties).number(&["_shadow"]).filter(|&asked| asked != 0.0);
    let is_part_of_world = owner.class.starts_with("func_detail") || owner.class == "func_group";
    asked.map(|asked| asked > 0.0).or(is_part_of_world.then_some(true))
}

/// The radiance of a sky that lights open ground as Quake's dome of suns does.
fn dome(power: Vec3) -> Vec3 {
    (power.max(Vec3::ZERO) * (1.0 - ANGLE_SCALE / 2.0)).powf(QUAKE_GAMMA)
}

impl Lights {
    pub(super) fn add_quake_world(&mut self, properties: &Properties) {
        let keys = Keys(properties);
        let direction = keys.heading(&["_sunlight_mangle", "_sun_mangle"]).unwrap_or(Vec3::NEG_Y);
        let width = 2.0 * keys.positive("_sunlight_penumbra").unwrap_or(0.0);
        let power = keys.power(&["_sunlight", "_sun_light"], &["_sunlight_color", "_sun_color"]);
        self.push(Lamp { quake: Some(keys.angle_scale()), ..Lamp::sun(direction, width, power) });
        let around = &mut self.surroundings;
        around.sky[0] += dome(keys.power(&["_sunlight2"], &["_sunlight2_color", "_sunlight_color2"]));
        around.sky[1] += dome(keys.power(&["_sunlight3"], &["_sunlight3_color", "_sunlight_color3"]));
        around.least = around.least.max(keys.power(&["_minlight", "light"], &["_minlight_color", "_mincolor"]));
    }

    pub(super) fn add_quake_light(&mut self, entity: &Entity, map: &Map) {
        let keys = Keys(&entity.properties);
        let Some(centre) = entity.position.filter(|_| keys.positive("_nostaticlight").is_none()) else { return };
        let power = keys.power(&["light"], &["_color", "color"]);
        if let Some(half) = ["_sunlight2", "_sunlight3"].into_iter().position(|key| keys.positive(key).is_some()) {
            self.surroundings.sky[half] += dome(power);
            return;
        }
        let aim = aim_at_target(entity, map).or(keys.heading(&["mangle"]));
        let aim = aim.map(|aim| entity.orientation().as_quat() * aim);
        let (quake, source) = (Some(keys.angle_scale()), self.quake_source(entity));
        if source.is_none() && entity.properties.flag(keys::ON) == Some(false) {
            return;
        }
        let size = keys.number(&["_deviance", "deviance"]).unwrap_or(0.0).max(0.0);
        if keys.positive("_sun").is_some() {
            return self.push(Lamp { quake, source, ..Lamp::sun(aim.unwrap_or(Vec3::NEG_Y), 2.0 * size, power) });
        }
        let outer = keys.positive("angle").unwrap_or(40.0);
        let lamp_at = |centre: DVec3, aim: Option<Vec3>| Lamp {
            shape: Shape::Ball { centre: centre.as_vec3(), radius: size },
            cone: aim.map(|axis| Cone::new(axis, outer, keys.positive("_softangle").unwrap_or(outer))),
            falloff: falloff(&keys),
            power,
            quake,
            reach: FAR,
            source,
        };
        let Some(texture) = entity.properties.text("_surface") else { return self.push(lamp_at(centre, aim)) };
        self.on_texture = Some(texture.into());
        let offset = f64::from(keys.number(&["_surface_offset"]).unwrap_or(2.0));
        for (point, normal) in points_on_texture(map, texture) {
            let aim = keys.positive("_surface_spotlight").map(|_| normal.as_vec3()).or(aim);
            self.push(lamp_at(point + normal * offset, aim));
        }
    }

    /// Lights of one style or one name change together, so they share a slot, with their colours baked into it.
    fn quake_source(&mut self, entity: &Entity) -> Option<Source> {
        let properties = &entity.properties;
        if properties.flag(keys::DYNAMIC) == Some(true) {
            return Some(self.modulate(entity, Vec3::ONE));
        }
        let style = Keys(properties).positive("style").map_or(0, |style| style as usize);
        let pattern = style.checked_sub(1).and_then(|index| STYLES.get(index)).copied().unwrap_or_default();
        let name = match properties.text("targetname").filter(|name| !name.is_empty()) {
            Some(name) => format!("{name} {pattern}"),
            None if style > 0 => format!("{style}"),
            None => return None,
        };
        let starts_off = properties.get("targetname").is_some()
            && Keys(properties).number(&["spawnflags"]).unwrap_or(0.0) as u32 & 1 != 0;
        let source = Source(xxhash_rust::xxh3::xxh3_64_with_seed(name.as_bytes(), starts_off.into()) | 1 << 63);
        let on = properties.flag(keys::ON).unwrap_or(!starts_off);
        self.modulations.insert(source, Modulation { color: Vec3::ONE, on, pattern: Modulation::letters(pattern) });
        Some(source)
    }
}

fn falloff(keys: &Keys) -> Falloff {
    let rate = keys.positive("wait").unwrap_or(1.0);
    match keys.number(&["delay"]).unwrap_or(0.0) as i32 {
        1 => Falloff::Inverse(rate),
        2 => Falloff::InverseSquare(rate),
        3 => Falloff::None,
        4 => Falloff::Least,
        5 => Falloff::Softened(rate),
        _ => {
            let reach = keys.number(&["light"]).unwrap_or(0.0).abs() / rate;
            Falloff::Linear(keys.positive("_falloff").unwrap_or(reach).max(1.0).recip())
        }
    }
}

fn aim_at_target(light: &Entity, map: &Map) -> Option<Vec3> {
    let name = light.properties.get("target").filter(|name| **name != Value::from(""))?;
    let target = map.entities.iter().find(|entity| entity.properties.get("targetname") == Some(name))?;
    let aim = (target.position? - light.position?).try_normalize()?;
    Some((light.orientation().inverse() * aim).as_vec3())
}

/// Points spread over every face that wears `texture`, with the way that it faces.
fn points_on_texture(map: &Map, texture: &str) -> Vec<(DVec3, DVec3)> {
    let wears = |name: &str| name.eq_ignore_ascii_case(texture);
    let mut points = Vec::new();
    for brush in map.brushes().filter(|brush| brush.faces.iter().any(|face| wears(&face.look.texture))) {
        let Ok(shape) = brush.shape() else { continue };
        for polygon in shape.polygons() {
            if brush.face_on(polygon.plane()).is_some_and(|index| wears(&brush.faces[index].look.texture)) {
                let normal = brush.kind.seen(polygon.plane()).normal();
                spread_over(polygon, &mut |point| points.push((point, normal)));
            }
        }
    }
    points
}

fn spread_over(polygon: Polygon, found: &mut impl FnMut(DVec3)) {
    let bounds = polygon.bounds();
    let axis = bounds.size().max_position();
    let middle = (bounds.centre()[axis] / SURFACE_SPACING).round() * SURFACE_SPACING;
    let cut = hammerite_core::Plane::nearest(DVec3::AXES[axis], middle);
    match cut.ok().filter(|_| bounds.size()[axis] > SURFACE_SPACING + 16.0) {
        Some(cut) => [polygon.clone().clipped(&cut), polygon.clipped(&cut.flipped())]
            .into_iter()
            .flatten()
            .for_each(|half| spread_over(half, found)),
        None => found(polygon.centre()),
    }
}
