//! Times reading, writing and journalling a map: `cargo bench -p hammerite-formats -- MAP.ron`.

use std::time::{Duration, Instant};

use hammerite_formats::{Folders, MapFile, map_from_text, map_to_text};

fn best_ms<T>(work: impl Fn() -> T) -> f64 {
    let once = |_| {
        let started = Instant::now();
        let _kept = work();
        started.elapsed()
    };
    (0..5).map(once).min().unwrap_or_default().as_secs_f64() * 1e3
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for path in std::env::args().skip(1).filter(|argument| !argument.starts_with('-')) {
        let text = std::fs::read_to_string(&path)?;
        let mut map = map_from_text(&text)?.map;
        let (read, write) = (best_ms(|| map_from_text(&text)), best_ms(|| map_to_text(&map)));

        let folder = tempfile::tempdir()?;
        let file = MapFile::untitled(map.clone(), &Folders::under(folder.path())).file;
        let ids: Vec<_> = map.brush_ids().collect();
        let mut costs = Vec::new();
        for &id in ids.iter().cycle().step_by(7).take(1000) {
            map.brush_mut(id).into_iter().for_each(|brush| brush.faces[0].look.uv.0[4] += 1.0);
            let started = Instant::now();
            file.record(&map);
            costs.push(started.elapsed().as_secs_f64() * 1e6);
            std::thread::sleep(Duration::from_millis(2));
        }
        costs.sort_by(f64::total_cmp);
        let (brushes, megabytes, median, tail) = (ids.len(), text.len() as f64 / 1e6, costs[500], costs[990]);
        println!("{path}: {brushes} brushes, {megabytes:.1} MB");
        println!(
            "  read {read:.1} ms, write {write:.1} ms; journal {median:.1} µs an edit, {tail:.1} at the 99th percentile"
        );
    }
    Ok(())
}
