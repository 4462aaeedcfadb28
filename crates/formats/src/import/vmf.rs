//! Reads Source's `.vmf` files: named blocks of keys and further blocks.

use glam::DVec3;

use super::projection;
use super::scanner::{Scanned, Scanner};
use super::source::{
    Brush, Displacement, Entity, Face, Filing, Flags, Game, Group, GroupKey, Level, Plane, Projection, Warning, numbers,
};
use crate::{TextError, limits};

pub(super) fn read(text: &str) -> Scanned<Level<'_>> {
    let mut scanner = Scanner::new(text);
    let mut level = Level { game: Game::Source, ..Level::default() };
    while scanner.peek().is_some() {
        top_level(&Block::read(&mut scanner, 0)?, false, &mut level);
    }
    let items: usize = level.entities.iter().map(|entity| 1 + entity.brushes.len()).sum();
    match items {
        0 => Err(scanner.error("the file has no `world` block, so it is not a Hammer level")),
        1..=limits::ITEMS => Ok(level),
        _ => Err(scanner.error(format!("the limit of {} brushes and entities is passed", limits::ITEMS))),
    }
}

struct Block<'a> {
    line: usize,
    name: &'a str,
    keys: Vec<(&'a str, &'a str)>,
    children: Vec<Block<'a>>,
}

impl<'a> Block<'a> {
    fn read(scanner: &mut Scanner<'a>, depth: usize) -> Scanned<Self> {
        if depth > limits::NESTING {
            return Err(scanner.error(format!("blocks are nested deeper than the limit of {}", limits::NESTING)));
        }
        let name = match scanner.peek() {
            Some(b'"') => scanner.string()?,
            Some(byte) if byte.is_ascii_alphabetic() || byte == b'_' => scanner.keyword(),
            _ => return Err(scanner.unexpected("a key, a block's name or `}`")),
        };
        let mut block = Self { line: scanner.line, name, keys: Vec::new(), children: Vec::new() };
        scanner.expect(b'{')?;
        while !scanner.eat(b'}') {
            let mut after = *scanner;
            if after.peek() == Some(b'"') {
                let key = after.string()?;
                if after.peek() != Some(b'{') {
                    block.keys.push((key, after.string()?));
                    *scanner = after;
                    continue;
                }
            }
            block.children.push(Self::read(scanner, depth + 1)?);
        }
        Ok(block)
    }

    fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    fn named(&self, name: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.is(name))
    }

    fn get(&self, key: &str) -> Option<&'a str> {
        self.keys.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|&(_, value)| value)
    }

    fn numbers<const N: usize>(&self, key: &str) -> Scanned<[f64; N]> {
        let found = self.get(key).and_then(numbers).and_then(|found| found.try_into().ok());
        found.ok_or_else(|| TextError::new(self.line, format!("\"{key}\" is missing, or is not {N} numbers")))
    }

    /// An object has one place here, so a group goes before a visgroup, and the first visgroup before others.
    fn filing(&self, hidden: bool) -> Filing<'a> {
        let Some(editor) = self.named("editor").next() else { return Filing { group: None, hidden } };
        let group = editor.get("groupid").map(GroupKey::Group).or(editor.get("visgroupid").map(GroupKey::Visgroup));
        Filing { group, hidden: hidden || editor.get("visgroupshown") == Some("0") }
    }
}

fn top_level<'a>(block: &Block<'a>, hidden: bool, level: &mut Level<'a>) {
    if block.is("hidden") {
        block.children.iter().for_each(|child| top_level(child, true, level));
    } else if block.is("visgroups") {
        visgroups(block, None, level);
    } else if block.is("world") || block.is("entity") {
        let mut entity =
            Entity { line: block.line, keys: block.keys.clone(), filing: block.filing(hidden), ..Entity::default() };
        if block.is("world") && entity.get("classname").is_none() {
            entity.keys.push(("classname", "worldspawn"));
        }
        contents(block, false, &mut entity, level);
        level.entities.push(entity);
    }
}

