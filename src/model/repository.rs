//! A project's home on GitHub, GitLab or Gitea, and the links that lead into it.

use crate::url::encode_path;

/// Hosts whose names people give to their ssh aliases.
const KNOWN_HOSTS: [&str; 4] = ["github.com", "gitlab.com", "codeberg.org", "bitbucket.org"];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Repository {
    /// Such as `https://github.com/owner/name`.
    url: String,
    is_gitlab: bool,
}

impl Repository {
    /// Reads a web URL, a git remote, or `owner/name` on GitHub. Credentials are left behind.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().trim_start_matches("git+");
        let (scheme, host, path) = match (text.split_once("://"), text.split_once(':')) {
            (Some((scheme @ ("http" | "https"), rest)), _) => {
                let (host, path) = rest.split_once('/')?;
                (scheme, without_user(host), path.split(['?', '#']).next()?)
            }
            (Some(("ssh" | "git", rest)), _) => {
                let (host, path) = rest.split_once('/')?;
                ("https", web_host(without_user(host).split(':').next()?)?, path)
            }
            (None, Some((host, path))) => ("https", web_host(without_user(host))?, path),
            (None, None) if text.trim_end_matches('/').split('/').count() == 2 => {
                ("https", "github.com", Some(text).filter(|text| !text.starts_with('/'))?)
            }
            _ => return None,
        };
        let host = host.trim_start_matches("www.");
        let mut names: Vec<&str> = path.trim_matches('/').split('/').collect();
        // What follows the project's path is a page of it: `/-/tree/main`, or on GitHub `/issues`.
        let dash = names.iter().position(|name| *name == "-");
        names.truncate(dash.unwrap_or(if host == "github.com" { 2 } else { names.len() }));
        // Only GitLab has subgroups, and it is often run under a name such as salsa.debian.org.
        let is_gitlab =
            host.contains("gitlab") || dash.is_some() || (names.len() > 2 && !is_gitea(host));

