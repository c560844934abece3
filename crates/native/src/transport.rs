//! The messages of the language server and the debug adapter: headers, a blank line, and that many bytes of JSON.
//!
//! After a bad message, reading goes on at the next `Content-Length` header, wherever that is. JSON cannot have
//! such a header with a real line end after it, so one within a body shows that the stated length was false.

use serde_json::Value;
use std::io::{self, BufRead, BufReader, Read, Write};

const LENGTH_HEADER: &[u8] = b"content-length:";
const LONGEST_BODY: usize = 64 << 20;
/// All that is kept of a longer line is its end.
const LONGEST_HEADER: usize = 1024;

pub struct Reader<R> {
    input: BufReader<R>,
    /// Bytes that have been read, and may be the start of a header.
    line: Vec<u8>,
}

impl<R: Read> Reader<R> {
    pub fn new(input: R) -> Self {
        Self { input: BufReader::with_capacity(1 << 16, input), line: Vec::new() }
    }

    /// Whether another message has begun to arrive.
    pub fn has_more(&self) -> bool {
        self.input.buffer().starts_with(b"Content-Length:")
    }

    /// The next message, or why it cannot be read. None is the end of the input.
    pub fn next_message(&mut self) -> io::Result<Option<Result<Value, String>>> {
        let mut length = None;
        loop {
            let Some(line) = self.header_line()? else { return Ok(None) };
            match (stated_length(&line), length) {
                (Some(Some(stated @ ..=LONGEST_BODY)), _) => length = Some(stated),
                (Some(_), _) => {
                    let most = LONGEST_BODY >> 20;
                    return Ok(Some(Err(format!(
                        "Content-Length must be a number of bytes, up to {most} MiB"
                    ))));
                }
                (None, Some(length)) if line.trim_ascii().is_empty() => return self.body(length),
                (None, _) => {}
            }
        }
    }

    fn header_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        while !self.line.ends_with(b"\n") {
            self.line.drain(..self.line.len().saturating_sub(LONGEST_HEADER));
            if (&mut self.input).take(LONGEST_HEADER as u64).read_until(b'\n', &mut self.line)? == 0 {
                return Ok(None);
            }
        }
        Ok(Some(std::mem::take(&mut self.line)))
    }

    fn body(&mut self, length: usize) -> io::Result<Option<Result<Value, String>>> {
        let mut body = Vec::new();
        while body.len() < length {
            let start = body.len();
            if (&mut self.input).take((length - start) as u64).read_until(b'\n', &mut body)? == 0 {
                return Ok(None);
            }
            if body.ends_with(b"\n") && stated_length(&body[start..]).flatten().is_some() {
                self.line = body.split_off(start);
                return Ok(Some(Err("the message is shorter than its Content-Length".into())));
            }
        }
        Ok(Some(serde_json::from_slice(&body).map_err(|error| {
            self.line = body.split_off(length.saturating_sub(LONGEST_HEADER));
            format!("the message is not JSON: {error}")
        })))
    }
}

/// None if the line has no `Content-Length`, and then None if what follows that is no number.
fn stated_length(line: &[u8]) -> Option<Option<usize>> {
    let at =
        line.windows(LENGTH_HEADER.len()).rposition(|bytes| bytes.eq_ignore_ascii_case(LENGTH_HEADER))?;
    Some(String::from_utf8_lossy(&line[at + LENGTH_HEADER.len()..]).trim().parse().ok())
}

pub fn write(output: &mut impl Write, message: &Value) -> io::Result<()> {
    let body = message.to_string();
    output.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
    output.flush()
}

#[cfg(test)]
mod tests {
    use super::*;

    const GOOD: &str = "Content-Length: 7\r\n\r\n[1,2,3]";

    fn read_all(bytes: &[u8]) -> Vec<Option<String>> {
        let mut reader = Reader::new(bytes);
        std::iter::from_fn(|| reader.next_message().unwrap())
            .map(|read| Some(read.ok()?.to_string()))
            .collect()
    }

    #[test]
    fn headers_may_come_in_any_order_and_case() {
        let text =
            "Content-Type: a/b\r\ncontent-length:4\r\n\r\n\"£\"CONTENT-LENGTH: 1\nContent-Type: a\n\n5";
        assert_eq!(read_all(text.as_bytes()), [Some("\"£\"".into()), Some("5".into())]);
    }

    #[test]
    fn a_header_within_a_string_is_text() {
        let (body, mut bytes) = (Value::from("Content-Length: 5\r\n\r\n"), Vec::new());
        write(&mut bytes, &body).unwrap();
        assert_eq!(read_all(&bytes), [Some(body.to_string())]);
    }

    #[test]
    fn the_message_after_a_bad_one_is_read() {
        let odd = ["", "x", "-1", "1.5", "67108865", "99999999999999999999999"].map(String::from);
        // The true length is 7. Each false one ends somewhere else in the next message.
        for length in (0..7).chain(8..60).chain([5000, LONGEST_BODY]).map(|it| it.to_string()).chain(odd) {
            let text = format!("Content-Length: {length}\r\n\r\n[4,5,6]{GOOD}");
            assert_eq!(read_all(text.as_bytes()), [None, Some("[1,2,3]".into())], "{length}");
        }
    }

    #[test]
    fn stray_bytes_are_passed_over() {
        for count in [1, 1010, 1024, 2040, 100_000] {
            let bytes = [&b"\r\n\r\n"[..], &vec![0xFF; count], GOOD.as_bytes()].concat();
            assert_eq!(read_all(&bytes), [Some("[1,2,3]".into())], "{count}");
        }
    }
}
