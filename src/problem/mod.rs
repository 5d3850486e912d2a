//! A problem folder: its configuration, cases and solutions.
