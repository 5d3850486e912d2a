//! Runs confined processes under limits.
