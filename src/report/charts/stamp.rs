//! A checksum at the end of a picture's file, by which urlab knows one that it drew and nobody has
//! changed.

use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

const MARK: &str = "urlab:";
/// The mark and a checksum of all that comes before it.
const STAMP_BYTES: usize = MARK.len() + 16;
/// No format has more than this after the stamp.
const ENDING_BYTES: usize = 16;
/// No picture of urlab's is larger, so a larger file need not be read.
const MOST_BYTES: u64 = 1 << 28;

fn stamp(before: &[u8]) -> String {
    format!("{MARK}{:016x}", xxh3_64(before))
}

fn stamped(mut bytes: Vec<u8>, opening: &[u8], closing: &[u8]) -> Vec<u8> {
    bytes.extend(opening);
    bytes.extend(stamp(&bytes).bytes());
    bytes.extend(closing);
    bytes
}

/// For SVG and HTML.
pub fn markup(text: &str) -> Vec<u8> {
    stamped(text.into(), b"<!-- ", b" -->\n")
}

/// A comment before the last line would disturb readers that look there, so the file ends twice.
pub fn pdf(bytes: Vec<u8>) -> Vec<u8> {
    stamped(bytes, b"\n%", b"\n%%EOF\n")
}

/// The stamp goes in a text chunk before the empty one that ends a PNG.
pub fn png(mut bytes: Vec<u8>) -> Vec<u8> {
    const KEYWORD: &[u8] = b"Software\0";
    const EMPTY_CHUNK_BYTES: usize = 12;
    let end = bytes.split_off(bytes.len() - EMPTY_CHUNK_BYTES);
    bytes.extend(((KEYWORD.len() + STAMP_BYTES) as u32).to_be_bytes());
    let chunk = bytes.len();
    let mut bytes = stamped(bytes, &[b"tEXt", KEYWORD].concat(), b"");
    bytes.extend(crc32fast::hash(&bytes[chunk..]).to_be_bytes());
    bytes.extend(end);
    bytes
}

pub fn is_own_picture(path: &Path) -> bool {
    let is_small = path.metadata().is_ok_and(|file| file.len() < MOST_BYTES);
    let Some(bytes) = is_small.then(|| std::fs::read(path).ok()).flatten() else { return false };
    (bytes.len().saturating_sub(STAMP_BYTES + ENDING_BYTES)..bytes.len()).any(|place| {
        let (before, rest) = bytes.split_at(place);
        rest.starts_with(MARK.as_bytes()) && rest.starts_with(stamp(before).as_bytes())
    })
}
