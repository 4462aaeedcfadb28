//! `hammerite probe`

use std::path::PathBuf;

use glam::{DVec2, DVec3, Vec3};
use hammerite_bake::Lightmap;
use hammerite_core::{BrushId, World};
use hammerite_formats::light_file::{self, Unusable};
use serde::Serialize;

use crate::Common;
use crate::common::point;

/// Say what is at each point: rock or air, the room, and the nearest wall
#[derive(clap::Args)]
pub struct Arguments {
    /// The map to look into
    map: PathBuf,
    /// A point; may be repeated
    #[arg(long, required = true, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    at: Vec<DVec3>,
}

#[derive(Serialize)]
struct Found<'a> {
    air: bool,
    room: Option<usize>,
    wall: Option<Wall<'a>>,
}

#[derive(Serialize)]
struct Wall<'a> {
    brush: BrushId,
    texture: &'a str,
    point: DVec3,
    normal: DVec3,
    texel: DVec2,
    light: Option<Vec3>,
}

pub fn run(Arguments { map, at }: Arguments, common: &Common) -> anyhow::Result<()> {
    let world = common.compile(&map)?;
    let light = light_file::read(&map, &world, &common.library(&map, world.map())?);
    if let Err(why @ (Unusable::Damaged(_) | Unusable::Stale)) = &light {
        eprintln!("{}: no light is shown: {why}", map.display());
    }
    let found: Vec<_> = at.iter().map(|&point| probe(&world, light.as_ref().ok(), point)).collect();
    common.print(&found, || at.iter().zip(&found).map(|(at, found)| line(*at, found)).collect::<Vec<_>>().join("\n"))
}

fn probe<'a>(world: &'a World, light: Option<&Lightmap>, point: DVec3) -> Found<'a> {
    let room = world.room_at(point).and_then(|room| world.room_index(room));
    let wall = room.and_then(|_| world.nearest_surface(point)).map(|hit| Wall {
        brush: hit.surface.face.brush,
        texture: &hit.surface.look.texture,
        point: hit.point,
        normal: world.normal_at(hit.surface, hit.point),
        texel: hit.surface.texel(hit.point),
        light: light.and_then(|light| light.sample(hit.chunk.key, hit.index, hit.surface, hit.point)),
    });
    Found { air: room.is_some(), room, wall }
}

fn line(at: DVec3, found: &Found) -> String {
    let place = found.room.map_or("rock".into(), |room| format!("air, in room {room}"));
    let wall = found.wall.as_ref().map(|Wall { brush, texture, point, texel, light, .. }| {
        let light =
            light.map(|light| format!(", lit {:.3},{:.3},{:.3}", light.x, light.y, light.z)).unwrap_or_default();
        format!(
            "; {:.2} units from {texture:?} on brush {brush}, at texel {:.1},{:.1}{light}",
            point.distance(at),
            texel.x,
            texel.y
        )
    });
    format!("{},{},{}: {place}{}", at.x, at.y, at.z, wall.unwrap_or_default())
}
