//! A room's air, pillars and lamps. Whatever its shape, its walls are whole up to the tops of its doors.

use fastrand::Rng;
use glam::{IVec2, IVec3};
use hammerite_core::{Brush, BrushKind, Face, Look};

use super::Site;
use super::sides::{Looks, brush, cuboid, side};
use crate::layout::lifted;
use crate::{Rect, Room, RoomShape};

const CORNERS: [IVec2; 4] = [IVec2::new(1, 1), IVec2::new(-1, 1), IVec2::new(-1, -1), IVec2::new(1, -1)];
/// Half of a pillar's width, and of its foot's and its head's.
const PILLAR: [i32; 2] = [16, 24];

impl Site<'_> {
    pub(super) fn carve_rooms(&mut self) {
        let (layout, mouth) = (self.layout, self.layout.mouth());
        let mut random = Rng::with_seed(layout.recipe.seed);
        for (index, (room, order)) in layout.rooms.iter().zip(layout.orders_on_longest_path()).enumerate() {
            let (kind, recipe) = (layout.room_kind(room), &layout.recipe);
            let looks = Looks::of(&kind.textures);
            let shell = Shell { room, looks: &looks, door: [recipe.corridors.width, recipe.corridors.height] };
            let mut air = shell.plain();
            air.properties = self.room_properties(index, order);
            if Some(index) == mouth {
                self.open_mouth(room, air, &looks);
            } else {
                match kind.shape {
                    RoomShape::Plain => {}
                    RoomShape::Vaulted => air.faces.extend(shell.vault()),
                    RoomShape::Cavern => {
                        air.faces.extend(shell.crags(&mut random));
                        air.properties.set("light/smooth", 50.0);
                    }
                }
                self.add_brush(air);
                if kind.pillars && room.rect.size().min_element() >= 3 * recipe.cell {
                    shell.pillars(kind.shape, recipe.cell, &mut random).into_iter().for_each(|it| self.add_brush(it));
                }
            }
            self.light_room(room);
        }
    }

    /// The lamps hang along its middle, where no pillar is.
    fn light_room(&mut self, room: &Room) {
        let (size, light) = (room.rect.size(), self.layout.room_kind(room).light);
        let (long, width) = (usize::from(size.y > size.x), size.min_element());
        let count = (2 * size[long] + width) / (2 * width);
        let height = self.layout.recipe.corridors.height.midpoint(room.height).min(room.height - 32);
        for number in 0..count {
            let mut at = room.rect.centre();
            at[long] = room.rect.min[long] + size[long] * (2 * number + 1) / (2 * count);
            self.add_lamp(lifted(at, room.floor + height), light, width / 2);
        }
    }
}

struct Shell<'a> {
    room: &'a Room,
    looks: &'a Looks,
    /// The width and the height of its doors.
    door: [i32; 2],
}

impl Shell<'_> {
    fn top(&self) -> i32 {
        self.room.floor + self.room.height
    }

    fn plain(&self) -> Brush {
        let Looks { floor, wall, ceiling, .. } = self.looks;
        cuboid(BrushKind::Air, self.room.rect, [self.room.floor, self.top()], [wall, ceiling, floor])
    }

    /// How far down the roof may come at the walls.
    fn headroom(&self) -> i32 {
        (self.room.height - self.door[1]).min(self.room.rect.size().min_element() / 4)
    }

    /// The point of its outline that is furthest toward `way`.
    fn furthest(&self, way: IVec2) -> IVec2 {
        self.room.rect.centre() + way * self.room.rect.size() / 2
    }

    /// Two facets along each of its longer walls.
    fn vault(&self) -> Vec<Face> {
        let (size, drop) = (self.room.rect.size(), self.headroom());
        let across = if size.x > size.y { IVec2::Y } else { IVec2::X };
        let facets = |out: IVec2| {
            let at = |inward: i32, down: i32| lifted(self.furthest(out) - out * inward, self.top() - down);
            [(lifted(3 * out, 2), at(0, drop)), (lifted(out, 3), at(drop / 3, drop / 2))]
        };
        let facets = [across, -across].into_iter().filter(|_| drop > 0).flat_map(facets);
        facets.map(|(outward, through)| side(outward, through, &self.looks.ceiling)).collect()
    }

    /// Each corner is cut by chance, as far as the nearest doors allow, and the roof leans in from every side.
    fn crags(&self, random: &mut Rng) -> Vec<Face> {
        let (Looks { wall, ceiling, .. }, mut faces) = (self.looks, Vec::new());
        let mut lean = |outward: IVec2, through: IVec2, random: &mut Rng| {
            let (scale, drop) = (outward.abs().max_element(), self.headroom() * random.i32(2..=4) / 4);
            if drop > 0 {
                let tilt = lifted(4 * outward, scale * random.i32(3..=6));
                faces.push(side(tilt, lifted(through, self.top() - drop), ceiling));
            }
        };
        let mut cuts = Vec::new();
        for way in CORNERS {
            let corner = self.furthest(way);
            let [x, z] = [0, 1].map(|axis| self.clear_of_doors(corner, axis) * random.i32(5..=8) / 8);
            let (outward, through) = (way * IVec2::new(z, x), corner - IVec2::X * way * x);
            cuts.push(side(lifted(outward, 0), lifted(through, 0), wall));
            lean(outward, through, random);
        }
        for way in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
            lean(way, self.furthest(way), random);
        }
        [cuts, faces].concat()
    }

    /// How much of the wall that leaves `corner` along `axis` can be cut away.
    fn clear_of_doors(&self, corner: IVec2, axis: usize) -> i32 {
        let doors = self.room.doors.iter().map(|door| IVec2::new(door.position.x, door.position.z) - corner);
        let gaps = doors.filter(|to| to[1 - axis] == 0).map(|to| to[axis].abs() - self.door[0] / 2);
        gaps.fold(self.room.rect.size().min_element() * 3 / 8, i32::min)
    }

    /// One a cell in from each corner, which is between the lines that doors are on.
    fn pillars(&self, shape: RoomShape, cell: i32, random: &mut Rng) -> Vec<Brush> {
        let (floor, top, trim) = (self.room.floor, self.top(), &self.looks.trim);
        let pillar = |way: IVec2| {
            let at = self.furthest(way) - way * cell;
            let block =
                |half, heights| cuboid(BrushKind::Detail, Rect { min: at, max: at }.grown(half), heights, [trim; 3]);
            match shape {
                RoomShape::Cavern => vec![stalagmite(lifted(at, floor), self.room.height, trim, random)],
                RoomShape::Vaulted => vec![block(PILLAR[1], [floor, floor + 16]), block(PILLAR[0], [floor + 16, top])],
                RoomShape::Plain => vec![
                    block(PILLAR[1], [floor, floor + 16]),
                    block(PILLAR[0], [floor + 16, top - 16]),
                    block(PILLAR[1], [top - 16, top]),
                ],
            }
        };
        CORNERS.into_iter().flat_map(pillar).collect()
    }
}

fn stalagmite(foot: IVec3, room_height: i32, look: &Look, random: &mut Rng) -> Brush {
    let height = (room_height * random.i32(2..=5) / 8).min(160);
    let (tip, ways) = (foot + IVec3::Y * height, [(6, 0), (2, 6), (-5, 4), (-5, -4), (2, -6)].map(IVec2::from));
    let flanks = ways.map(|way| side(lifted(way + random.i32(-1..=1), 1), tip + IVec3::Y * 32, look));
    brush(BrushKind::Detail, flanks.into_iter().chain([side(IVec3::Y, tip, look), side(IVec3::NEG_Y, foot, look)]))
}
