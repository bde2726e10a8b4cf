"""Moving a search index from one sentence model to another, when only a sample of it was embedded again."""

from statistics import median

import numpy as np
from harness import DATA, Task, header, on_all_cores, row, run_parts, scratch
from sets import Array, applied, numbered, same, unit

FOLDER = DATA / "search-scifact"


def ndcg(queries: Array, documents: Array) -> float:
    """Normalised discounted cumulative gain of the first ten, in percent, over the queries that have judgements."""
    relevant: dict[int, set[int]] = {}
    for query, document in np.loadtxt(FOLDER / "relevant.txt", int):
        relevant.setdefault(query, set()).add(document)
    best = np.argsort(-unit(queries.astype("f4")) @ unit(documents.astype("f4")).T)[:, :10]
    discounts = 1 / np.log2(np.arange(2, 12))
    gains = [
        discounts @ np.isin(best[query], list(rows)) / discounts[: len(rows)].sum() for query, rows in relevant.items()
    ]
    return 100 * float(np.mean(gains))


def scores(pairs: int, *flags: object, old: str = "minilm", new: str = "e5") -> list[float]:
    index, queries, sample = FOLDER / f"{old}-docs.npy", FOLDER / f"{new}-queries.npy", scratch("sample.npy")
    np.save(sample, np.load(FOLDER / f"{new}-docs.npy")[:pairs])
    mapping = Task("", index, sample, same(numbered("", range(pairs))), []).fit(pairs, *flags)["output"]

    def mapped(path: object, *how: str) -> Array:
        return np.array(list(applied(mapping, FOLDER / str(path), *how).values()))

    return [
        ndcg(np.load(queries), mapped(index)),
        ndcg(mapped(queries, "--reverse"), np.load(index)),
        ndcg(mapped(queries, "--shared", "target"), mapped(index, "--shared", "source")),
    ]


def scifact() -> None:
    header("Pairs", "Documents mapped", "Queries mapped back", "Shared space")
    for pairs in (100, 500, 2000):
        seeds = on_all_cores(lambda case: scores(case[0], "--seed", case[1]), [(pairs, seed) for seed in range(5)])
        row(pairs, *map(median, zip(*seeds, strict=True)))
    header("Model", "Its own queries on its own index")
    for model in ("minilm", "e5"):
        row(model, ndcg(np.load(FOLDER / f"{model}-queries.npy"), np.load(FOLDER / f"{model}-docs.npy")))


if __name__ == "__main__":
    run_parts(__doc__, scifact)
