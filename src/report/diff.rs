//! Shows where an answer first differs from the expected one.
