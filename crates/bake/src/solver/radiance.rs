//! The light that leaves each texel, laid out for the rays that land on it.

use glam::{UVec2, Vec3, Vec3A, Vec4};
use range_alloc::RangeAllocator;
use rayon::prelude::*;
use smallvec::SmallVec;

use crate::{
    SLOTS, Source,
    layers::{Layers, Mix, Modulations, brightness},
    room::make_room,
    sheet::Sheet,
    trace::Hit,
};

/// The place of a texel in [`Radiance`]. The first is always black.
pub(crate) type Link = u32;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    /// It sends no light.
    #[default]
    Dark,
    Sky,
    Plain,
    Glowing,
}

/// Turns a point on a surface into a [`Link`].
#[derive(Clone, Copy, Default)]
struct Target {
    column: Vec4,
    row: Vec4,
    last: UVec2,
    first: Link,
    kind: Kind,
}

impl Target {
    fn texels(&self) -> usize {
        if self.first == 0 { 0 } else { (self.last + 1).element_product() as usize }
    }
}

#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Entry {
    reflected: Vec3,
    /// One more than the surface's number if it also reflects dynamic light, and otherwise zero.
    dynamic: u32,
}

/// How much a sheet reflects, and how far that is from before: both are means over its texels.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shine {
    pub received: f32,
    pub reflected: Vec3,
    pub change: f32,
}

pub(crate) struct Radiance {
    targets: Vec<Target>,
    entries: Vec<Entry>,
    /// Which entries are taken, and how many.
    room: RangeAllocator<Link>,
    texels: usize,
    dynamic: Vec<Dynamic>,
    glows: Vec<Box<[Vec3]>>,
}

impl Default for Radiance {
    fn default() -> Self {
        let (targets, texels, dynamic, glows) = Default::default();
        Self {
            targets,
            entries: vec![Entry::default()],
            room: RangeAllocator::new(1..Link::MAX),
            texels,
            dynamic,
            glows,
        }
    }
}

impl Radiance {
    /// Prepares for this many surfaces in all, and for some more texels.
    pub fn expect(&mut self, surfaces: usize, texels: usize) {
        fn lengthen<T: Default>(list: &mut Vec<T>, length: usize) {
            make_room(list, length - list.len());
            list.resize_with(length, T::default);
        }
        lengthen(&mut self.targets, surfaces);
        lengthen(&mut self.dynamic, surfaces);
        lengthen(&mut self.glows, surfaces);
        let more = (1 + self.texels + texels).saturating_sub(self.entries.len());
        make_room(&mut self.entries, more);
    }

    /// Gives a number to a surface that has no texels, or takes it back.
    pub fn set_unlit(&mut self, id: u32, kind: Kind) {
        let id = id as usize;
        let old = std::mem::replace(&mut self.targets[id], Target { kind, ..Target::default() });
        if old.texels() > 0 {
            self.room.free_range(old.first..old.first + old.texels() as Link);
            self.texels -= old.texels();
        }
        (self.dynamic[id], self.glows[id]) = Default::default();
    }

    /// Gives a sheet its emission, which is empty if it has none.
    pub fn set_glow(&mut self, id: u32, glow: &[Vec3]) {
        self.targets[id as usize].kind = if glow.is_empty() { Kind::Plain } else { Kind::Glowing };
        self.glows[id as usize] = glow.into();
    }

    /// The emission of a texel where a ray landed on a glowing sheet.
    #[inline]
    pub fn glow(&self, hit: Hit, texel: usize) -> Vec3 {
        self.glows[hit.owner as usize][texel]
    }

    /// Gives a number to a sheet. It is black until it shines.
    pub fn set_lit(&mut self, id: u32, sheet: &Sheet) {
        self.set_unlit(id, Kind::Dark);
        let chart = &sheet.chart;
        let rounding =
            |axis: usize| (chart.axes[axis] / chart.scale).extend(0.5 - f64::from(chart.first[axis])).as_vec4();
        let links = self.room.allocate_range(chart.texels() as Link).expect("a level has far fewer texels than links");
        self.targets[id as usize] = Target {
            column: rounding(0),
            row: rounding(1),
            last: chart.size - 1,
            first: links.start,
            kind: Kind::Plain,
        };
        let more = (links.end as usize).saturating_sub(self.entries.len());
        make_room(&mut self.entries, more);
        self.entries.extend(std::iter::repeat_n(Entry::default(), more));
        self.entries[links.start as usize..links.end as usize].fill(Entry::default());
        self.texels += chart.texels();
    }

    pub fn texels(&self) -> usize {
        self.texels
    }

    #[inline]
    pub fn kind(&self, hit: Hit) -> Kind {
        self.targets.get(hit.owner as usize).map_or(Kind::Dark, |target| target.kind)
    }

    /// The texel nearest to where a ray landed: its link, and its number on its sheet.
    #[inline]
    pub fn link(&self, hit: Hit, point: Vec3A) -> (Link, usize) {
        let Some(target) = self.targets.get(hit.owner as usize) else { return (0, 0) };
        let point = point.extend(1.0);
        let at = UVec2::new(target.column.dot(point) as u32, target.row.dot(point) as u32).min(target.last);
        let texel = at.y * (target.last.x + 1) + at.x;
        (target.first + texel, texel as usize)
    }

    /// Adds a share of what a texel reflects to `tally`, and returns all of the static part.
    #[inline(always)]
    pub fn read(&self, link: Link, share: f32, tally: &mut Tally) -> Vec3 {
        let entry = self.entries[link as usize];
        tally.fixed += entry.reflected * share;
        if entry.dynamic != 0 {
            let (sources, light) = self.dynamic_at(link, entry);
            sources.iter().zip(light).for_each(|(&source, &light)| tally.add(source, light * share));
        }
        entry.reflected
    }

