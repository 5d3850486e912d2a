//! The machinery that the commands share. Nothing here knows of any one command.

mod answers;
mod bare_number;
pub mod batch;
mod building;
mod call;
pub mod candidate;
pub mod cases;
mod checked;
mod design;
mod event;
mod judging;
pub mod kept;
pub mod known_mistake;
mod missing_tests;
pub mod oracle;
pub mod run_result;
pub mod session;
pub mod source;
mod validators;

pub use event::{Event, Events};
pub use judging::{Mode, Stopped};
