# verdict: TLE
"""Tries every order of equal pieces before it gives up."""

from _tiling import main

main(remember_dead_ends=False)
