//! The words, numbers and strings of `.map` and `.vmf` files.

use crate::error::{TextError, excerpt};

pub(crate) type Scanned<T> = Result<T, TextError>;

#[derive(Clone, Copy)]
pub(crate) struct Scanner<'a> {
    text: &'a str,
    at: usize,
    /// Counted from 1.
    pub line: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, line: 1 }
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// The first byte of the next token. Spaces and comments before it are passed.
    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.rest() {
                [] => return None,
                [b'\r', b'\n', ..] => self.at += 1,
                [b'\n' | b'\r', ..] => (self.at, self.line) = (self.at + 1, self.line + 1),
                [..=b' ', ..] => self.at += 1,
                [b';', ..] | [b'/', b'/', ..] => self.at += self.rest_of_line().len(),
                [b'/', b'*', ..] => self.pass(self.text[self.at..].find("*/").map_or(self.rest().len(), |end| end + 2)),
                [byte, ..] => return Some(byte),
            }
        }
    }

    fn pass(&mut self, length: usize) {
        self.line += self.rest()[..length].iter().filter(|&&byte| byte == b'\n').count();
        self.at += length;
    }

    fn rest_of_line(&self) -> &'a str {
        self.ahead(|byte| byte == b'\n' || byte == b'\r')
    }

    /// The text up to the first byte that `ends` it, which must be an ASCII one.
    #[inline]
    fn ahead(&self, ends: impl Fn(u8) -> bool) -> &'a str {
        let length = self.rest().iter().position(|&byte| ends(byte)).unwrap_or(self.rest().len());
        &self.text[self.at..self.at + length]
    }

    /// The comment that follows the last token on its line, without its marker.
    pub fn trailing_comment(&self) -> Option<&'a str> {
        let rest = self.text[self.at..].trim_start_matches([' ', '\t']);
        rest.strip_prefix("//").or(rest.strip_prefix(';'))
    }

    /// Passes `byte` if it comes next.
    #[inline]
    pub fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    #[inline]
    pub fn expect(&mut self, byte: u8) -> Scanned<()> {
        if self.eat(byte) { Ok(()) } else { Err(self.unexpected(&format!("`{}`", byte as char))) }
    }

    #[cold]
    pub fn unexpected(&mut self, wanted: &str) -> TextError {
        self.peek();
        let found = self.ahead(|byte| byte <= b' ');
        if found.starts_with("<<<<<<<") {
            return self.error(crate::error::CONFLICT_MARKERS);
        }
        self.error(format!("expected {wanted}, found {}", excerpt(found)))
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> TextError {
        TextError::new(self.line, cause)
    }

    /// Everything up to the next space. A texture's name may hold any bracket.
    pub fn word(&mut self) -> &'a str {
        self.peek();
        let word = self.ahead(|byte| byte <= b' ');
        self.at += word.len();
        word
    }

    /// A word that a brace also ends.
    pub fn keyword(&mut self) -> &'a str {
        self.peek();
        let word = self.ahead(|byte| byte <= b' ' || byte == b'{' || byte == b'}');
        self.at += word.len();
        word
    }

    /// A word, or a string.
    pub fn name(&mut self) -> Scanned<&'a str> {
        if self.peek() == Some(b'"') { self.string() } else { Ok(self.word()) }
    }

    /// Text between quotes. Backslashes stay in it.
    pub fn string(&mut self) -> Scanned<&'a str> {
        self.expect(b'"')?;
        let rest = self.rest();
        let closes =
            |i: usize| rest[i] == b'"' && !(rest[..i].ends_with(b"\\") && leaves_a_string_open(&rest[i + 1..]));
        let length = (0..rest.len()).find(|&i| closes(i)).ok_or_else(|| self.error("a quote is never closed"))?;
        let string = &self.text[self.at..self.at + length];
        self.pass(length + 1);
        Ok(string)
    }

    #[inline]
    pub fn number(&mut self) -> Scanned<f64> {
        self.try_number().ok_or_else(|| self.unexpected("a number"))
    }

    /// Passes a finite number if one comes next, and nothing otherwise.
    #[inline]
    pub fn try_number(&mut self) -> Option<f64> {
        let mut after = *self;
        after.peek();
        let word = after.ahead(|byte| byte <= b' ' || b"()[]}/;".contains(&byte));
        let whole = word.parse::<i32>().map(f64::from);
        let number = whole.or_else(|_| word.parse::<f64>()).ok().filter(|number| number.is_finite())?;
        *self = Self { at: after.at + word.len(), ..after };
        Some(number)
    }

    pub fn numbers<const N: usize>(&mut self) -> Scanned<[f64; N]> {
        let mut numbers = [0.0; N];
        for number in &mut numbers {
            *number = self.number()?;
        }
        Ok(numbers)
    }

    /// `N` numbers between the two `brackets`.
    pub fn bracketed<const N: usize>(&mut self, brackets: &[u8; 2]) -> Scanned<[f64; N]> {
        self.expect(brackets[0])?;
        let numbers = self.numbers()?;
        self.expect(brackets[1])?;
        Ok(numbers)
    }

    /// Passes the rest of the line, unless it is blank or more than the end of one face.
    pub fn skip_rest_of_face(&mut self) -> bool {
        let rest = self.ahead(|byte| b"\n\r{}".contains(&byte));
        let is_one_face = !rest.trim().is_empty()
            && !rest.contains(" (")
            && matches!(self.rest().get(rest.len()), Some(b'\n' | b'\r'));
        self.at += if is_one_face { rest.len() } else { 0 };
        is_one_face
    }

    /// Passes the rest of a block whose `{` was just read. False if the file ends first.
    pub fn skip_block(&mut self) -> bool {
        let mut depth = 1;
        while depth > 0 {
            match self.word() {
                "" => return false,
                "{" => depth += 1,
                "}" => depth -= 1,
                _ => {}
            }
        }
        true
    }
}

/// Tells `"say \"hi\""` from `"C:\wads\"`: after an escaped quote, the line still has a closing one to come.
fn leaves_a_string_open(rest: &[u8]) -> bool {
    let line = rest.iter().take(1024).take_while(|&&byte| byte != b'\n' && byte != b'\r');
    let before = std::iter::once(&b'"').chain(rest);
    line.zip(before).filter(|&(&byte, &before)| byte == b'"' && before != b'\\').count() % 2 == 1
}
