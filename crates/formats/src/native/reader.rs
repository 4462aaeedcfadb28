//! A RON deserializer for maps.
//!
//! A large map is tens of megabytes of numbers and short names. This reads them in one pass, borrowing its strings,
//! several times faster than the `ron` crate, which the tests hold it against.

use std::borrow::Cow;
use std::fmt::Display;

use rustc_hash::FxHashSet;
use serde::de::value::BorrowedStrDeserializer;
use serde::de::{self, DeserializeSeed, Visitor};

use crate::error::{TextError, UNMERGED_MAP, excerpt};
use crate::limits;

/// Reads all of `text` as one value.
pub(crate) fn from_text<'a, T: de::Deserialize<'a>>(text: &'a str) -> Result<T, TextError> {
    let mut reader = Reader { text, at: 0, depth: 0 };
    reader.whole().map_err(|Fault(cause)| {
        let marker = text.lines().position(|line| line.starts_with("<<<<<<<"));
        let line = text.as_bytes()[..reader.at].iter().filter(|&&byte| byte == b'\n').count() + 1;
        marker.map_or(TextError::new(line, cause), |index| TextError::new(index + 1, UNMERGED_MAP))
    })
}

/// A cause. Its place is wherever the reader stopped.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Fault(Box<str>);

impl de::Error for Fault {
    fn custom<T: Display>(cause: T) -> Self {
        Self(cause.to_string().into())
    }

    fn unknown_field(field: &str, known: &'static [&'static str]) -> Self {
        Self::custom(format!(
            "this version does not know the field {} and would lose it, so the map was not opened. It knows: {}",
            excerpt(field),
            known.join(", ")
        ))
    }
}

type Read<T> = Result<T, Fault>;

