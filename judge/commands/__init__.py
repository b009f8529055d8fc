"""One module per command. Each has a `main` that returns the exit code."""
