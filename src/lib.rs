//! A static site generator for changelogs. The command line is the interface: see the README.
//!
//! Each module imports only from those listed before it. `ARCHITECTURE.md` has the map.

mod diagnostic;
mod limits;
mod path;
mod search;
mod url;
mod version;
mod word;

mod model;

mod config;

mod markdown;

mod format;

mod fragments;

mod docs;

mod content;

mod parse;

mod purpose;

mod highlight;
mod history;
mod theme;

mod site;

mod check;
mod export;
mod readiness;

mod render;

mod pipeline;
mod publish;

mod init;
mod preview;

mod cli;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
#[cfg(test)]
mod testing;

#[doc(hidden)]
pub use cli::run;
