//! One module for each command. They return plain results, emit progress events and print nothing.

pub mod add;
pub mod bench;
pub mod cases;
pub mod doctor;
pub mod explain;
mod generator;
pub mod import;
pub mod init;
pub mod likeness;
pub mod run;
pub mod session;
pub mod stress;
pub mod trial;

pub enum Event {
    /// A new part of the work begins, of `total` steps if that is known.
    Stage {
        name: &'static str,
        total: Option<u64>,
    },
    Advance(u64),
    /// The latest news of this stage.
    Status(String),
}

pub type Events = Box<dyn Fn(Event) + Send + Sync>;
