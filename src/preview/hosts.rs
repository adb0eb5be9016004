//! Which names the preview answers to.
//!
//! Any web page can point a name of its own at 127.0.0.1, and then read what is served there. Its
//! requests differ from the user's only in their `Host`.

use std::{net::IpAddr, str::FromStr};

/// A host without its port, in lower case. With a dot in front, it stands for all names below it.
#[derive(Clone)]
pub struct HostName(String);

impl FromStr for HostName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_port = |port: &str| port.bytes().all(|byte| byte.is_ascii_digit());
        let name = text.rsplit_once(':').filter(|(_, port)| is_port(port)).map_or(text, |(n, _)| n);
        let name = name.trim_end_matches('.').to_ascii_lowercase();
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_.:[]".contains(c);
        if name.is_empty() || !name.chars().all(is_allowed) {
            return Err("write it like dev.example.org, or .example.org for all names below that");
        }
        Ok(Self(name))
    }
}

impl HostName {
    fn is_local(&self) -> bool {
        let address = self.0.trim_matches(['[', ']']).parse::<IpAddr>();
        address.is_ok_and(|address| address.is_loopback())
            || self.0.rsplit('.').next() == Some("localhost")
    }

    fn covers(&self, Self(name): &Self) -> bool {
        *name == self.0 || (self.0.starts_with('.') && name.ends_with(&self.0))
    }
}

pub enum Hosts {
    /// Whoever serves to the network has chosen to be read, under names that we cannot know.
    Any,
    LocalAnd(Vec<HostName>),
}

impl Hosts {
    pub fn new(interface: IpAddr, allowed: Vec<HostName>) -> Self {
        if interface.to_canonical().is_loopback() { Self::LocalAnd(allowed) } else { Self::Any }
    }

    /// Whether a request with this `Host` header is answered.
    pub fn admit(&self, header: &str) -> bool {
        let Self::LocalAnd(allowed) = self else { return true };
        let is_known = |name: HostName| name.is_local() || allowed.iter().any(|a| a.covers(&name));
        header.parse().is_ok_and(is_known)
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    #[test]
    fn on_loopback_only_local_and_allowed_names_are_admitted() {
        let allowed = ["Dev.example:8080", ".tunnel.example"].map(|name| name.parse().unwrap());
        let hosts = Hosts::new(Ipv4Addr::LOCALHOST.into(), allowed.into());
        let local =
            ["localhost", "LOCALHOST.:4000", "a.localhost", "127.0.0.2:1", "[::1]", "[::1]:80"];
        for name in local.into_iter().chain(["dev.example", "a.b.tunnel.example:443"]) {
            assert!(hosts.admit(name), "{name}");
        }
        let lookalikes = ["localhost.example", "notlocalhost", "127.0.0.1.example", "a@localhost"];
        for name in lookalikes.into_iter().chain(["", "a.dev.example", "mytunnel.example"]) {
            assert!(!hosts.admit(name), "{name}");
        }
    }

    #[test]
    fn on_the_network_any_name_is() {
        assert!(Hosts::new(Ipv4Addr::UNSPECIFIED.into(), Vec::new()).admit("laptop.example"));
    }
}