fn visgroups<'a>(block: &Block<'a>, parent: Option<GroupKey<'a>>, level: &mut Level<'a>) {
    for visgroup in block.named("visgroup") {
        let key = GroupKey::Visgroup(visgroup.get("visgroupid").unwrap_or_default());
        let name = visgroup.get("name").unwrap_or("visgroup");
        level.groups.push(Group { key, name, filing: Filing { group: parent, hidden: false } });
        visgroups(visgroup, Some(key), level);
    }
}

fn contents<'a>(block: &Block<'a>, hidden: bool, entity: &mut Entity<'a>, level: &mut Level<'a>) {
    for child in &block.children {
        if child.is("hidden") {
            contents(child, true, entity, level);
        } else if child.is("connections") {
            entity.outputs.extend(&child.keys);
        } else if child.is("group") {
            let key = GroupKey::Group(child.get("id").unwrap_or_default());
            level.groups.push(Group { key, name: "group", filing: child.filing(hidden) });
        } else if child.is("solid") {
            match solid(child, hidden, &mut level.warnings) {
                Ok(brush) => entity.brushes.push(brush),
                Err(error) => {
                    let message = format!("{}. The brush from line {} was skipped", error.cause, child.line);
                    level.warnings.push(Warning::at(error.line, message));
                }
            }
        }
    }
}

fn solid<'a>(block: &Block<'a>, hidden: bool, warnings: &mut Vec<Warning>) -> Scanned<Brush<'a>> {
    if block.named("side").count() > limits::SIDES {
        return Err(TextError::new(block.line, format!("the limit of {} sides is passed", limits::SIDES)));
    }
    let faces = block.named("side").map(|block| side(block, warnings)).collect::<Scanned<_>>()?;
    Ok(Brush { line: block.line, faces, filing: block.filing(hidden) })
}

fn side<'a>(block: &Block<'a>, warnings: &mut Vec<Warning>) -> Scanned<Face<'a>> {
    let points = block.numbers::<9>("plane")?;
    let axis = |key| block.numbers(key).map(|[x, y, z, shift, scale]| projection::valve([x, y, z, shift], scale));
    let plane = Plane::Points([0, 3, 6].map(|at| DVec3::from_slice(&points[at..])));
    let rows = axis("uaxis").and_then(|u| Ok([u, axis("vaxis")?]));
    let rows = rows.inspect_err(|error| warnings.push(Warning::unaligned(error)));
    Ok(Face {
        line: block.line,
        plane,
        texture: block.get("material").unwrap_or_default(),
        projection: Projection::Texels(rows.unwrap_or_else(|_| projection::unaligned(plane.normal()))),
        flags: Flags::default(),
        lightmap_scale: block.numbers("lightmapscale").ok().map(|[scale]| scale),
        displacement: block.named("dispinfo").next().map(displacement).transpose()?.map(Box::new),
    })
}

fn displacement(block: &Block) -> Scanned<Displacement> {
    let [power] = block.numbers("power")?;
    if !(1.0..=4.0).contains(&power) {
        return Err(TextError::new(block.line, "a displacement's power must be from 1 to 4"));
    }
    let side = (1 << power as u32) + 1;
    let (normals, distances) = (table(block, "normals", side, 3)?, table(block, "distances", side, 1)?);
    let offsets = table(block, "offsets", side, 3)?;
    let moved = |i: usize| DVec3::from_slice(&normals[3 * i..]) * distances[i] + DVec3::from_slice(&offsets[3 * i..]);
    Ok(Displacement {
        start: block.numbers("startposition")?.into(),
        side,
        elevation: block.numbers("elevation").map_or(0.0, |[elevation]| elevation),
        moves: (0..side * side).map(moved).collect(),
    })
}

/// `each` numbers for every point of a displacement. A table or a row that is left out is all zeros.
fn table(block: &Block, name: &'static str, side: usize, each: usize) -> Scanned<Vec<f64>> {
    let mut all = vec![0.0; side * side * each];
    let Some(table) = block.named(name).next() else { return Ok(all) };
    for (index, row) in all.chunks_mut(side * each).enumerate() {
        let Some(text) = table.get(&format!("row{index}")) else { continue };
        let wrong = || TextError::new(table.line, format!("row {index} of the {name} is not {} numbers", side * each));
        row.copy_from_slice(&numbers(text).filter(|found| found.len() == side * each).ok_or_else(wrong)?);
    }
    Ok(all)
}
