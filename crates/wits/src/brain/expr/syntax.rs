//! Parses an expression's text into a tree, with no knowledge of names or types.

use std::ops::Range;

use super::{Arithmetic, Comparison};
use crate::brain::{Place, Spec, Type};

const MOST_TOKENS: usize = 1000;
const MOST_NESTING: usize = 48;

pub(crate) struct Syntax<'a> {
    pub term: Term<'a>,
    /// The whole expression, and the bytes of its text that this part covers.
    pub spec: &'a Spec,
    pub range: Range<usize>,
}

impl Syntax<'_> {
    pub fn place(&self) -> Place {
        self.spec.place_of(self.range.clone())
    }

    pub fn text(&self) -> &str {
        &self.spec.word()[self.range.clone()]
    }
}

pub(crate) enum Term<'a> {
    Number(f64, Type),
    Quoted(&'a str),
    Word(&'a str),
    /// The field's name ends the range.
    Field(Box<Syntax<'a>>, &'a str),
    /// The function's name starts the range.
    Call(&'a str, Vec<Syntax<'a>>),
    Point(Vec<Syntax<'a>>),
    Not(Box<Syntax<'a>>),
    Negate(Box<Syntax<'a>>),
    Binary(Binary, Box<Syntax<'a>>, Box<Syntax<'a>>),
}

#[derive(Clone, Copy)]
pub(crate) enum Binary {
    Or,
    And,
    Compare(Comparison),
    Arithmetic(Arithmetic),
}

pub(crate) struct SyntaxError {
    pub range: Range<usize>,
    pub message: String,
    pub help: Option<String>,
}

pub(crate) fn parse(spec: &Spec) -> Result<Syntax<'_>, SyntaxError> {
    let mut parser =
        Parser { spec, text: spec.word(), token: 0..0, ended: 0, tokens: 0, nesting: 0 };
    parser.advance();
    let syntax = parser.binary(0)?;
    if parser.peek().is_empty() {
        Ok(syntax)
    } else {
        Err(parser.unexpected("an operator or the end"))
    }
}

/// A lone number or duration, with an optional sign.
pub(crate) fn literal(spec: &Spec) -> Option<(f64, Type)> {
    match parse(spec).ok()?.term {
        Term::Number(number, ty) => Some((number, ty)),
        _ => None,
    }
}

/// Whether an expression can name `word`.
pub(crate) fn is_identifier(word: &str) -> bool {
    word.starts_with(|first: char| !first.is_ascii_digit()) && word.chars().all(is_letter)
}

/// Every script's letters and marks, but not the look-alikes of quotes, dashes and operators.
fn is_letter(letter: char) -> bool {
    let is_symbol = matches!(letter, '\u{80}'..='\u{bf}' | '×' | '÷' | '\u{2010}'..='\u{22ff}');
    letter.is_ascii_digit()
        || letter == '_'
        || letter.is_alphabetic()
        || !(letter.is_ascii() || letter.is_whitespace() || is_symbol)
}

struct Parser<'a> {
    spec: &'a Spec,
    text: &'a str,
    token: Range<usize>,
    /// Where the token before this one ended.
    ended: usize,
    tokens: usize,
    nesting: usize,
}

type Parsed<'a> = Result<Syntax<'a>, SyntaxError>;

const NOT_BINDING: u8 = 2;
const SIGN_BINDING: u8 = 6;

impl<'a> Parser<'a> {
    fn peek(&self) -> &'a str {
        &self.text[self.token.clone()]
    }

    fn advance(&mut self) -> &'a str {
        let taken = self.peek();
        self.ended = self.token.end;
        let rest = self.text[self.ended..].trim_start();
        let start = self.text.len() - rest.len();
        self.token = start..start + token_length(rest);
        self.tokens += 1;
        taken
    }

    fn eat(&mut self, token: &str) -> bool {
        self.peek() == token && !self.advance().is_empty()
    }

    fn syntax(&self, term: Term<'a>, range: Range<usize>) -> Syntax<'a> {
        Syntax { term, spec: self.spec, range }
    }

    fn error(&self, message: impl Into<String>, help: Option<&str>) -> SyntaxError {
        SyntaxError {
            range: self.token.clone(),
            message: message.into(),
            help: help.map(Into::into),
        }
    }

    fn unexpected(&self, wanted: &str) -> SyntaxError {
        let (before, after) = (&self.text[..self.token.start], &self.text[self.token.end..]);
        let is_digit = |letter: char| letter.is_ascii_digit();
        let help = match self.peek() {
            "&&" | "&" | "AND" => Some("write `and`"),
            "||" | "|" | "OR" => Some("write `or`"),
            "!" => Some("write `not`"),
            _ if before.trim_end().ends_with("NOT") => Some("write `not`"),
            "is" | "equals" => Some("write `==` or `!=`; for a kind, write `is(entity, kind)`"),
            "?" => Some("write `if(condition, then, otherwise)`"),
            "$" | "@" => Some("write the name alone"),
            "[" => Some("a list has no index: pick one with `nearest(..)` or `best(..)`"),
            "=" if before.ends_with(['+', '-', '*', '/']) => {
                Some("give the whole new value, as in `set: { coins: coins + 1 }`")
            }
            "" if before.trim_end().ends_with('%') => {
                Some("`%` gives a remainder: write a share as a number, such as `0.3`")
            }
            "=" => Some("write `==` to compare; only a `set` node writes a key"),
            "–" | "—" | "−" => Some("this is a dash: write a plain `-`"),
            "‘" | "’" | "“" | "”" => Some("write a straight quote"),
            "^" => Some("write `pow(base, exponent)`"),
            "," if before.ends_with(is_digit) && after.starts_with(is_digit) => {
                Some("write decimals with a point: `1.5`")
            }
            "," if before.ends_with(is_digit) => {
                Some("write a position in square brackets: `[3, 4]`")
            }
            word if before.trim_end().ends_with(is_digit) && is_identifier(word) => {
                Some("the units of time are `ms`, `s` and `min`")
            }
            _ => None,
        };
        let found =
            if self.peek().is_empty() { "the end".into() } else { format!("`{}`", self.peek()) };
        self.error(format!("expected {wanted}, found {found}"), help)
    }

    fn binary(&mut self, least_binding: u8) -> Parsed<'a> {
        self.nesting += 1;
        if self.nesting > MOST_NESTING || self.tokens > MOST_TOKENS {
            let message =
                format!("an expression may have {MOST_TOKENS} parts, nested {MOST_NESTING} deep");
            return Err(self.error(message, Some("split it into `derived` values")));
        }
        let mut left = self.prefixed()?;
        let mut compared = false;
        while let Some((operator, binding)) =
            operator(self.peek()).filter(|(_, binding)| *binding >= least_binding)
        {
            let compares = matches!(operator, Binary::Compare(_));
            if compares && compared {
                return Err(self.error("comparisons do not chain", Some("write `a < b and b < c`")));
            }
            compared = compares;
            self.advance();
            let right = self.binary(binding + 1)?;
            let range = left.range.start..right.range.end;
            left = self.syntax(Term::Binary(operator, Box::new(left), Box::new(right)), range);
        }
        self.nesting -= 1;
        Ok(left)
    }

    fn prefixed(&mut self) -> Parsed<'a> {
        let start = self.token.start;
        let term = if self.eat("not") {
            Term::Not(Box::new(self.binary(NOT_BINDING)?))
        } else if self.eat("+") {
            return self.binary(SIGN_BINDING);
        } else if self.eat("-") {
            match self.binary(SIGN_BINDING)? {
                Syntax { term: Term::Number(number, ty), .. } => Term::Number(0.0 - number, ty),
                other => Term::Negate(Box::new(other)),
            }
        } else {
            let mut syntax = self.primary()?;
            while self.tokens <= MOST_TOKENS && self.eat(".") {
                if !is_identifier(self.peek()) {
                    return Err(self.unexpected("a name after `.`"));
                }
                let term = Term::Field(Box::new(syntax), self.advance());
                syntax = self.syntax(term, start..self.ended);
            }
            return Ok(syntax);
        };
        Ok(self.syntax(term, start..self.ended))
    }

    fn primary(&mut self) -> Parsed<'a> {
        let start = self.token.start;
        let token = self.peek();
        let term = if self.eat("(") {
            let inner = self.binary(0)?;
            if !self.eat(")") {
                return Err(self.unexpected("`)`"));
            }
            return Ok(inner);
        } else if self.eat("[") {
            Term::Point(self.list("]")?)
        } else if let Some(quote) = token.chars().next().filter(|first| matches!(first, '\'' | '"'))
        {
            let inside = token[1..]
                .strip_suffix(quote)
                .ok_or_else(|| self.error("this quote is never closed", None))?;
            self.advance();
            Term::Quoted(inside)
        } else if starts_number(token) {
            self.number()?
        } else if is_identifier(token) && operator(token).is_none() {
            self.advance();
            if self.eat("(") { Term::Call(token, self.list(")")?) } else { Term::Word(token) }
        } else {
            return Err(self.unexpected("a value"));
        };
        Ok(self.syntax(term, start..self.ended))
    }

    fn number(&mut self) -> Result<Term<'a>, SyntaxError> {
        let number = self.peek().parse().ok().filter(|number: &f64| (number * 60.0).is_finite());
        let number = number
            .ok_or_else(|| self.error(format!("`{}` is not a usable number", self.peek()), None))?;
        self.advance();
        Ok(if self.eat("s") {
            Term::Number(number, Type::Duration)
        } else if self.eat("ms") {
            Term::Number(number / 1000.0, Type::Duration)
        } else if self.eat("min") {
            Term::Number(number * 60.0, Type::Duration)
        } else {
            Term::Number(number, if number.fract() == 0.0 { Type::Int } else { Type::Number })
        })
    }

    fn list(&mut self, close: &str) -> Result<Vec<Syntax<'a>>, SyntaxError> {
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() && !self.eat(",") {
                return Err(self.unexpected(&format!("`,` or `{close}`")));
            }
            items.push(self.binary(0)?);
        }
        Ok(items)
    }
}

