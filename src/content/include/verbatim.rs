//! Tells which lines are code, in which most includes are only examples.

use std::sync::LazyLock;

use regex::Regex;

use crate::docs::fence::{self, Fence, indent_of};

/// Follows a text line by line.
pub enum Verbatim {
    /// The open fences, and whether each holds code.
    Markdown(Vec<(Fence, bool)>),
    /// The indent of the line that announced a literal block.
    Rst(Option<usize>),
}

impl Verbatim {
    /// Whether `line`, coming next, is code.
    pub fn holds(&self, line: &str) -> bool {
        match self {
            Self::Markdown(open) => open.last().is_some_and(|(_, is_code)| *is_code),
            Self::Rst(announced) => {
                announced.is_some_and(|indent| line.trim().is_empty() || indent_of(line) > indent)
            }
        }
    }

    pub fn pass(&mut self, line: &str) {
        let is_code = self.holds(line);
        match self {
            Self::Markdown(open) => {
                let unquoted = line.trim_start_matches([' ', '>']);
                if open.pop_if(|(fence, _)| fence.is_closed_by(unquoted)).is_none()
                    && !is_code
                    && let Some((fence, info)) = Fence::of(line.trim_start_matches(is_in_bullet))
                    && fence.is_for_code()
                {
                    let name = fence::directive(info).map_or(info, |(name, _)| name);
                    let holds_text =
                        name == "mdx-code-block" || (name != info && !is_for_code(name));
                    open.push((fence, !holds_text));
                }
            }
            Self::Rst(_) if is_code => {}
            Self::Rst(announced) => {
                let announces = match line.trim().strip_prefix(".. ") {
                    // Without a name it is a comment.
                    Some(rest) => rest.split_once("::").is_none_or(|(name, _)| is_for_code(name)),
                    None => line.trim_end().ends_with("::"),
                };
                *announced = announces.then(|| indent_of(line));
            }
        }
    }
}

/// A line whose code is rid of what hides it from Jinja: `{% raw %}` and `{{ "{{" }}`.
pub fn unescaped_code(line: &str, is_all_code: bool) -> String {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
        let pattern =
            r#"\{%-? *(?:end)?raw *-?%\}|\{\{ *(?:'(\$?[{}][^']*)'|"(\$?[{}][^"]*)") *\}\}"#;
        Regex::new(pattern).expect("the pattern is valid")
    });
    let part = |(at, part)| match is_all_code || at % 2 == 1 {
        true => ESCAPE.replace_all(part, "$1$2"),
        false => part.into(),
    };
    line.split('`').enumerate().map(part).collect::<Vec<_>>().join("`")
}

fn is_in_bullet(letter: char) -> bool {
    letter.is_ascii_digit() || " \t-*+.>".contains(letter)
}

fn is_for_code(directive: &str) -> bool {
    directive.contains("code") || directive == "parsed-literal"
}
