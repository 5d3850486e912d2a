//! What is particular to Ricochet Robot.