fn starts_number(text: &str) -> bool {
    text.strip_prefix('.').unwrap_or(text).starts_with(|first: char| first.is_ascii_digit())
}

fn token_length(rest: &str) -> usize {
    let run = |text: &str, belongs: fn(char) -> bool| {
        text.find(|letter| !belongs(letter)).unwrap_or(text.len())
    };
    let Some(first) = rest.chars().next() else { return 0 };
    if starts_number(rest) {
        let digits = run(rest, |letter| letter.is_ascii_digit() || letter == '.');
        let power = rest[digits..]
            .strip_prefix(['e', 'E'])
            .map(|power| power.strip_prefix(['+', '-']).unwrap_or(power));
        return match power
            .map(|power| (rest.len() - power.len(), run(power, |letter| letter.is_ascii_digit())))
        {
            Some((start, length @ 1..)) => start + length,
            _ => digits,
        };
    }
    match first {
        '\'' | '"' => rest[1..].find(first).map_or(rest.len(), |length| length + 2),
        _ if is_letter(first) => run(rest, is_letter),
        _ if ["<=", ">=", "==", "!=", "&&", "||"].iter().any(|pair| rest.starts_with(pair)) => 2,
        _ => first.len_utf8(),
    }
}

/// The operator and how tightly it binds.
fn operator(token: &str) -> Option<(Binary, u8)> {
    Some(match token {
        "or" => (Binary::Or, 0),
        "and" => (Binary::And, 1),
        "<" => (Binary::Compare(Comparison::Less), 3),
        "<=" => (Binary::Compare(Comparison::AtMost), 3),
        ">" => (Binary::Compare(Comparison::More), 3),
        ">=" => (Binary::Compare(Comparison::AtLeast), 3),
        "==" => (Binary::Compare(Comparison::Equal), 3),
        "!=" => (Binary::Compare(Comparison::Unequal), 3),
        "+" => (Binary::Arithmetic(Arithmetic::Add), 4),
        "-" => (Binary::Arithmetic(Arithmetic::Subtract), 4),
        "*" => (Binary::Arithmetic(Arithmetic::Multiply), 5),
        "/" => (Binary::Arithmetic(Arithmetic::Divide), 5),
        "%" => (Binary::Arithmetic(Arithmetic::Remainder), 5),
        _ => return None,
    })
}
