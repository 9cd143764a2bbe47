//! Splits a file into words and nested lists.

use crate::Error;

const MAX_DEPTH: usize = 64;
const MAX_ITEMS: usize = 2_000_000;
const MAX_EITHER: usize = 32;
const MAX_NAME_BYTES: usize = 1024;

/// A word or a list, with the file and line where it starts.
pub struct Expr<'a> {
    file: &'a str,
    line: u32,
    form: Form<'a>,
}

enum Form<'a> {
    Word(&'a str),
    List(Box<[Expr<'a>]>),
}

impl<'a> Expr<'a> {
    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::at(self.file, self.line, message)
    }

    pub fn expected(&self, what: &str) -> Error {
        let found = match (self.word(), self.head()) {
            (Some(word), _) => format!("`{word}`"),
            (_, Some((head, _))) => format!("`({head} ...)`"),
            _ => "a list".into(),
        };
        self.error(format!("expected {what}, but found {found}"))
    }

    pub fn word(&self) -> Option<&'a str> {
        if let Form::Word(word) = self.form { Some(word) } else { None }
    }

    pub fn list(&self) -> Option<&[Expr<'a>]> {
        if let Form::List(items) = &self.form { Some(items) } else { None }
    }

    /// A list's first word and the rest of it.
    pub fn head(&self) -> Option<(&'a str, &[Expr<'a>])> {
        let (first, rest) = self.list()?.split_first()?;
        Some((first.word()?, rest))
    }
}

/// The whole file as one list.
pub fn parse<'a>(file: &'a str, text: &'a str) -> Result<Expr<'a>, Error> {
    let (mut open, mut items, mut line, mut count) = (Vec::new(), Vec::new(), 1, 0);
    let mut rest = text;
    while let Some(character) = rest.chars().next() {
        let refuse = move |message: String| Err(Error::at(file, line, message));
        let mut length = character.len_utf8();
        match character {
            '\n' => line += 1,
            ';' => length = rest.find('\n').unwrap_or(rest.len()),
            '(' if open.len() == MAX_DEPTH => {
                return refuse(format!("lists nest deeper than the limit of {MAX_DEPTH}"));
            }
            '(' => open.push((line, std::mem::take(&mut items))),
            ')' => {
                let Some((line, outer)) = open.pop() else {
                    return refuse("this `)` closes nothing".into());
                };
                let list = std::mem::replace(&mut items, outer);
                items.push(Expr { file, line, form: Form::List(list.into()) });
                count += 1;
            }
            _ if is_blank(character) => {}
            _ => {
                // Published files write `(aircraft?a)` and `?x -place`.
                let dash = character == '-' && rest[1..].starts_with(char::is_alphabetic);
                let end = rest[length..].find(|next| is_blank(next) || "();?".contains(next));
                length = if dash { 1 } else { end.map_or(rest.len(), |end| length + end) };
                if length > MAX_NAME_BYTES {
                    return refuse(format!(
                        "a name is longer than the limit of {MAX_NAME_BYTES} bytes"
                    ));
                }
                if let Some(hidden) =
                    rest[..length].chars().find(|&character| is_control(character))
                {
                    return refuse(format!(
                        "remove the invisible character U+{:04X}",
                        hidden as u32
                    ));
                }
                if matches!(character, '\u{2010}'..='\u{2015}' | '\u{2212}') {
                    return refuse(format!("`{character}` is a dash: write a plain `-`"));
                }
                items.push(Expr { file, line, form: Form::Word(&rest[..length]) });
                count += 1;
            }
        }
        if count > MAX_ITEMS {
            return refuse(format!("the file passes the limit of {MAX_ITEMS} words and lists"));
        }
        rest = &rest[length..];
    }
    match open.pop() {
        Some((line, _)) => Err(Error::at(
            file,
            line,
            "a `(` here is never closed; a `)` is missing somewhere after it",
        )),
        None => Ok(Expr { file, line: 1, form: Form::List(items.into()) }),
    }
}

/// Includes the DOS end-of-file mark and the zero-width blanks that pasted text brings along.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{1a}' | '\u{200b}' | '\u{feff}')
}

/// Control and text direction characters, which would affect a terminal that prints the name.
fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Names that share a type, which is a word or an `either` of words. No words means `object`.
pub struct TypedNames<'i, 'a> {
    pub names: &'i [Expr<'a>],
    pub types: &'i [Expr<'a>],
}

/// Reads `a b - t c - (either u v) d`.
pub fn typed_list<'i, 'a>(mut items: &'i [Expr<'a>]) -> Result<Vec<TypedNames<'i, 'a>>, Error> {
    let mut groups = Vec::new();
    while let Some(dash) = items.iter().position(|item| item.word() == Some("-")) {
        let kind =
            items.get(dash + 1).ok_or_else(|| items[dash].error("a type must follow this `-`"))?;
        let types = match kind.head() {
            Some(("either", types)) if types.len() > MAX_EITHER => {
                return Err(kind.error(format!("`either` passes the limit of {MAX_EITHER} types")));
            }
            Some(("either", types)) if !types.is_empty() => types,
            _ if kind.word().is_some() => std::slice::from_ref(kind),
            _ => return Err(kind.expected("a type or `(either TYPE ...)`")),
        };
        groups.push(TypedNames { names: &items[..dash], types });
        items = &items[dash + 2..];
    }
    groups.push(TypedNames { names: items, types: &[] });
    Ok(groups)
}
