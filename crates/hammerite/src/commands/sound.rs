//! `hammerite sound`

use std::path::PathBuf;

use glam::DVec3;
use hammerite_sound::{Acoustics, Heard};
use serde_json::json;

use crate::Common;
use crate::common::point;

/// Trace a sound through the air, by the way that leaves it loudest
#[derive(clap::Args)]
pub struct Arguments {
    /// The map to listen in
    map: PathBuf,
    /// Where the sound is made
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    from: DVec3,
    /// Where it is heard
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    to: DVec3,
    /// How far it carries through open air [default: without end]
    #[arg(long, value_name = "UNITS", value_parser = earshot)]
    earshot: Option<f64>,
    /// Open the doorways with this name; may be repeated
    #[arg(long, value_name = "NAME")]
    open: Vec<String>,
    /// Shut the doorways with this name, so that no sound passes; may be repeated
    #[arg(long, value_name = "NAME")]
    shut: Vec<String>,
}

fn earshot(text: &str) -> Result<f64, String> {
    text.parse().ok().filter(|units: &f64| *units > 0.0).ok_or_else(|| "earshot is a length of more than zero".into())
}

pub fn run(Arguments { map, from, to, earshot, open, shut }: Arguments, common: &Common) -> anyhow::Result<()> {
    let world = common.compile(&map)?;
    let mut acoustics = Acoustics::new(&world);
    for (name, blocking) in open.iter().map(|name| (name, 0.0)).chain(shut.iter().map(|name| (name, 1.0))) {
        let exists = world.doorways().iter().any(|doorway| doorway.name.as_ref() == Some(name));
        anyhow::ensure!(exists, "{}: no doorway is named {name:?}", map.display());
        acoustics.set_blocking(name, blocking);
    }
    let heard = acoustics.trace(from, to, earshot.unwrap_or(f64::INFINITY));
    let (heard, reverb) = (heard.as_ref(), acoustics.reverb_at(to));
    let report = json!({
        "audible": heard.is_some(),
        "distance": heard.map(|heard| heard.distance),
        "gain": heard.map_or(0.0, |heard| heard.gain),
        "path": heard.map_or(&[][..], |heard| &heard.path),
        "doorways": heard.map_or(&[][..], |heard| &heard.doorways),
        "direction": heard.map(Heard::direction),
        "reverb_seconds": reverb,
    });
    common.print(&report, || match (heard, [from, to].map(|point| world.is_air(point))) {
        (Some(heard), _) => describe(heard),
        (None, [false, _]) => "not audible: the source is in rock".into(),
        (None, [_, false]) => "not audible: the listener is in rock".into(),
        (None, _) => "not audible: no open way is within earshot".into(),
    })
}

fn describe(heard: &Heard) -> String {
    let names: Vec<&str> = heard.doorways.iter().map(|name| name.as_deref().unwrap_or("(unnamed)")).collect();
    let through = if names.is_empty() { "no doorway".into() } else { names.join(", ") };
    let points = heard.path.iter().map(|point| format!("\n  {:.1},{:.1},{:.1}", point.x, point.y, point.z));
    format!(
        "audible: {:.1} units, gain {:.3}, through {through}{}",
        heard.distance,
        heard.gain,
        String::from_iter(points)
    )
}
