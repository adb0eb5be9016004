//! Paths with `/` between their names.

/// `path` from `folder`, without `.` and with `..` only at its start.
pub fn join(folder: &str, path: &str) -> String {
    let mut names: Vec<&str> = Vec::new();
    for name in folder.split('/').chain(path.split('/')) {
        match name {
            "" | "." => {}
            ".." if names.last().is_some_and(|last| *last != "..") => drop(names.pop()),
            _ => names.push(name),
        }
    }
    names.join("/")
}

pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// `a/b`, `a` and the empty path, for `a/b/c`.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    let first = (!path.is_empty()).then(|| folder_of(path));
    std::iter::successors(first, |folder| (!folder.is_empty()).then(|| folder_of(folder)))
}

pub fn has_extension(path: &str, extensions: &[&str]) -> bool {
    let extension = name_of(path).rsplit_once('.').map(|(_, extension)| extension);
    extension.is_some_and(|ours| extensions.iter().any(|one| one.eq_ignore_ascii_case(ours)))
}

/// The rest of `path`, if it is `folder` or lies in it.
pub fn below<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    let rest = path.strip_prefix(folder)?;
    if folder.is_empty() || rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
}

/// The number and the rest of a name such as `02-install`. A version or date has no such number.
pub fn numbered(name: &str) -> Option<(u32, &str)> {
    let rest = name.trim_start_matches(|c: char| c.is_ascii_digit());
    let words = rest.trim_start_matches(['-', '_', '.', ' ']);
    let number = name[..name.len() - rest.len()].parse().ok()?;
    (words.len() < rest.len() && words.starts_with(|c: char| !c.is_ascii_digit()))
        .then_some((number, words))
}

pub fn unnumbered(name: &str) -> &str {
    numbered(name).map_or(name, |(_, words)| words)
}

/// `02-getting-started` as "Getting started".
pub fn title_of(name: &str) -> String {
    capitalised(&unnumbered(name).replace(['-', '_'], " "))
}

pub fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
