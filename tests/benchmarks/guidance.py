"""Whether a translation's confidence holds, and whether suggested words are worth more than random ones."""

import csv
import random
from dataclasses import replace
from statistics import mean

import numpy as np
from harness import BUILD, Task, cli, header, on_all_cores, read_vectors, row, run_parts, scratch, task, vector_file


def confidences_and_hits(data: Task) -> list[tuple[float, bool]]:
    table = scratch("words.csv")
    cli("dictionary", data.fit(0)["output"], data.source, data.target, "-o", table, "--threads", 1)
    tested, right = {source for source, _ in data.test}, set(data.test)
    with table.open(encoding="utf-8-sig", newline="") as lines:
        entries = [entry for entry in csv.DictReader(lines) if entry["source"] in tested]
    return [(float(entry["confidence"]), (entry["source"], entry["target"]) in right) for entry in entries]


def confidence() -> None:
    from matplotlib.figure import Figure

    tasks = [task(name) for name in ("wiki-es-en", "wiki-it-en", "novels-en-es", "parl-en-fr")]
    figure = Figure(figsize=(5, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], "--", color="#a9b2be")
    header("Set", "Mean gap to the diagonal, in points")
    styles = zip(("#0072b2", "#009e73", "#d55e00", "#cc79a7"), "osD^", strict=True)
    for data, found, (colour, marker) in zip(tasks, on_all_cores(confidences_and_hits, tasks), styles, strict=True):
        bins = [np.array([entry for entry in found if int(5 * entry[0]) == index]) for index in range(5)]
        stated, right = np.array([entries.mean(axis=0) for entries in bins]).T
        axes.plot(stated, right, color=colour, marker=marker, label=data.name)
        row(data.name, 100 * float(np.average(abs(stated - right), weights=[len(entries) for entries in bins])))
    axes.set(xlabel="Stated confidence", ylabel="Share that is in the test dictionary", xlim=(0, 1), ylim=(0, 1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig(BUILD / "reliability.png", dpi=130)


def suggestion_row(name: str, method: str, count: int) -> None:
    """The training list plays the user, so every choice is among the frequent words that it can translate."""
    data = task(name)
    answers = dict(data.train)
    labels, vectors = read_vectors(data.source)
    rows = [index for index, word in enumerate(labels[:3000]) if word in answers]
    frequent = [labels[index] for index in rows]
    suggested = cli("suggest", vector_file(frequent, vectors[rows]), data.target, "--words", count)["words"]
    choices = [suggested, frequent, *(random.Random(seed).sample(frequent, count) for seed in range(4))]
    tasks = [replace(data, train=[(word, answers[word]) for word in words]) for words in choices]
    scores = on_all_cores(lambda one: one.fit(count, "--method", method)["precision"], tasks)
    row(name, method, count, scores[0], mean(scores[2:]), scores[1])


def suggestions() -> None:
    header("Set", "Method", "Pairs", "Suggested", "Random, mean of 4", "Most frequent")
    for name in ("wiki-es-en", "wiki-it-en"):
        suggestion_row(name, "procrustes", 25)
        suggestion_row(name, "procrustes", 50)
        suggestion_row(name, "mmd-net", 12)
    for name in ("parl-en-fr", "novels-en-es"):
        suggestion_row(name, "procrustes", 200)


if __name__ == "__main__":
    run_parts(__doc__, confidence, suggestions)
