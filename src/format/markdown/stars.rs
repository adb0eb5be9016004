//! Wikis nest an item by doubling its star, and people carry that over.

use pulldown_cmark::{Event, Tag};

use crate::{format::Edit, markdown::Spanned};

pub fn respell(text: &str, events: &[Spanned]) -> Vec<Edit> {
    let mut end_of_item = 0;
    let nest = |(event, span): &Spanned| {
        if *event == Event::Start(Tag::Item) {
            end_of_item = end_of_item.max(span.end);
        }
        let starts_line = *event == Event::SoftBreak && text[..span.end].ends_with('\n');
        (starts_line && span.end < end_of_item).then_some(())?;
        let words = text[span.end..].strip_prefix("** ")?.lines().next()?;
        (!words.ends_with("**")).then(|| Edit { span: span.end..span.end + 1, text: "  ".into() })
    };
    events.iter().filter_map(nest).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_an_item_has_items_below_it() {
        let edits = |text| super::respell(text, &crate::markdown::parse(text).events).len();
        assert_eq!((edits("* Lid\n** hinge\n"), edits("Raise it with\n** and two\n")), (1, 0));
    }
}
