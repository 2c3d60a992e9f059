"""The command line: arguments in, results out. No statistics."""