    /// How bright a texel's reflection is, with every dynamic light white and on.
    pub fn brightness(&self, link: Link) -> f32 {
        let entry = self.entries[link as usize];
        let dynamic = if entry.dynamic == 0 { &[] } else { self.dynamic_at(link, entry).1 };
        brightness(entry.reflected + dynamic.iter().sum::<Vec3>())
    }

    #[inline(always)]
    fn dynamic_at(&self, link: Link, entry: Entry) -> (&[Source], &[Vec3]) {
        let id = entry.dynamic as usize - 1;
        (&self.dynamic[id].sources, self.dynamic[id].at((link - self.targets[id].first) as usize))
    }

    /// Makes each sheet reflect its direct light, and the bounced light that `bounced` gives for its place in the list.
    pub fn shine<L: std::borrow::Borrow<Layers>>(
        &mut self,
        sheets: &[(u32, &Sheet)],
        modulations: &Modulations,
        bounced: impl Fn(usize) -> L + Sync,
    ) -> Vec<Shine> {
        let mut order: Vec<usize> = (0..sheets.len()).collect();
        order.sort_unstable_by_key(|&index| self.targets[sheets[index].0 as usize].first);
        let (mut rest, mut passed) = (&mut self.entries[..], 0);
        let mut parts: Vec<&mut [Entry]> = sheets.iter().map(|_| Default::default()).collect();
        for index in order {
            let target = &self.targets[sheets[index].0 as usize];
            (parts[index], rest) = rest[target.first as usize - passed..].split_at_mut(target.texels());
            passed = target.first as usize + target.texels();
        }
        let mut dynamic: Vec<Dynamic> =
            sheets.iter().map(|&(id, _)| std::mem::take(&mut self.dynamic[id as usize])).collect();
        let reflect_one = |(index, (entries, dynamic)): (usize, (&mut [Entry], &mut Dynamic))| {
            let (id, sheet) = sheets[index];
            reflect(id, sheet, sheet.light(bounced(index).borrow(), modulations).0, entries, dynamic)
        };
        let shines = parts.into_par_iter().zip(&mut dynamic).enumerate().map(reflect_one).collect();
        sheets.iter().zip(dynamic).for_each(|(&(id, _), dynamic)| self.dynamic[id as usize] = dynamic);
        shines
    }
}

/// The dynamic light that one sheet reflects: for each texel in turn, that of each source.
#[derive(Default)]
struct Dynamic {
    sources: SmallVec<Source, SLOTS>,
    light: Vec<Vec3>,
}

impl Dynamic {
    #[inline(always)]
    fn at(&self, texel: usize) -> &[Vec3] {
        &self.light[texel * self.sources.len()..][..self.sources.len()]
    }
}

fn reflect(id: u32, sheet: &Sheet, light: Layers, entries: &mut [Entry], dynamic: &mut Dynamic) -> Shine {
    let sources = light.dynamic.iter().map(|part| part.0).collect();
    let fresh = Dynamic { sources, light: Vec::with_capacity(entries.len() * light.dynamic.len()) };
    let before = std::mem::replace(dynamic, fresh);
    let mut shine = Shine::default();
    for (texel, entry) in entries.iter_mut().enumerate() {
        let (albedo, received) = (sheet.coat.albedo(texel), light.total(texel));
        let old = entry.reflected + before.at(texel).iter().sum::<Vec3>();
        shine.received += brightness(received);
        shine.reflected += received * albedo;
        shine.change += (received * albedo - old).abs().max_element();
        let reflected = light.fixed[texel] * albedo;
        let is_dynamic = light.dynamic.iter().any(|part| part.1[texel] != Vec3::ZERO);
        *entry = Entry { reflected, dynamic: if is_dynamic { id + 1 } else { 0 } };
        dynamic.light.extend(light.dynamic.iter().map(|part| part.1[texel] * albedo));
    }
    let share = (entries.len() as f32).recip();
    Shine { received: shine.received * share, reflected: shine.reflected * share, change: shine.change * share }
}

/// Adds up light from many texels. It finds a dynamic light's sum by hashing, without a search.
pub(crate) struct Tally {
    fixed: Vec3,
    /// For each hash, the place in `dynamic` where a source with it was last found.
    places: [u16; 64],
    dynamic: Vec<(Source, Vec3)>,
}

impl Default for Tally {
    fn default() -> Self {
        Self { fixed: Vec3::ZERO, places: [0; _], dynamic: Vec::new() }
    }
}

impl Tally {
    #[inline(always)]
    fn add(&mut self, source: Source, light: Vec3) {
        let place = &mut self.places[source.0 as usize % 64];
        if let Some(part) = self.dynamic.get_mut(usize::from(*place)).filter(|part| part.0 == source) {
            part.1 += light;
            return;
        }
        let found = self.dynamic.iter().position(|part| part.0 == source);
        *place = found.unwrap_or(self.dynamic.len()) as u16;
        match found {
            Some(found) => self.dynamic[found].1 += light,
            None => self.dynamic.push((source, light)),
        }
    }

    /// Moves the sums into `mix`, in place of what it held.
    #[inline]
    pub fn empty_into(&mut self, mix: &mut Mix) {
        mix.fixed = std::mem::take(&mut self.fixed);
        mix.dynamic.clear();
        mix.dynamic.reserve_exact(self.dynamic.len());
        mix.dynamic.extend(self.dynamic.drain(..));
    }
}