fn fault<T>(cause: impl Display) -> Read<T> {
    Err(de::Error::custom(cause))
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn whole<T: de::Deserialize<'a>>(&mut self) -> Read<T> {
        // Attributes such as `#![enable(implicit_some)]` switch on what is always on here.
        while self.peek() == Some(b'#') {
            self.at += self.rest().find(']').map_or(1, |end| end + 1);
        }
        let value = T::deserialize(&mut *self)?;
        if self.peek().is_some() { self.unexpected("the end of the file") } else { Ok(value) }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// The first byte of the next token.
    #[inline]
    fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.text.as_bytes().get(self.at)? {
                b' ' | b'\t' | b'\n' | b'\r' => self.at += 1,
                b'/' if self.skip_comment() => {}
                byte => return Some(byte),
            }
        }
    }

    #[cold]
    fn skip_comment(&mut self) -> bool {
        let rest = self.rest().as_bytes();
        let (mut length, mut depth) = (0, 0);
        if rest.starts_with(b"//") {
            length = rest.iter().position(|&byte| byte == b'\n').unwrap_or(rest.len());
        }
        while length < rest.len() && (depth > 0 || length == 0 && rest.starts_with(b"/*")) {
            match rest[length..] {
                [b'/', b'*', ..] => (length, depth) = (length + 2, depth + 1),
                [b'*', b'/', ..] => (length, depth) = (length + 2, depth - 1),
                _ => length += 1,
            }
        }
        self.at += length;
        length > 0
    }

    #[inline]
    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    #[inline]
    fn expect(&mut self, byte: u8) -> Read<()> {
        if self.eat(byte) { Ok(()) } else { self.unexpected(&format!("`{}`", byte as char)) }
    }

    #[cold]
    fn unexpected<T>(&self, wanted: &str) -> Read<T> {
        fault(format!("expected {wanted}, found {}", excerpt(self.rest())))
    }

    /// A name or a number, which may be empty.
    #[inline]
    fn word(&mut self) -> &'a str {
        self.peek();
        let (bytes, start) = (self.text.as_bytes(), self.at);
        while let Some(b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'-' | b'+' | b'.') = bytes.get(self.at) {
            self.at += 1;
        }
        &self.text[start..self.at]
    }

    fn name(&mut self) -> Read<&'a str> {
        match self.word() {
            "" => self.unexpected("a name"),
            name => Ok(name),
        }
    }

    fn string(&mut self) -> Read<Cow<'a, str>> {
        if self.peek() == Some(b'r') {
            return self.raw_string().map(Cow::Borrowed);
        }
        self.expect(b'"')?;
        let (mut rest, mut unescaped) = (self.rest(), String::new());
        loop {
            let Some(end) = rest.bytes().position(|byte| byte == b'"' || byte == b'\\') else {
                return fault("a quote is never closed");
            };
            let (plain, after) = (&rest[..end], &rest[end + 1..]);
            if rest.as_bytes()[end] == b'"' {
                self.at = self.text.len() - after.len();
                return Ok(if unescaped.is_empty() { plain.into() } else { (unescaped + plain).into() });
            }
            let Some((meant, after)) = escape(after) else {
                return fault("a backslash in a string begins no known escape; write `\\\\` for a backslash");
            };
            unescaped.push_str(plain);
            unescaped.push(meant);
            rest = after;
        }
    }

    fn raw_string(&mut self) -> Read<&'a str> {
        let after = &self.rest()[1..];
        let (hashes, body) = after.split_at(after.bytes().take(255).take_while(|&byte| byte == b'#').count());
        let Some((string, rest)) = body.strip_prefix('"').and_then(|body| body.split_once(&format!("\"{hashes}")))
        else {
            return self.unexpected("a string");
        };
        self.at = self.text.len() - rest.len();
        Ok(string)
    }

    #[inline]
    fn scalar<V: Visitor<'a>>(&mut self, visitor: V) -> Read<V::Value> {
        let word = self.word();
        if let Ok(whole) = word.parse() {
            return visitor.visit_i64(whole);
        }
        let plain = if word.contains('_') { word.replace('_', "").into() } else { Cow::Borrowed(word) };
        if let Ok(truth) = word.parse() {
            visitor.visit_bool(truth)
        } else if let Some(whole) = whole_number(&plain) {
            match (i64::try_from(whole), u64::try_from(whole)) {
                (Ok(whole), _) => visitor.visit_i64(whole),
                (_, Ok(whole)) => visitor.visit_u64(whole),
                _ => visitor.visit_f64(whole as f64),
            }
        } else if let Ok(number) = plain.parse::<f64>() {
            if number.is_finite() {
                visitor.visit_f64(number)
            } else {
                fault(format!("`{word}` is not a finite number"))
            }
        } else {
            self.at -= word.len();
            self.unexpected(&(&visitor as &dyn de::Expected).to_string())
        }
    }

    /// Lets `visit` read what stands between the two `brackets`.
    #[inline]
    fn within<T>(&mut self, brackets: &[u8; 2], visit: impl FnOnce(Items<'_, 'a>) -> Read<T>) -> Read<T> {
        self.expect(brackets[0])?;
        self.depth += 1;
        if self.depth > limits::NESTING {
            return fault(format!("brackets are nested deeper than the limit of {}", limits::NESTING));
        }
        let value = visit(Items { reader: self, close: brackets[1], count: 0, keys: None })?;
        self.depth -= 1;
        self.eat(b',');
        self.expect(brackets[1])?;
        Ok(value)
    }

    /// RON lets a struct's name stand before its bracket.
    #[inline]
    fn skip_struct_name(&mut self) {
        if self.peek().is_some_and(|byte| byte.is_ascii_uppercase()) {
            self.word();
        }
    }
}

fn whole_number(word: &str) -> Option<i128> {
    let digits = word.trim_start_matches(['-', '+']);
    let radix = match digits.get(..2) {
        Some("0x") => 16,
        Some("0o") => 8,
        Some("0b") => 2,
        _ => return word.parse().ok(),
    };
    let size = i128::from(u64::from_str_radix(&digits[2..], radix).ok()?);
    Some(if word.starts_with('-') { -size } else { size })
}

