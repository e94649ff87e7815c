//! The storage key that says which project a tab or a frame has open.

use std::hash::Hasher;

pub const OF_TAB: &str = "chancelab.open";

/// A frame has its own, named after its address, so that frames on one page keep apart. The key
/// to write comes first, then the one that version 1 wrote.
pub fn of_frame(address: &str) -> [String; 2] {
    // A link stays the same while the route before it changes with the tab.
    let link = address.split_once('#').and_then(|(_, fragment)| fragment.split_once('?'));
    // Canvas gives an uploaded page a new token at every visit.
    let lasting = address.split_once("token=").map_or(address, |(before, _)| before);
    let name = link.map_or(lasting, |(_, link)| link);
    [key("frame", name), format!("{OF_TAB}.{:x}", version_1(name.as_bytes()))]
}

/// For a student whom a course site has named, in the package of this assignment or link.
pub fn of_learner(learner: &str, package: &str) -> String {
    key("learner", &format!("{learner} {package}"))
}

fn key(kind: &str, name: &str) -> String {
    let mut fnv = fnv::FnvHasher::default();
    fnv.write(name.as_bytes());
    format!("chancelab.{kind}.{:016x}", fnv.finish())
}

/// What rustc-hash 2.1.5 gave for a string on wasm32. That crate's output changes between releases.
fn version_1(name: &[u8]) -> u32 {
    let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
    let crossed = |one: u64, other: u64| (one as u32 as u64) * (other >> 32);
    let mix = |one, other| crossed(one, other) ^ crossed(other, one).rotate_right(32);
    let (mut state, length) = ((0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344), name.len());
    let blocks = if length > 16 { name[..length - 1].as_chunks::<16>().0 } else { &[] };
    for block in blocks {
        state =
            (state.1, mix(state.0 ^ word(&block[..8]), 0xa409_3822_299f_31d0 ^ word(&block[8..])));
    }
    // No address or link is shorter than the eight bytes that this needs.
    let last = &name[length.saturating_sub(16)..];
    let ends = last.first_chunk::<8>().zip(last.last_chunk::<8>());
    let folded = ends.map_or(0, |(low, high)| mix(state.0 ^ word(low), state.1 ^ word(high)))
        ^ length as u64;
    let added = |hash: u32, more: u32| hash.wrapping_add(more).wrapping_mul(0x93d7_65dd);
    let hash = [folded as u32, (folded >> 32) as u32, 0xff].into_iter().fold(0, added);
    hash.rotate_left(15) ^ hash
}
