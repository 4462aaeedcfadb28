//! Reads `.map` files. Each face says which dialect it is in, so one file may mix them.

use glam::{DVec2, DVec3, DVec4};

use super::projection;
use super::scanner::{Scanned, Scanner};
use super::source::{Brush, Entity, Face, Flags, Game, Level, Patch, Plane, Projection, Warning};
use crate::limits;

pub(super) fn read(text: &str) -> Scanned<Level<'_>> {
    let mut reader = Reader { scanner: Scanner::new(text), level: Level::default(), primitives: 0 };
    reader.header(text)?;
    loop {
        let entity = reader.entity()?;
        reader.level.entities.push(entity);
        if reader.scanner.peek().is_none() {
            return Ok(reader.level);
        }
    }
}

struct Reader<'a> {
    scanner: Scanner<'a>,
    level: Level<'a>,
    primitives: usize,
}

impl<'a> Reader<'a> {
    /// Later games understand the earlier ones' syntax, so the latest one seen is the file's.
    fn saw(&mut self, game: Game) {
        self.level.game = self.level.game.max(game);
    }

    fn header(&mut self, text: &str) -> Scanned<()> {
        for (comment, game) in [("// Game: Quake 2", Game::Quake2), ("// Game: Quake 3", Game::Quake3)] {
            if text.starts_with(comment) {
                self.saw(game);
            }
        }
        let mut after = self.scanner;
        if after.word() == "Version" {
            after.number()?;
            self.scanner = after;
            self.saw(Game::Doom3);
        }
        Ok(())
    }

