"""Stage 1: what is stored under `testcases/`."""