        let path = names.join("/");
        let path = path.trim_end_matches(".git");
        let is_plain = |part: &str| {
            !part.trim_matches('.').is_empty()
                && part.chars().all(|c| c.is_alphanumeric() || "-._~:".contains(c))
        };
        (is_plain(host) && path.split('/').all(is_plain))
            .then(|| Self { url: format!("{scheme}://{host}/{path}"), is_gitlab })
    }

    /// The start of a link to a PR, issue, commit or comparison that names its repository. It
    /// keeps the `/-` where nothing else shows that the host is a GitLab.
    pub fn prefix_of(link: &str) -> Option<&str> {
        const PAGES: [&str; 7] =
            ["pull", "pulls", "merge_requests", "issues", "commit", "compare", "tree"];
        link.starts_with("http").then_some(())?;
        if let Some(end) = link.find("/-/").filter(|_| !link.starts_with("https://github.com/")) {
            return Some(&link[..if link[..end].contains("gitlab") { end } else { end + 2 }]);
        }
        let mut start = 0;
        for (at, segment) in link.split('/').enumerate() {
            if at > 4 && PAGES.contains(&segment) {
                return Some(&link[..start - 1]);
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
        self.is_gitlab.then(|| format!("{}/merge_requests/{number}", self.pages()))
    }

    pub fn commit(&self, hash: &str) -> String {
        format!("{}/commit/{hash}", self.pages())
    }

    pub fn user(&self, name: &str) -> String {
        match name.strip_suffix("[bot]") {
            Some(app) => format!("{}/apps/{app}", self.origin()),
            None => format!("{}/{name}", self.origin()),
        }
    }

    /// Another `owner/name` on the same host.
    pub fn neighbour(&self, path: &str) -> Self {
        Self { url: format!("{}/{path}", self.origin()), ..self.clone() }
    }

    /// A file on the default branch, as a page or as its own bytes.
    pub fn file(&self, path: &str, raw: bool) -> String {
        let view = match (raw, is_gitea(self.origin())) {
            (true, _) => "raw",
            (false, true) => "src",
            (false, false) => "blob",
        };
        format!("{}/{view}/HEAD/{}", self.pages(), encode_path(path))
    }

    /// Where `../../issues/9` leads on GitHub, which shows a file at `…/blob/main/FILE`.
    pub fn page_above_files(&self, path: &str) -> Option<String> {
        #[rustfmt::skip]
        const PAGES: &[&str] = &[
            "issues", "pull", "pulls", "wiki", "releases", "tags", "commit", "commits", "compare",
            "discussions", "milestone", "security", "blob", "tree",
        ];
        let page = path.strip_prefix("../../")?;
        PAGES
            .contains(&page.split('/').next()?)
            .then(|| format!("{}/{}", self.pages(), encode_path(page)))
    }

    /// The host's editor for a file. That needs a branch; without one, the file's page leads there.
    pub fn edit(&self, branch: Option<&str>, path: &str) -> String {
        let Some(branch) = branch else { return self.file(path, false) };
        let view = if is_gitea(self.origin()) { "_edit" } else { "edit" };
        format!("{}/{view}/{}/{}", self.pages(), encode_path(branch), encode_path(path))
    }

    fn origin(&self) -> &str {
        self.url.match_indices('/').nth(2).map_or(&self.url, |(at, _)| &self.url[..at])
    }

    fn pages(&self) -> String {
        format!("{}{}", self.url, if self.is_gitlab { "/-" } else { "" })
    }
}

fn is_gitea(host: &str) -> bool {
    ["gitea", "codeberg", "forgejo"].iter().any(|name| host.contains(name))
}

fn without_user(host: &str) -> &str {
    host.rsplit('@').next().unwrap_or(host)
}

/// The web host behind an ssh remote's, which may be an alias from ~/.ssh/config such as
/// `github.com-work`, or a host just for ssh such as `ssh.github.com`. `None` if it cannot be told.
fn web_host(host: &str) -> Option<&str> {
    let words: Vec<&str> = host.split(['.', '-', '_']).collect();
    let is_in_name = |known: &&str| words.windows(2).any(|pair| pair.join(".") == *known);
    let (domain, top_level) = host.rsplit_once('.').unwrap_or(("", host));
    // `github.work` is an alias, and `github.example.org` a host.
    let is_alias = domain.is_empty()
        || KNOWN_HOSTS.iter().any(|known| known.split('.').next() == Some(domain))
        || !top_level.chars().all(char::is_alphabetic);
    KNOWN_HOSTS.into_iter().find(is_in_name).or((!is_alias).then_some(host))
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
            "git+ssh://git@github.com/me/tool.git",
            "ssh://git@ssh.github.com:443/me/tool.git",
            "git@github.com-work:me/tool.git",
            "git@work.github.com:/me/tool.git",
            "https://github.com/me/tool/tree/main?tab=readme",
            "me/tool",
        ] {
            assert_eq!(Repository::parse(text).unwrap().url(), "https://github.com/me/tool");
        }
        for text in ["/srv/git/tool", "../tool", "javascript://a/b", "C:\\tool", "tool", "/tool"] {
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

    #[test]
    fn an_alias_that_names_no_host_gives_no_links() {
        for text in ["work:me/tool", "git@github.work:me/tool", "ssh://git@example.org-2/me/tool"] {
            assert_eq!(Repository::parse(text), None, "{text}");
        }
        let own_host = Repository::parse("git@github.example.org:me/tool.git").unwrap();
        assert_eq!(own_host.url(), "https://github.example.org/me/tool");
    }

    #[test]
    fn gitlab_is_known_by_its_subgroups_and_dash_under_any_name() {
        let of_link = |link| Repository::prefix_of(link).unwrap();
        for (text, project) in [
            ("git@code.example.org:group/sub/tool.git", "code.example.org/group/sub/tool"),
            ("ssh://git@altssh.gitlab.com:443/group/tool.git", "gitlab.com/group/tool"),
            ("https://gitlab.com/group/sub/tool/-/tree/main", "gitlab.com/group/sub/tool"),
            (of_link("https://code.example.org/me/tool/-/issues/1"), "code.example.org/me/tool"),
            (of_link("https://gitlab.com/a/b/tree/-/issues/1"), "gitlab.com/a/b/tree"),
            (of_link("https://gitlab.com/me/tool/merge_requests/1"), "gitlab.com/me/tool"),
        ] {
            let link = Repository::parse(text).unwrap().merge_request(3);
            assert_eq!(link, Some(format!("https://{project}/-/merge_requests/3")), "{text}");
        }
    }
}
