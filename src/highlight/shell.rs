//! Command lines: the command, its flags, strings and variables.

use super::painter::{Class, Painter, quoted, run};

const KEYWORDS: &str = "if then elif else fi for while until do done case esac function export \
    local return sudo ADD ARG CMD COPY ENTRYPOINT ENV EXPOSE FROM LABEL RUN USER VOLUME WORKDIR";

pub fn paint(painter: &mut Painter) {
    let is_in_word = |c: char| !c.is_whitespace() && !"\"'`$|&;()<>=\\".contains(c);
    let mut expects_command = true;
    while let Some(first) = painter.rest().chars().next() {
        let rest = painter.rest();
        let starts_word = painter.previous().is_none_or(char::is_whitespace);
        match first {
            '#' if starts_word => painter.take_line(Class::Comment),
            '"' | '\'' => painter.take(Class::String, quoted(rest, &rest[..1], false)),
            '$' => {
                let name = run(&rest[1..], |c| c.is_alphanumeric() || "_{}".contains(c));
                painter.take(if name > 0 { Class::Constant } else { Class::Plain }, 1 + name);
            }
            // What is escaped has no meaning, not even a line break.
            '\\' => {
                painter.take_char();
                painter.take_char();
            }
            _ if is_in_word(first) => {
                let (word, after) = rest.split_at(run(rest, is_in_word));
                let class = match word {
                    _ if starts_word && word.starts_with('-') => Class::Constant,
                    _ if !expects_command || after.starts_with('=') => Class::Plain,
                    _ if painter.previous() == Some('=') => Class::Plain,
                    _ if KEYWORDS.split(' ').any(|keyword| keyword == word) => Class::Keyword,
                    _ => Class::Name,
                };
                expects_command &= class != Class::Name;
                painter.take(class, word.len());
            }
            _ => {
                expects_command |= "\n|&;(`".contains(first);
                painter.take_char();
            }
        }
    }
}
