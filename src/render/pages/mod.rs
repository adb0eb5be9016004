//! A typed view for each kind of page.

mod contributors;
pub mod dependencies;
pub mod facet;
pub mod home;
pub mod latest;
pub mod listing;
pub mod not_found;
pub mod page;
pub mod post;
pub mod release;
pub mod releases;
mod sections;
pub mod security;
pub mod series;
mod tree;
pub mod value;
