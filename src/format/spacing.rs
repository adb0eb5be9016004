//! White space as XML and HTML mean it: any run is one space, and a block has none at either end.

use super::events::Events;

/// What stands between the words so far and the next one.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Gap {
    #[default]
    Start,
    None,
    Space,
}

impl Gap {
    pub fn write(&mut self, text: &str, out: &mut Events) {
        for (at, word) in text.split(char::is_whitespace).enumerate() {
            if at > 0 && *self == Self::None {
                *self = Self::Space;
            }
            if !word.is_empty() {
                self.start_word(out);
                out.text(word);
            }
        }
    }

    pub fn start_word(&mut self, out: &mut Events) {
        if std::mem::replace(self, Self::None) == Self::Space {
            out.text(" ");
        }
    }
}
