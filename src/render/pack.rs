//! Shortens the notes' HTML in the data files of search and the upgrade page.
//!
//! Two thirds of it is the same few tags and labels. Deflate would save more, but takes several
//! times as long, and hosts compress text anyway. `static/js/unpack.js` reads the result.

use std::collections::hash_map::Entry;

use memchr::{memchr_iter, memmem::Finder};
use rustc_hash::FxHashMap;

const START: char = '\u{1}';
const END: char = '\u{2}';

/// Writes each new piece between [`START`] and [`END`], and for a repeat only its number, as one
/// character. The numbers end where UTF-16 would need two units.
pub fn pack(text: &str) -> String {
    let mut unused_numbers = ' '..='\u{d7ff}';
    let mut numbers = FxHashMap::with_capacity_and_hasher(text.len() / 100, Default::default());
    let mut packed = String::with_capacity(text.len() / 2);
    for_each_piece(text, |piece| match numbers.entry(piece) {
        Entry::Occupied(seen) => packed.push(*seen.get()),
        Entry::Vacant(new) => {
            unused_numbers.next().map(|number| new.insert(number));
            packed.push(START);
            packed.extend(piece.split(END));
            packed.push(END);
        }
    });
    packed
}

/// Cuts where what repeats meets what does not: `</a> <a href="/pull/`, `123">`, `#123`.
fn for_each_piece<'a>(text: &'a str, mut take: impl FnMut(&'a str)) {
    let attribute_end = Finder::new("\">");
    let mut take_start = |rest: &mut &'a str, length: usize| {
        let (piece, after) = rest.split_at(length);
        *rest = after;
        if !piece.is_empty() {
            take(piece);
        }
    };
    for mut rest in text.split_inclusive('\0') {
        while let Some(quote) = attribute_end.find(rest.as_bytes()) {
            let name =
                rest[..quote].bytes().rev().take_while(|byte| !b"/\"".contains(byte)).count();
            let end = if rest[..quote - name].ends_with('/') && name > 0 { name + 2 } else { 0 };
            take_start(&mut rest, quote + 2 - end);
            take_start(&mut rest, end);
            let words = memchr_iter(b'<', rest.as_bytes()).find(|&at| !is_in_text(&rest[at..]));
            take_start(&mut rest, words.unwrap_or(0));
        }
        let length = rest.len();
        take_start(&mut rest, length);
    }
}

/// Whether a tag is better left among the words around it.
fn is_in_text(tag: &str) -> bool {
    tag.starts_with("<code>") || tag.starts_with("</code>")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn unpack(packed: &str) -> String {
        let (mut pieces, mut text, mut chars) =
            (Vec::<String>::new(), String::new(), packed.chars());
        while let Some(c) = chars.next() {
            if c == START {
                pieces.push(chars.by_ref().take_while(|&c| c != END).collect());
            }
            text += &pieces[if c == START { pieces.len() - 1 } else { c as usize - 32 }];
        }
        text
    }

    #[test]
    fn markup_is_written_once_however_many_pieces_there_are() {
        let link =
            |pr| format!("<a href=\"https://example.org/acme/kettle/pull/{pr}\">#{pr}</a>\0");
        let text: String = (0..30_000).chain(29_990..30_000).map(link).collect();
        let packed = pack(&text);
        assert_eq!(packed.matches("example.org").count(), 1);
        assert!(unpack(&packed) == text);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn nothing_is_lost(text in "(\">|</|<a|[0-2é😀\\x00\\x01 ]){0,60}") {
            prop_assert_eq!(unpack(&pack(&text)), text);
        }
    }
}
