//! Detects, builds and caches a solution.
