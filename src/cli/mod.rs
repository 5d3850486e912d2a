//! Arguments, wiring and exit status.
