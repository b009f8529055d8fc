# verdict: WA
"""Prints the first tiling without looking for a second."""

from _tiling import main

main(enough=1)
