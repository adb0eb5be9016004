//! End-to-end tests: each runs the real binary in a throwaway folder. One module per feature.
//!
//! Tests that need the corpus or an outside tool are ignored by default; `.ci/run` runs them.

mod crawl;
mod docs;
mod example;
mod server;
pub mod support;
mod words;

mod cases;
mod check;
mod cli;
mod console;
mod corpus;
mod export;
mod feeds;
mod finding;
mod init;
mod input;
mod limits;
mod linked_files;
mod manual;
mod output;
mod past;
mod promises;
mod publishing;
mod reading;
mod release_day;
mod serve;
mod site;
mod sources;
mod upgrade;
mod watch;
mod workflows;
