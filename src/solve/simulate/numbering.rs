use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash};

/// Gives each distinct thing the next number.
pub struct Numbering<T> {
    numbers: HashTable<u32>,
    pub things: Vec<T>,
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self { numbers: HashTable::new(), things: Vec::new() }
    }
}

impl<T: Eq + Hash> Numbering<T> {
    pub fn number(&mut self, thing: T) -> u32 {
        let (hash, things) = (FxBuildHasher.hash_one(&thing), &mut self.things);
        if let Some(&known) = self.numbers.find(hash, |&known| things[known as usize] == thing) {
            return known;
        }
        things.push(thing);
        *self
            .numbers
            .insert_unique(hash, things.len() as u32 - 1, |&known| {
                FxBuildHasher.hash_one(&things[known as usize])
            })
            .get()
    }
}
