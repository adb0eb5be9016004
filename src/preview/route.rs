//! Which of a site's files a request asks for, by the rules of GitHub Pages.
//!
//! Paths are only ever compared with the site's own file names, so none can reach the disk.

use percent_encoding::percent_decode_str;

#[derive(Debug, PartialEq, Eq)]
pub enum Route {
    File(String),
    /// A folder was asked for without its last slash.
    Moved(String),
    /// The server's root was asked for, and the site lies under a base path.
    Entrance,
    Missing,
}

/// `target` is a request's path and query; `base_path` begins and ends with a slash.
pub fn resolve(target: &str, base_path: &str, exists: impl Fn(&str) -> bool) -> Route {
    let (raw_path, query) = target.split_at(target.find('?').unwrap_or(target.len()));
    let path = percent_decode_str(raw_path).decode_utf8_lossy();
    let base_path = percent_decode_str(base_path).decode_utf8_lossy();
    let with_slash = || Route::Moved(format!("{raw_path}/{query}"));

    let Some(name) = path.strip_prefix(&*base_path) else {
        return match &*path {
            "/" => Route::Entrance,
            path if base_path.strip_suffix('/') == Some(path) => with_slash(),
            _ => Route::Missing,
        };
    };
    let file = |name: String| exists(&name).then_some(Route::File(name));
    let found = if name.is_empty() || name.ends_with('/') {
        file(format!("{name}index.html"))
    } else {
        file(name.to_owned())
            .or_else(|| file(format!("{name}.html")))
            .or_else(|| exists(&format!("{name}/index.html")).then(with_slash))
    };
    found.unwrap_or(Route::Missing)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn route(target: &str, base_path: &str) -> Route {
        let files = ["index.html", "sigs/index.html", "about.html", "für dich.png"];
        resolve(target, base_path, |name| files.contains(&name))
    }

    #[test]
    fn paths_find_files() {
        for (target, name) in [
            ("/", "index.html"),
            ("/sigs/?q=a/b", "sigs/index.html"),
            ("/sigs/index.html", "sigs/index.html"),
            ("/about", "about.html"),
            ("/f%C3%BCr%20dich.png", "für dich.png"),
        ] {
            assert_eq!(route(target, "/"), Route::File(name.into()));
            assert_eq!(route(&format!("/a%20b{target}"), "/a%20b/"), Route::File(name.into()));
        }
    }

    #[test]
    fn a_folder_gains_its_slash_and_keeps_its_query() {
        assert_eq!(route("/sigs?q=1", "/"), Route::Moved("/sigs/?q=1".into()));
        assert_eq!(route("/project", "/project/"), Route::Moved("/project/".into()));
    }

    #[test]
    fn only_the_root_leads_into_the_base_path() {
        assert_eq!(route("/", "/project/"), Route::Entrance);
        assert_eq!(route("/sigs/", "/project/"), Route::Missing);
        assert_eq!(route("/projectsigs/", "/project/"), Route::Missing);
    }

    #[test]
    fn odd_paths_find_nothing() {
        for target in ["/../index.html", "//sigs", "/sigs/../", "/%ff", "/%", "*", "/about/"] {
            assert_eq!(route(target, "/"), Route::Missing, "{target}");
        }
    }
}
