//! A static site generator for changelogs. The command line is the interface: see the README.

mod diagnostic;
mod publish;
