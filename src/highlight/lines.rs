//! The languages in which a line's first characters say what it is.

use super::{
    painter::{Class, Painter},
    shell,
};

fn each_line(painter: &mut Painter, paint: impl Fn(&mut Painter)) {
    while !painter.rest().is_empty() {
        painter.within(painter.line().len(), &paint);
        painter.take_char();
    }
}

pub fn diff(painter: &mut Painter) {
    each_line(painter, |line| match line.rest().chars().next() {
        Some('+' | '>') => line.take_line(Class::String),
        Some('-' | '<') => line.take_line(Class::Keyword),
        Some('@') => line.take_line(Class::Comment),
        _ => {}
    });
}

/// Commands after a prompt, and their output.
pub fn session(painter: &mut Painter) {
    each_line(painter, |line| {
        if line.rest().starts_with("$ ") {
            line.take(Class::Comment, 1);
            shell::paint(line);
        }
    });
}

/// Markdown and its kin: only headings and quotations stand out.
pub fn prose(painter: &mut Painter) {
    each_line(painter, |line| match line.rest().chars().next() {
        Some('#' | '=') => line.take_line(Class::Name),
        Some('>') => line.take_line(Class::Comment),
        _ => {}
    });
}
