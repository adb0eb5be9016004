//! End-to-end tests: each runs the real binary in a throwaway folder. One module per feature.
//!
//! Tests that need the corpus or an outside tool are ignored by default; `.ci/run` runs them.

pub mod support;
