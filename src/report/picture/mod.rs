//! Pictures of Ricochet boards.
