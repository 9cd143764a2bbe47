//! Cuts the input into messages, and finds the next one after a broken frame.
//!
//! `lsp-server` has a reader, but that stops at a bad header and believes any length.

use std::io::{ErrorKind, Read};

const HEADER: &[u8] = b"content-length:";
/// In bytes. Of a longer message, the rest is passed over.
const LONGEST: usize = 256 << 20;
/// In bytes, for the line of a length.
const LONGEST_HEADER: usize = 64;

/// Gives the body of each frame, whole or not.
pub(crate) struct Frames<R> {
    input: R,
    unread: Vec<u8>,
}

impl<R: Read> Frames<R> {
    pub fn new(input: R) -> Self {
        Self { input, unread: Vec::new() }
    }

    fn fill(&mut self) -> Option<()> {
        let mut chunk = [0; 1 << 16];
        loop {
            match self.input.read(&mut chunk) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(_) | Ok(0) => return None,
                Ok(length) => {
                    self.unread.extend(&chunk[..length]);
                    return Some(());
                }
            }
        }
    }

    /// Drops all up to the end of a header, and gives the length that the header states.
    fn header(&mut self) -> Option<usize> {
        loop {
            let found = find_length(&self.unread, 0);
            let start = found.map_or(self.unread.len().saturating_sub(LONGEST_HEADER), |it| it.0);
            self.unread.drain(..start);
            let ends = |end: &[u8]| {
                Some(self.unread.windows(end.len()).position(|it| it == end)? + end.len())
            };
            match found
                .map(|(_, length)| (length, ends(b"\n\r\n").into_iter().chain(ends(b"\n\n")).min()))
            {
                // A header that never ends gives way to the next.
                Some((_, end))
                    if find_length(&self.unread[..end.unwrap_or(self.unread.len())], 1)
                        .is_some() =>
                {
                    _ = self.unread.remove(0)
                }
                Some((length, Some(end))) => {
                    return self.unread.drain(..end).next().map(|_| length);
                }
                _ => self.fill()?,
            }
        }
    }
}

impl<R: Read> Iterator for Frames<R> {
    type Item = Vec<u8>;

    fn next(&mut self) -> Option<Vec<u8>> {
        let (length, mut searched) = (self.header()?.min(LONGEST), 0);
        loop {
            // JSON cannot hold a header's line, so one inside the body shows that the length was wrong.
            let reach = self.unread.len().min(length + LONGEST_HEADER);
            let next = find_length(&self.unread[..reach], searched)
                .map(|it| it.0)
                .filter(|at| *at < length);
            if let Some(end) = next.or((self.unread.len() >= length).then_some(length)) {
                return Some(self.unread.drain(..end).collect());
            }
            searched = self.unread.len().saturating_sub(LONGEST_HEADER);
            self.fill()?;
        }
    }
}

/// The first whole line of a length that starts at `from` or later: its start, and the length.
fn find_length(bytes: &[u8], from: usize) -> Option<(usize, usize)> {
    (from..bytes.len()).find_map(|at| {
        let (name, rest) = bytes[at..].split_at_checked(HEADER.len())?;
        let rest = name.eq_ignore_ascii_case(HEADER).then_some(rest)?;
        let end =
            rest.iter().take(LONGEST_HEADER - HEADER.len()).position(|byte| *byte == b'\n')?;
        Some((at, str::from_utf8(&rest[..end]).ok()?.trim().parse().ok()?))
    })
}
