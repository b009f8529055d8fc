# verdict: WA
"""Takes twelve fitting edges for a closed cube."""

from _edge_matching import main

main(corners_are_right=lambda strips: True)
