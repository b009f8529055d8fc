"""Stage 3: from a run to a verdict."""
