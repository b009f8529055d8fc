# verdict: WA
"""Does not count a swap of two equal pieces as a second solution."""

from _tiling import main

main(candidates=lambda left: list({shape: number for number, shape in left.items()}.values()))
