# verdict: WA
"""Prunes too much: of a piece's poses that share three strips, it tries only one."""

from _edge_matching import Pose, main, turns_and_flips


def unlike_poses(piece: list[str]) -> set[Pose]:
    by_three_strips = {pose[:3]: pose for pose in sorted(turns_and_flips(piece))}
    return set(by_three_strips.values())


main(poses=unlike_poses)