    fn entity(&mut self) -> Scanned<Entity<'a>> {
        if !self.scanner.eat(b'{') {
            return Err(self.scanner.unexpected("the `{` that begins an entity"));
        }
        self.count()?;
        let mut entity = Entity { line: self.scanner.line, ..Entity::default() };
        loop {
            if self.scanner.eat(b'}') {
                return Ok(entity);
            } else if self.scanner.eat(b'{') {
                self.count()?;
                self.primitive_or_warning(&mut entity)?;
            } else if self.scanner.peek() == Some(b'"') {
                entity.keys.push((self.scanner.string()?, self.scanner.string()?));
            } else {
                let wanted = format!("a key, a brush or the `}}` of the entity from line {}", entity.line);
                return Err(self.scanner.unexpected(&wanted));
            }
        }
    }

    fn count(&mut self) -> Scanned<()> {
        self.primitives += 1;
        if self.primitives > limits::ITEMS {
            return Err(self.scanner.error(format!("the limit of {} brushes and entities is passed", limits::ITEMS)));
        }
        Ok(())
    }

    /// A brush or patch that cannot be read is passed over, so long as its end can be found.
    fn primitive_or_warning(&mut self, entity: &mut Entity<'a>) -> Scanned<()> {
        let start = self.scanner;
        let Err(error) = self.primitive(entity) else { return Ok(()) };
        self.scanner = start;
        if error.cause == crate::error::CONFLICT_MARKERS || !self.scanner.skip_block() {
            return Err(error);
        }
        let message = format!("{}. The brush from line {} was skipped", error.cause, start.line);
        self.level.warnings.push(Warning::at(error.line, message));
        Ok(())
    }

    fn primitive(&mut self, entity: &mut Entity<'a>) -> Scanned<()> {
        let line = self.scanner.line;
        if !self.scanner.peek().is_some_and(|byte| byte.is_ascii_alphabetic()) {
            entity.brushes.push(self.brush(line)?);
            return Ok(());
        }
        let keyword = self.scanner.keyword();
        self.saw(if keyword == "brushDef3" { Game::Doom3 } else { Game::Quake3 });
        self.scanner.expect(b'{')?;
        match keyword {
            "brushDef" | "brushDef2" | "brushDef3" => {
                let brush = self.brush(line)?;
                self.scanner.expect(b'}')?;
                entity.brushes.push(brush);
            }
            "patchDef2" | "patchDef3" => {
                let patch = self.patch(line, keyword == "patchDef3")?;
                self.scanner.expect(b'}')?;
                entity.patches.push(patch);
            }
            _ => {
                return Err(self
                    .scanner
                    .error(format!("{} is not a known kind of brush", crate::error::excerpt(keyword))));
            }
        }
        Ok(())
    }

    /// Faces up to and with the closing brace.
    fn brush(&mut self, line: usize) -> Scanned<Brush<'a>> {
        let mut faces = Vec::with_capacity(6);
        while !self.scanner.eat(b'}') {
            if self.scanner.peek() == Some(b'"') {
                self.skip_key()?;
            } else if faces.len() == limits::SIDES {
                return Err(self.scanner.error(format!("the limit of {} sides is passed", limits::SIDES)));
            } else {
                faces.push(self.face()?);
            }
        }
        Ok(Brush { line, faces, ..Brush::default() })
    }

    /// Doom 3's editor keeps notes of its own inside brushes and patches.
    fn skip_key(&mut self) -> Scanned<()> {
        let (key, _) = (self.scanner.string()?, self.scanner.string()?);
        self.level.warnings.push(Warning::at(self.scanner.line, format!("the brush's own key \"{key}\" was left out")));
        Ok(())
    }

    fn face(&mut self) -> Scanned<Face<'a>> {
        let line = self.scanner.line;
        let plane = self.plane()?;
        let (texture, mut projection) = self.look(plane.normal())?;
        let flags = self.flags();
        if let (Plane::Points([a, b, c]), Some(comment)) = (plane, self.scanner.trailing_comment()) {
            let rows = match comment.get(..3) {
                Some("TX1") => projection::quark(a, c, b),
                Some("TX2") => projection::quark(a, b, c),
                _ => None,
            };
            projection = rows.map_or(projection, Projection::Texels);
        }
        if texture.starts_with("common/") {
            self.saw(Game::Quake3);
        }
        Ok(Face { line, plane, texture, projection, flags, lightmap_scale: None, displacement: None })
    }

    fn plane(&mut self) -> Scanned<Plane> {
        self.scanner.expect(b'(')?;
        let first = DVec3::from_array(self.scanner.numbers()?);
        if !self.scanner.eat(b')') {
            let distance = -self.scanner.number()?;
            self.scanner.expect(b')')?;
            return Ok(Plane::Equation { normal: first, distance });
        }
        Ok(Plane::Points([first, self.scanner.bracketed(b"()")?.into(), self.scanner.bracketed(b"()")?.into()]))
    }

    fn look(&mut self, normal: DVec3) -> Scanned<(&'a str, Projection)> {
        let scanner = &mut self.scanner;
        let mut inside = *scanner;
        if inside.eat(b'(') && inside.peek() == Some(b'(') {
            *scanner = inside;
            let matrix = [scanner.bracketed(b"()")?, scanner.bracketed(b"()")?];
            scanner.expect(b')')?;
            return Ok((scanner.name()?, Projection::Repeats(projection::primitive(normal, matrix))));
        }
        let (texture, start) = (scanner.name()?, *scanner);
        let rows = texel_rows(scanner, normal).or_else(|error| {
            // Editors have written `nan` and `1.#INF` here, and the level would leak without the brush.
            *scanner = start;
            scanner.skip_rest_of_face().then(|| self.level.warnings.push(Warning::unaligned(&error))).ok_or(error)?;
            Scanned::Ok(projection::unaligned(normal))
        })?;
        Ok((texture, Projection::Texels(rows)))
    }

    /// Hexen 2 ends a face with one unused number, Quake 2 and 3 with three, and Daikatana adds a colour.
    fn flags(&mut self) -> Flags {
        let mut extra = std::iter::from_fn(|| self.scanner.try_number()).fuse();
        let first = [extra.next(), extra.next(), extra.next()];
        extra.for_each(drop);
        let [Some(contents), Some(surface), Some(value)] = first else { return Flags::default() };
        self.saw(Game::Quake2);
        Flags { contents: contents as i64 as u32, surface: surface as i64 as u32, value }
    }

    fn patch(&mut self, line: usize, has_steps: bool) -> Scanned<Patch<'a>> {
        let scanner = &mut self.scanner;
        let texture = scanner.name()?;
        scanner.expect(b'(')?;
        let [rows, row_length] = scanner.numbers()?.map(|size| size as usize);
        let steps = if has_steps { Some(scanner.numbers()?.map(|steps| steps as usize)) } else { None };
        while scanner.try_number().is_some() {}
        scanner.expect(b')')?;
        if [rows, row_length].iter().any(|size| size % 2 == 0 || !(3..=limits::PATCH_SIDE).contains(size)) {
            return Err(scanner.error(format!("a patch's sizes must be odd, from 3 to {}", limits::PATCH_SIDE)));
        }
        let mut points = Vec::new();
        scanner.expect(b'(')?;
        for _ in 0..rows {
            scanner.expect(b'(')?;
            for _ in 0..row_length {
                let [x, y, z, s, t] = scanner.bracketed(b"()")?;
                points.push((DVec3::new(x, y, z), DVec2::new(s, t)));
            }
            scanner.expect(b')')?;
        }
        scanner.expect(b')')?;
        while !self.scanner.eat(b'}') {
            self.skip_key()?;
        }
        Ok(Patch { line, texture, row_length, points, steps })
    }
}

/// What follows a texture's name in a Standard or a Valve 220 face.
fn texel_rows(scanner: &mut Scanner, normal: DVec3) -> Scanned<[DVec4; 2]> {
    if scanner.peek() != Some(b'[') {
        return Ok(projection::standard(normal, scanner.numbers()?));
    }
    let (s, t) = (scanner.bracketed(b"[]")?, scanner.bracketed(b"[]")?);
    let [_turn_already_in_the_axes, scale_s, scale_t] = scanner.numbers()?;
    Ok([projection::valve(s, scale_s), projection::valve(t, scale_t)])
}
