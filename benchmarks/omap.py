"""What each family of oMAP's classifiers adds on the OAEI benchmark: `python -m benchmarks.omap`."""

from benchmarks.align import score, summary, tasks
from wsmeta_rdf.align.omap import CLASSIFIERS
from wsmeta_rdf.model.matches import Wishes

INSTANCES, STRUCTURE = ("naive-bayes", "knn"), ("structure",)
NAMES = tuple(name for name in CLASSIFIERS if name not in INSTANCES + STRUCTURE)
LISTS = {
    "All": (),
    "Names": NAMES,
    "Names and instances": NAMES + INSTANCES,
    "Names and structure": NAMES + STRUCTURE,
    "Structure alone": STRUCTURE,
}


def main() -> None:
    track = list(tasks("benchmark"))
    print("| Classifiers | All tests | 1xx | 2xx | 248-266 | 3xx |\n|---|--:|--:|--:|--:|--:|")
    for label, classifiers in LISTS.items():
        scores = {task.name: score(task, "omap", Wishes(classifiers=classifiers)) for task in track}
        cells = (
            f"{each.precision:.2f} / {each.recall:.2f}" for each in summary("benchmark", scores).values()
        )
        print(f"| {label} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
