//! The words, strings and marks of an FGD.

use crate::TextError;
use crate::error::excerpt;

const MARKS: &str = "@()[]{}:=,+";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Word(&'a str),
    Quoted(&'a str),
    Mark(char),
    End,
}

/// A place in the text. A copy looks ahead.
#[derive(Clone, Copy)]
pub struct Tokens<'a> {
    rest: &'a str,
    /// The line of the last token that was taken.
    pub line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.line += taken.matches('\n').count();
        taken
    }

    fn skip_blanks(&mut self) {
        loop {
            // Old editors end a file with Ctrl+Z or a zero.
            let rest = self.rest.trim_start_matches(|c: char| c.is_whitespace() || c.is_control());
            self.take(self.rest.len() - rest.len());
            if !rest.starts_with("//") {
                return;
            }
            self.take(rest.find(['\n', '\r']).unwrap_or(rest.len()));
        }
    }

    pub fn next(&mut self) -> Result<Token<'a>, TextError> {
        self.skip_blanks();
        Ok(match self.rest.chars().next() {
            None => Token::End,
            Some('"') => {
                let length = quoted_length(self.rest).ok_or_else(|| self.error("this string is never closed"))?;
                Token::Quoted(&self.take(length)[1..length - 1])
            }
            Some(mark) if MARKS.contains(mark) => {
                self.take(1);
                Token::Mark(mark)
            }
            Some(_) => {
                let ends = |&(at, c): &(usize, char)| {
                    c.is_whitespace() || c == '"' || MARKS.contains(c) || self.rest[at..].starts_with("//")
                };
                let length = self.rest.char_indices().find(ends).map_or(self.rest.len(), |(at, _)| at);
                Token::Word(self.take(length))
            }
        })
    }

    pub fn peek(mut self) -> Result<Token<'a>, TextError> {
        self.next()
    }

    /// Takes `mark` if it comes next.
    pub fn eat(&mut self, mark: char) -> bool {
        let mut ahead = *self;
        let is_next = ahead.next() == Ok(Token::Mark(mark));
        if is_next {
            *self = ahead;
        }
        is_next
    }

    pub fn expect(&mut self, mark: char) -> Result<(), TextError> {
        if self.eat(mark) { Ok(()) } else { Err(self.unexpected(&format!("`{mark}`"))) }
    }

    /// A word or a string, which is `what` the file should have here.
    pub fn name(&mut self, what: &str) -> Result<&'a str, TextError> {
        let before = *self;
        match self.next()? {
            Token::Word(name) | Token::Quoted(name) => Ok(name),
            _ => Err(before.unexpected(what)),
        }
    }

    /// Everything up to the mark that closes the `open` which was just taken.
    pub fn enclosed(&mut self, open: char, close: char) -> Result<Vec<Token<'a>>, TextError> {
        let (start, mut depth, mut within) = (*self, 1_usize, Vec::new());
        loop {
            let token = self.next()?;
            depth = depth + usize::from(token == Token::Mark(open)) - usize::from(token == Token::Mark(close));
            match token {
                Token::End => return Err(start.error(&format!("this `{open}` is never closed"))),
                _ if depth == 0 => return Ok(within),
                token => within.push(token),
            }
        }
    }

    pub fn error(&self, cause: &str) -> TextError {
        TextError::new(self.line, cause)
    }

    pub fn unexpected(mut self, what: &str) -> TextError {
        self.skip_blanks();
        self.error(&format!("expected {what}, but found {}", excerpt(self.rest)))
    }
}

/// With both quotes. A backslash escapes a quote, unless that ends its line, as a folder's name may.
fn quoted_length(text: &str) -> Option<usize> {
    let ends_line =
        |at: usize| text[at + 1..].trim_start_matches([' ', '\t']).chars().next().is_none_or(char::is_control);
    let mut quotes = text.match_indices('"').skip(1).map(|(at, _)| at);
    quotes.find(|&at| !text[..at].ends_with('\\') || ends_line(at)).map(|at| at + 1)
}
