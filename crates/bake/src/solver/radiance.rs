//! The light that leaves each texel, laid out for the rays that land on it.

use glam::{UVec2, Vec3, Vec3A, Vec4};
use rayon::prelude::*;

use crate::{
    Source,
    layers::{Layers, Mix, Modulations, brightness},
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
    dynamic: Vec<Vec<(Source, Vec<Vec3>)>>,
    glows: Vec<Vec<Vec3>>,
    /// How many entries belong to surfaces that are gone.
    wasted: usize,
}

impl Default for Radiance {
    fn default() -> Self {
        Self { targets: Vec::new(), entries: vec![Entry::default()], dynamic: Vec::new(), glows: Vec::new(), wasted: 0 }
    }
}

impl Radiance {
    /// Gives a number to a surface that has no texels, or takes it back.
    pub fn set_unlit(&mut self, id: u32, kind: Kind) {
        let id = id as usize;
        self.targets.resize(self.targets.len().max(id + 1), Target::default());
        self.dynamic.resize(self.targets.len(), Vec::new());
        self.wasted += std::mem::replace(&mut self.targets[id], Target { kind, ..Target::default() }).texels();
        self.glows.resize(self.targets.len(), Vec::new());
        (self.dynamic[id], self.glows[id]) = Default::default();
    }

    /// Gives a sheet its emission, which is empty if it has none.
    pub fn set_glow(&mut self, id: u32, glow: &[Vec3]) {
        self.targets[id as usize].kind = if glow.is_empty() { Kind::Plain } else { Kind::Glowing };
        self.glows[id as usize] = glow.to_vec();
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
        let first = self.entries.len();
        self.targets[id as usize] = Target {
            column: rounding(0),
            row: rounding(1),
            last: chart.size - 1,
            first: first as Link,
            kind: Kind::Plain,
        };
        self.entries.resize(first + chart.texels(), Entry::default());
    }

    pub fn texels(&self) -> usize {
        self.entries.len() - self.wasted
    }

    /// Closes the gaps that edits left, if they are many. Links from before are void.
    pub fn tidy(&mut self) {
        if self.wasted > self.entries.len() / 2 {
            let old = std::mem::replace(&mut self.entries, vec![Entry::default()]);
            for target in self.targets.iter_mut().filter(|target| target.first != 0) {
                let first = std::mem::replace(&mut target.first, self.entries.len() as Link) as usize;
                self.entries.extend_from_slice(&old[first..first + target.texels()]);
            }
            self.wasted = 0;
        }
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

    /// Returns the static light that a texel reflects, and adds its dynamic light to `mix`.
    #[inline]
    pub fn read(&self, link: Link, mix: &mut Mix) -> Vec3 {
        let entry = self.entries[link as usize];
        if let Some(id) = entry.dynamic.checked_sub(1) {
            let texel = (link - self.targets[id as usize].first) as usize;
            self.dynamic[id as usize].iter().for_each(|(source, texels)| mix.add(*source, texels[texel]));
        }
        entry.reflected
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
        let reflect_one = |(index, entries): (usize, &mut [Entry])| {
            let (id, sheet) = sheets[index];
            reflect(id, sheet, sheet.light(bounced(index).borrow(), modulations).0, entries, &self.dynamic[id as usize])
        };
        let results: Vec<_> = parts.into_par_iter().enumerate().map(reflect_one).collect();
        let keep = |(&(id, _), (shine, dynamic)): (&(u32, &Sheet), _)| {
            self.dynamic[id as usize] = dynamic;
            shine
        };
        sheets.iter().zip(results).map(keep).collect()
    }
}

type Dynamic = Vec<(Source, Vec<Vec3>)>;

fn reflect(id: u32, sheet: &Sheet, mut light: Layers, entries: &mut [Entry], before: &Dynamic) -> (Shine, Dynamic) {
    let mut shine = Shine::default();
    let dynamic = if light.dynamic.is_empty() { 0 } else { id + 1 };
    for (texel, entry) in entries.iter_mut().enumerate() {
        let (albedo, received) = (sheet.coat.albedo(texel), light.total(texel));
        let old = entry.reflected + before.iter().map(|part| part.1[texel]).sum::<Vec3>();
        shine.received += brightness(received);
        shine.reflected += received * albedo;
        shine.change += (received * albedo - old).abs().max_element();
        *entry = Entry { reflected: light.fixed[texel] * albedo, dynamic };
        light.dynamic.iter_mut().for_each(|part| part.1[texel] *= albedo);
    }
    let share = (entries.len() as f32).recip();
    (
        Shine { received: shine.received * share, reflected: shine.reflected * share, change: shine.change * share },
        light.dynamic,
    )
}
