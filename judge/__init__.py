"""A small local judge: find cases, run a process, compare, give a verdict, report."""


class SetupError(Exception):
    """A wrong call or set-up. The message names the cause; the command exits with 2."""
