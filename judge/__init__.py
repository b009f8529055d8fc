"""A small local judge. Its stages are problem, execution, grading, diagnosis and output.

A *pair* is an input file with its answer file. A *case* is one puzzle inside a pair.
"""


class SetupError(Exception):
    """A wrong call or set-up. The message names the cause; the command exits with 2."""
