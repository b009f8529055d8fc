# verdict: WA
"""Forgets that two clockwise strips run opposite ways along the edge they share."""

from _edge_matching import interlock, main

main(mesh=lambda a, b: interlock(a, b[::-1]))
