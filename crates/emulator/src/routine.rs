//! Calling a machine-code routine from outside the program.
