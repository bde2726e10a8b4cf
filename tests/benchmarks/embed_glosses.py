"""Embeds WordNet's glosses with two sentence models, for the folder that GLOSSES names.

Needs Debian's wordnet-base and sentence-transformers. Writes MODEL-PART.npy.
"""

import argparse
import random
from pathlib import Path

import numpy as np

# The two sides share only the held-out texts.
PARTS = {"heldout": slice(5000), "target": slice(8000, 29000), "source": slice(29000, 50000)}
MODELS = {
    "e5": ("intfloat/e5-small-v2", "query: ", "source"),
    "mpnet": ("sentence-transformers/all-mpnet-base-v2", "", "target"),
}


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
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    texts = glosses(arguments.wordnet)
    for name, (repository, prefix, side) in MODELS.items():
        model = SentenceTransformer(repository, device="cpu").bfloat16()
        for part in ("heldout", side):
            vectors = model.encode([prefix + text for text in texts[PARTS[part]]], convert_to_tensor=True)
            np.save(arguments.folder / f"{name}-{part}.npy", vectors.float().numpy())


if __name__ == "__main__":
    main()
