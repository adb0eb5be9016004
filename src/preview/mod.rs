//! Serves a site from memory, and builds it again when its input changes.
//!
//! Pages render on request, through the same function as in a build. Each change makes a whole
//! new site that replaces the old one, so nothing is patched and nothing can go stale.

mod answer;
mod builder;
mod door;
mod hosts;
mod http;
mod relevance;
mod reload;
mod route;
mod shown;
mod watch;

use std::{net::IpAddr, sync::Arc, thread, time::Duration};

pub use self::hosts::HostName;
use self::{builder::Builder, hosts::Hosts, http::Server, shown::Latest};
use crate::{
    diagnostic::{Diagnostic, Result},
    pipeline::Pipeline,
};

pub struct Options {
    pub interface: IpAddr,
    /// Without one, the first default port that is free.
    pub port: Option<u16>,
    /// The names to answer to on loopback, besides the local ones.
    pub allowed_hosts: Vec<HostName>,
    /// Read the input on a timer, where file events do not arrive.
    pub poll: bool,
}

/// What the person at the terminal should hear of.
pub enum Event<'a> {
    Built {
        elapsed: Duration,
        new_warnings: &'a [Diagnostic],
    },
    Failed(&'a Diagnostic),
    /// File events cannot be had, for this reason, so the input is polled from now on.
    Polling(&'a str),
}

type Report = Arc<dyn Fn(Event) + Send + Sync>;

pub struct Preview {
    server: Server,
    hosts: Hosts,
    latest: Arc<Latest>,
    report: Report,
}

impl Preview {
    /// Listens, builds the site, and follows its input from then on. A site that does not build
    /// is served as its error, unless there is no site at all.
    pub fn start(
        pipeline: Pipeline,
        options: Options,
        report: impl Fn(Event) + Send + Sync + 'static,
    ) -> Result<Self> {
        let server = Server::bind(options.interface, options.port)?;
        let (latest, report): (Arc<Latest>, Report) = (Arc::default(), Arc::new(report));
        let builder = Builder::start(pipeline, latest.clone(), report.clone())?;
        thread::spawn(move || builder.follow(options.poll));
        let hosts = Hosts::new(options.interface, options.allowed_hosts);
        Ok(Self { server, hosts, latest, report })
    }

    pub fn url(&self) -> String {
        self.server.origin() + self.latest.get().base_path()
    }

    /// Answers requests for as long as it can, and returns why it no longer can.
    pub fn serve(&self) -> Diagnostic {
        let report = |error: &Diagnostic| (self.report)(Event::Failed(error));
        self.server.serve(&self.hosts, |target| answer::answer(target, &self.latest.get(), report))
    }
}
