//! The protocol's framing: headers, an empty line, and as many bytes of JSON as `Content-Length` says.

use anyhow::{Context, Result, anyhow};
use serde_json::Value;
use std::io::{self, BufRead, Read, Write};

const LARGEST_MESSAGE: u64 = 16 << 20;
/// Only this much of the end of a line is looked at.
const LONGEST_HEADER: usize = 256;
const LENGTH_HEADER: &str = "content-length:";

/// None at the end of the input. After an error, reading goes on from the next `Content-Length`.
pub fn read(input: &mut impl BufRead) -> Option<Result<Value>> {
    // The body of a message with a bad header has no line end, so the next header may start in mid-line.
    let digits = loop {
        if let Some((_, digits)) = line_end(input)?.rsplit_once(LENGTH_HEADER) {
            break digits.trim().to_string();
        }
    };
    let Some(length) = digits.parse().ok().filter(|&length| length <= LARGEST_MESSAGE) else {
        return Some(Err(anyhow!("its Content-Length is {digits:?}, not a number up to {LARGEST_MESSAGE}")));
    };
    while !line_end(input)?.trim().is_empty() {}
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok().filter(|&read| read as u64 == length)?;
    Some(serde_json::from_slice(&body).context("it is not JSON"))
}

/// The end of the next line, in lower case. A line of any length takes little memory.
fn line_end(input: &mut impl BufRead) -> Option<String> {
    let mut line = Vec::new();
    while line.last() != Some(&b'\n') {
        line.drain(..line.len().saturating_sub(LONGEST_HEADER));
        input.take(1 << 16).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
    }
    Some(String::from_utf8_lossy(&line[line.len().saturating_sub(LONGEST_HEADER)..]).to_ascii_lowercase())
}

pub fn write(output: &mut dyn Write, message: &Value) -> io::Result<()> {
    let body = message.to_string();
    output.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
    output.flush()
}
