"""What the default matcher's threshold owes to each track: `python -m benchmarks.align_threshold`.

For each track, the two constants are chosen by the mean F1 of the other three.
"""

from itertools import product
from unittest.mock import patch

from benchmarks.align import TRACKS, score, summary, tasks
from wsmeta_rdf.align.default import scoring

GRID = list(product((0.8, 0.85, 0.9), (0.15, 0.3)))


def main() -> None:
    loaded = {track: list(tasks(track)) for track in TRACKS}
    f1 = {}
    for setting, track in product(GRID, TRACKS):
        with patch.multiple(scoring, THRESHOLD=setting[0], LENIENCY=setting[1]):
            f1[setting, track] = summary(track, {task.name: score(task) for task in loaded[track]})[track].f1
    print("| Track left out | Threshold | Leniency | Its F1 | Its F1 over the grid |\n|---|--:|--:|--:|--:|")
    for track in TRACKS:
        _, best = max((sum(f1[each, other] for other in TRACKS if other != track), each) for each in GRID)
        own = [f1[each, track] for each in GRID]
        print(
            f"| {track} | {best[0]} | {best[1]} | {f1[best, track]:.3f} | {min(own):.3f} to {max(own):.3f} |"
        )


if __name__ == "__main__":
    main()
