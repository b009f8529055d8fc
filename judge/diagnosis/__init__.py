"""Stage 4: run programs again to learn more, and return the findings."""
