//! How authors say that a change breaks something, or what to do about it.

mod heading;
mod label;
mod legend;
mod statement;
mod steps;

pub use self::{heading::*, label::*, legend::*, statement::*, steps::*};
