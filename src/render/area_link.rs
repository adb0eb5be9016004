//! Links the area that a note starts with, as in `kubeadm: …`, so that it needs no label too.

use crate::markdown::escape;

/// How far into a note's HTML an area's name may end.
const LONGEST_START: usize = 80;

/// `None` unless the name stands at the start as a label does, outside any link.
pub fn link_area(html: &str, name: &str, url: &str) -> Option<String> {
    let start = &html[..html.floor_char_boundary(LONGEST_START)];
    // Before the first attribute there is no link, and no tag that could hold the name.
    let start = start.split(['"', '\n']).next()?.to_ascii_lowercase();
    let is_label = |&at: &usize| {
        let (before, after) = (&html[..at], &html[at + name.len()..]);
        (before.is_empty() || before.ends_with(['(', '[', '>']) || before.ends_with("] "))
            && (after.starts_with([':', '：', ')', ']']) || after.starts_with("</"))
    };
    let at = start.match_indices(&name.to_ascii_lowercase()).map(|(at, _)| at).find(is_label)?;
    let (before, (written, after)) = (&html[..at], html[at..].split_at(name.len()));
    let mut linked = format!("{before}<a class=\"area\" href=\"");
    escape(&mut linked, url);
    linked.extend(["\">", written, "</a>", after]);
    Some(linked)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_leading_label_is_linked() {
        let linked = |html| {
            let html = link_area(html, "code", "/c/")?;
            Some(html.replace("<a class=\"area\" href=\"/c/\">", "{").replace("</a>", "}"))
        };
        assert_eq!(linked("Code: a").unwrap(), "{Code}: a");
        assert_eq!(linked("fix(code): a").unwrap(), "fix({code}): a");
        assert_eq!(linked("[FIX] code: a").unwrap(), "[FIX] {code}: a");
        assert_eq!(linked("<code>code</code>: a").unwrap(), "<code>{code}</code>: a");
        for html in
            ["Move the code: a", "barcode: a", "<a href=\"/\">code</a>: a", "<code>a</code>"]
        {
            assert_eq!(linked(html), None, "{html}");
        }
    }
}
