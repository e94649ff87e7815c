//! A file's bytes as text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// Enough to tell the encoding by; the detector would take seconds over a whole large file.
const SAMPLE_BYTES: usize = 1_000_000;

/// The text without its control characters, and the name of its encoding.
pub fn decode(bytes: &[u8]) -> (String, &'static str) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(SAMPLE_BYTES)], bytes.len() <= SAMPLE_BYTES);
    let (text, encoding, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    (
        text.replace(|symbol: char| symbol.is_control() && !symbol.is_whitespace(), ""),
        encoding.name(),
    )
}
