//! HTML, XML and the template languages that look like them.

use super::{
    code,
    languages::{CSS, JAVASCRIPT},
    painter::{Class, Painter, run},
};

pub fn paint(painter: &mut Painter) {
    let enclosed = [
        ("<!--", "-->", Class::Comment),
        ("{#", "}", Class::Keyword),
        ("{%", "%}", Class::Keyword),
        ("<%", "%>", Class::Keyword),
        ("{{", "}}", Class::Constant),
    ];
    while !painter.rest().is_empty() {
        let rest = painter.rest();
        let name =
            rest.strip_prefix('<').map(|tag| tag.strip_prefix(['/', '!', '?']).unwrap_or(tag));
        match (enclosed.iter().find(|(start, ..)| rest.starts_with(start)), name) {
            (Some(&(start, end, class)), _) => painter.take_through(class, start, end),
            (_, Some(name)) if name.starts_with(char::is_alphabetic) => {
                painter.take(Class::Plain, rest.len() - name.len());
                tag(painter);
            }
            _ => painter.take_char(),
        }
    }
}

/// From a tag's name to its end, and through the code inside a `<script>` or `<style>`.
fn tag(painter: &mut Painter) {
    let is_in_name = |c: char| c.is_alphanumeric() || "-_:.@".contains(c);
    let opens = painter.previous() == Some('<');
    let name = &painter.rest()[..run(painter.rest(), is_in_name)];
    painter.take(Class::Name, name.len());
    while let Some(next) = painter.rest().chars().next().filter(|c| !"<>".contains(*c)) {
        match next {
            '"' => painter.take_through(Class::String, "\"", "\""),
            '\'' => painter.take_through(Class::String, "'", "'"),
            _ if is_in_name(next) => painter.take_while(Class::Constant, is_in_name),
            _ => painter.take_char(),
        }
    }
    let (syntax, end) = match name {
        "script" if opens => (&JAVASCRIPT, "</script"),
        "style" if opens => (&CSS, "</style"),
        _ => return,
    };
    let length = painter.rest().find(end).unwrap_or(painter.rest().len());
    painter.within(length, |painter| code::paint(painter, syntax));
}
