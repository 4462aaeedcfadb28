//! One number for a whole world.

use xxhash_rust::xxh3::Xxh3;

use crate::{Convex, Surface, World};

impl World {
    /// A hash of the compiled geometry and looks, the same on every platform. It walks the level.
    pub fn digest(&self) -> u64 {
        let mut digest = Digest(Xxh3::new());
        for surface in self.surfaces() {
            digest.surface(surface);
        }
        for terrain in self.map.terrains.iter() {
            digest.whole([terrain.field().digest() as i64]);
            terrain.layers.iter().for_each(|texture| digest.whole(texture.bytes().map(i64::from)));
        }
        for cell in self.cells() {
            digest.solid(cell.shape);
            digest.whole([self
                .room_of_cell(cell.id)
                .and_then(|id| self.room_index(id))
                .map_or(-1, |index| index as i64)]);
        }
        for rock in self.solids.all() {
            digest.whole(rock.planes().iter().flat_map(|plane| plane.coefficients()));
        }
        digest.whole(self.rooms().iter().map(|room| i64::from(room.void)));
        for doorway in self.doorways() {
            digest.real(doorway.outline.as_flattened().iter().flat_map(|point| point.to_array()));
        }
        digest.whole([self.doorway_count() as i64]);
        digest.0.digest()
    }
}

struct Digest(Xxh3);

impl Digest {
    /// A list ends with its length, so that it cannot run into the next.
    fn whole(&mut self, numbers: impl IntoIterator<Item = i64>) {
        let count = numbers.into_iter().inspect(|number| self.0.update(&number.to_le_bytes())).count();
        self.0.update(&(count as u64).to_le_bytes());
    }

    fn real(&mut self, numbers: impl IntoIterator<Item = f64>) {
        self.whole(numbers.into_iter().map(|number| (number + 0.0).to_bits() as i64));
    }

    fn solid(&mut self, solid: &Convex) {
        self.whole(solid.planes().iter().flat_map(|plane| plane.coefficients()));
    }

    fn surface(&mut self, surface: &Surface) {
        let Surface { face, kind, look, .. } = surface;
        let text_length = look.texture.len() as i64;
        self.whole([face.brush.0.into(), face.index.into(), *kind as i64, look.hidden.into(), text_length]);
        self.0.update(look.texture.as_bytes());
        self.real(look.uv.0.into_iter().chain([look.lightmap_scale]));
        self.real(surface.points.iter().flat_map(|point| point.to_array()));
        self.whole(surface.triangles.as_flattened().iter().map(|&index| index.into()));
    }
}
