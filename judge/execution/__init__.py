"""Stage 2: build a program and run it under limits."""
