//! End-to-end tests: each runs the real binary in a throwaway folder. One module per feature.
//!
//! Tests that need the corpus or an outside tool are ignored by default; `.ci/run` runs them.

mod example;
mod server;
pub mod support;

mod feeds;
mod init;
mod output;
mod publishing;
mod serve;
mod watch;
