"""The papers' baselines and variants on real vectors. `alignscope-cli reproduce` runs their experiments."""

from statistics import median

from harness import header, on_all_cores, row, run_parts, task


def each(methods: list[str], pairs: int) -> None:
    data = task("wiki-es-en")
    header(*(f"`{method}`" for method in methods))
    row(*on_all_cores(lambda method: data.fit(pairs, "--method", method)["precision"], methods))


def baselines() -> None:
    each(["least-squares", "ridge", "self-learning", "sinkhorn", "adversarial", "kernel-ridge", "random-forest"], 750)


def variants() -> None:
    kinds = ("net", "validated", "deep", "annealed", "critic", "critic-gan", "both-ways", "encoder-decoder")
    each(["least-squares", *(f"mmd-{kind}" for kind in kinds)], 25)


def without_pairs() -> None:
    header("Set", "Method", "Precision of 5 seeds", "Median", "Failed: under 10")
    runs = [(name, method) for name in ("wiki-es-en", "wiki-it-en") for method in ("adversarial", "sinkhorn")]
    jobs = [(*run, seed) for run in runs for seed in range(5)]
    scores = on_all_cores(lambda job: task(job[0]).fit(0, "--method", job[1], "--seed", job[2])["precision"], jobs)
    for number, (name, method) in enumerate(runs):
        own = sorted(scores[5 * number : 5 * number + 5])
        row(
            name,
            f"`{method}`",
            ", ".join(f"{score:.1f}" for score in own),
            median(own),
            sum(score < 10 for score in own),
        )


if __name__ == "__main__":
    run_parts(__doc__, baselines, variants, without_pairs)
