//! Finds glossary terms in a sentence.

use super::{Entry, Term, glossary};
use chancelab_core::text::{Language, language};
use std::cell::RefCell;
use std::rc::Rc;
use yew::prelude::*;

type Loaded = Option<(Language, Rc<[Entry]>)>;
thread_local!(static LOADED: RefCell<Loaded> = const { RefCell::new(None) });

/// Links each term once, over all the pieces of one passage.
pub struct Linker {
    entries: Rc<[Entry]>,
    linked: Vec<usize>,
}

impl Default for Linker {
    fn default() -> Self {
        let entries = LOADED.with_borrow_mut(|loaded| {
            loaded.take_if(|(loaded_in, _)| *loaded_in != language());
            loaded.get_or_insert_with(|| (language(), glossary().into())).1.clone()
        });
        Self { entries, linked: Vec::new() }
    }
}

impl Linker {
    pub fn link(&mut self, text: &str) -> Html {
        let (mut parts, mut done, mut in_word) = (Vec::new(), 0, false);
        for (at, letter) in text.char_indices() {
            if !in_word
                && at >= done
                && let Some((length, place)) = self.longest_term(&text[at..])
            {
                let (words, entry) = (text[at..at + length].to_owned(), &self.entries[place]);
                parts.push(html! { &text[done..at] });
                parts.push(match self.linked.contains(&place) {
                    true => html! { words },
                    false => html! {
                        <Term {words} term={entry.term.clone()} meaning={entry.meaning.clone()} />
                    },
                });
                self.linked.push(place);
                done = at + length;
            }
            in_word = is_in_word(letter);
        }
        parts.push(html! { &text[done..] });
        parts.into_iter().collect()
    }

    /// The length of the term that starts the text, and its place in the glossary.
    fn longest_term(&self, text: &str) -> Option<(usize, usize)> {
        let starts_with = |form: &&String| {
            text.split_at_checked(form.len()).is_some_and(|(start, rest)| {
                !rest.starts_with(is_in_word)
                    && start.chars().flat_map(char::to_lowercase).eq(form.chars())
            })
        };
        let lengths = self.entries.iter().enumerate().flat_map(|(place, entry)| {
            entry.forms.iter().filter(starts_with).map(move |form| (form.len(), place))
        });
        lengths.max()
    }
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '-'
}