/// The character that the text after a backslash stands for, and the text after that.
fn escape(text: &str) -> Option<(char, &str)> {
    let (letter, rest) = text.split_at_checked(1)?;
    let hex = |digits| u32::from_str_radix(digits, 16).ok();
    let meant = match letter {
        "n" => '\n',
        "r" => '\r',
        "t" => '\t',
        "0" => '\0',
        "\\" | "\"" | "'" => letter.chars().next()?,
        "x" | "u" => {
            let (digits, rest) = match rest.strip_prefix('{') {
                Some(braced) => braced.split_once('}')?,
                None => rest.split_at_checked(if letter == "x" { 2 } else { 4 })?,
            };
            return Some((char::from_u32(hex(digits)?)?, rest));
        }
        _ => return None,
    };
    Some((meant, rest))
}

impl<'a> de::Deserializer<'a> for &mut Reader<'a> {
    type Error = Fault;

    #[inline]
    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        match self.peek() {
            Some(b'"' | b'r') => match self.string()? {
                Cow::Borrowed(string) => visitor.visit_borrowed_str(string),
                Cow::Owned(string) => visitor.visit_string(string),
            },
            Some(b'[') => self.within(b"[]", |items| visitor.visit_seq(items)),
            Some(b'(') => self.within(b"()", |items| visitor.visit_seq(items)),
            Some(b'{') => self.within(b"{}", |items| visitor.visit_map(items)),
            _ => self.scalar(visitor),
        }
    }

    fn deserialize_struct<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Read<V::Value> {
        self.skip_struct_name();
        self.within(b"()", |items| visitor.visit_map(items))
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Read<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Read<V::Value> {
        visitor.visit_enum(BorrowedStrDeserializer::new(self.name()?))
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        let start = self.at;
        match self.word() {
            "None" => visitor.visit_none(),
            "Some" => self.within(b"()", |items| visitor.visit_some(items.reader)),
            _ => {
                self.at = start;
                visitor.visit_some(self)
            }
        }
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf
        unit unit_struct seq tuple tuple_struct map identifier ignored_any
    }
}

/// The comma-separated contents of a pair of brackets.
struct Items<'r, 'a> {
    reader: &'r mut Reader<'a>,
    close: u8,
    count: usize,
    /// The keys of a map so far, as they are spelled.
    keys: Option<FxHashSet<&'a str>>,
}

impl Items<'_, '_> {
    #[inline]
    fn has_more(&mut self) -> Read<bool> {
        if self.count > 0 && self.reader.peek() != Some(self.close) && !self.reader.eat(b',') {
            return self.reader.unexpected(&format!("`,` or `{}`", self.close as char));
        }
        self.count += 1;
        let more = self.reader.peek() != Some(self.close);
        if more && self.count > limits::ITEMS {
            return fault(format!("a list is longer than the limit of {}", limits::ITEMS));
        }
        Ok(more)
    }
}

impl<'a> de::SeqAccess<'a> for Items<'_, 'a> {
    type Error = Fault;

    #[inline]
    fn next_element_seed<T: DeserializeSeed<'a>>(&mut self, seed: T) -> Read<Option<T::Value>> {
        if self.has_more()? { seed.deserialize(&mut *self.reader).map(Some) } else { Ok(None) }
    }
}

impl<'a> de::MapAccess<'a> for Items<'_, 'a> {
    type Error = Fault;

    #[inline]
    fn next_key_seed<K: DeserializeSeed<'a>>(&mut self, seed: K) -> Read<Option<K::Value>> {
        if !self.has_more()? {
            Ok(None)
        } else if self.close == b')' {
            seed.deserialize(BorrowedStrDeserializer::new(self.reader.name()?)).map(Some)
        } else {
            let start = self.reader.at;
            let key = seed.deserialize(&mut *self.reader)?;
            let spelled = &self.reader.text[start..self.reader.at];
            let is_new = self.keys.get_or_insert_default().insert(spelled);
            if is_new { Ok(Some(key)) } else { fault(format!("{} is set twice; keep one", excerpt(spelled))) }
        }
    }

    #[inline]
    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, seed: V) -> Read<V::Value> {
        self.reader.expect(b':')?;
        seed.deserialize(&mut *self.reader)
    }
}
