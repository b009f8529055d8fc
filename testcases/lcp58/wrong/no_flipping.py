# verdict: WA
"""Turns the pieces, but never turns one over."""

from _edge_matching import main, turns

main(poses=turns)
