"""Embeds 50,000 WordNet glosses with three sentence models, for sentences.py.

Needs Debian's wordnet-base and sentence-transformers. Writes MODEL-PART.npy, and keeps files that are there already.
"""

import argparse
import random
from pathlib import Path

import numpy as np

# A fit never sees the held-out texts. Its two sides share no text but the pairs that it is given.
PARTS = {"heldout": 5000, "pairs": 3000, "target": 21000, "source": 21000}
MODELS = {
    "minilm": ("sentence-transformers/all-MiniLM-L6-v2", ""),
    "e5": ("intfloat/e5-small-v2", "query: "),
    "mpnet": ("sentence-transformers/all-mpnet-base-v2", ""),
}
MOVES = [("minilm", "e5"), ("minilm", "mpnet"), ("e5", "mpnet")]


def glosses(wordnet: Path) -> list[str]:
    """Every distinct definition without its examples, in a fixed random order."""
    found = set()
    for kind in ("noun", "verb", "adj", "adv"):
        for line in (wordnet / f"data.{kind}").read_text(encoding="utf-8").splitlines():
            if not line.startswith(" "):
                found.add(line.partition(" | ")[2].partition('; "')[0].strip())
    ordered = sorted(found)
    random.Random(0).shuffle(ordered)
    return ordered


def main() -> None:
    from sentence_transformers import SentenceTransformer

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--models", nargs="+", choices=MODELS, default=list(MODELS))
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    texts = glosses(arguments.wordnet)
    for name in arguments.models:
        repository, prefix = MODELS[name]
        model = SentenceTransformer(repository, device="cpu")
        sides = {side for move in MOVES for side, used in zip(("source", "target"), move, strict=True) if used == name}
        first = 0
        for part, count in PARTS.items():
            path = arguments.folder / f"{name}-{part}.npy"
            if part in {"heldout", "pairs", *sides} and not path.exists():
                np.save(path, model.encode([prefix + text for text in texts[first : first + count]], batch_size=64))
                print(path, flush=True)
            first += count


if __name__ == "__main__":
    main()
