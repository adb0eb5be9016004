//! A project's home on GitHub, GitLab or Gitea, and the links that lead into it.

use crate::url::encode_path;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Repository {
    /// Such as `https://github.com/owner/name`.
    url: String,
}

impl Repository {
    /// Reads a web URL, a git remote, or `owner/name` on GitHub. Credentials are left behind.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().trim_end_matches('/').trim_end_matches(".git");
        let (scheme, host, path) = match (text.split_once("://"), text.split_once(':')) {
            (Some((scheme @ ("http" | "https"), rest)), _) => {
                rest.split_once('/').map(|(host, path)| (scheme, host, path))?
            }
            (Some(("ssh" | "git", rest)), _) => {
                let (host, path) = rest.split_once('/')?;
                ("https", host.split(':').next()?, path)
            }
            (None, Some((host, path))) if host.contains('.') => ("https", host, path),
            (None, None) if text.split('/').count() == 2 => ("https", "github.com", text),
            _ => return None,
        };
        let host = host.rsplit('@').next()?.trim_start_matches("www.");
        let is_plain = |part: &str| {
            !part.trim_matches('.').is_empty()
                && part.chars().all(|c| c.is_alphanumeric() || "-._~:".contains(c))
        };
        (is_plain(host) && path.split('/').all(is_plain))
            .then(|| Self { url: format!("{scheme}://{host}/{path}") })
    }

    /// The start of a link to a PR, issue, commit or comparison that names its repository.
    pub fn prefix_of(link: &str) -> Option<&str> {
        const PAGES: [&str; 7] = ["pull", "pulls", "issues", "commit", "compare", "tree", "-"];
        let mut start = 0;
        for (at, segment) in link.split('/').enumerate() {
            if at > 4 && PAGES.contains(&segment) {
                return link.starts_with("http").then(|| &link[..start - 1]);
            }
            start += segment.len() + 1;
        }
        None
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    pub fn name(&self) -> &str {
        self.url.rsplit('/').next().unwrap_or_default()
    }

    /// GitHub and Gitea redirect from an issue's URL to the PR of that number.
    pub fn issue(&self, number: u32) -> String {
        format!("{}/issues/{number}", self.pages())
    }

    pub fn merge_request(&self, number: u32) -> Option<String> {
        self.is_gitlab().then(|| format!("{}/merge_requests/{number}", self.pages()))
    }

    pub fn commit(&self, hash: &str) -> String {
        format!("{}/commit/{hash}", self.pages())
    }

    pub fn user(&self, name: &str) -> String {
        format!("{}/{name}", self.origin())
    }

    /// A file on the default branch, as a page or as its own bytes.
    pub fn file(&self, path: &str, raw: bool) -> String {
        let is_gitea = ["gitea", "codeberg", "forgejo"].iter().any(|n| self.origin().contains(n));
        let view = match (raw, is_gitea) {
            (true, _) => "raw",
            (false, true) => "src",
            (false, false) => "blob",
        };
        format!("{}/{view}/HEAD/{}", self.pages(), encode_path(path))
    }

    fn origin(&self) -> &str {
        self.url.match_indices('/').nth(2).map_or(&self.url, |(at, _)| &self.url[..at])
    }

    fn is_gitlab(&self) -> bool {
        self.origin().contains("gitlab")
    }

    fn pages(&self) -> String {
        format!("{}{}", self.url, if self.is_gitlab() { "/-" } else { "" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn remotes_of_every_spelling_name_one_repository() {
        for text in [
            "https://github.com/me/tool/",
            "https://someone:secret@www.github.com/me/tool.git",
            "git@github.com:me/tool.git",
            "ssh://git@github.com:22/me/tool",
            "me/tool",
        ] {
            assert_eq!(Repository::parse(text).unwrap().url(), "https://github.com/me/tool");
        }
        for text in ["/srv/git/tool", "../tool", "javascript://a/b", "C:\\tool", "tool"] {
            assert_eq!(Repository::parse(text), None, "{text}");
        }
    }

    #[test]
    fn gitlab_has_groups_and_its_own_paths() {
        let link = "https://gitlab.example.org/group/sub/tool/-/merge_requests/3";
        let repository = Repository::parse(Repository::prefix_of(link).unwrap()).unwrap();
        assert_eq!(repository.merge_request(3).as_deref(), Some(link));
        assert_eq!(repository.user("ada"), "https://gitlab.example.org/ada");
    }
}
