"""Protocol `hal` with rapidfuzz, to time beside `keysift eval`: score_python.py plain|tuned CORPUS RUN..."""

import json
import sys
from pathlib import Path

from rapidfuzz.distance.Levenshtein import distance
from rapidfuzz.process import extractOne

LIMITS = range(5)


def read(path):
    with open(path, encoding="utf-8") as lines:
        return {record["id"]: [phrase.lower() for phrase in record["keywords"]] for record in map(json.loads, lines)}


def plain(phrases, gold):
    """The paper's loop: every pair, under every rule."""
    return [
        sum(any(distance(phrase, keyword, score_cutoff=limit) <= limit for keyword in gold) for phrase in phrases)
        for limit in LIMITS
    ]


def tuned(phrases, gold):
    """One search in C++ for each phrase serves all five rules."""
    hits = [0] * len(LIMITS)
    for phrase in phrases:
        nearest = extractOne(phrase, gold, scorer=distance, score_cutoff=LIMITS[-1])
        if nearest:
            for limit in LIMITS[nearest[1] :]:
                hits[limit] += 1
    return hits


count_hits = {"plain": plain, "tuned": tuned}[sys.argv[1]]
corpus = read(sys.argv[2])
for path in sys.argv[3:]:
    run = read(path)
    sums = [[0, 0, 0] for _ in LIMITS]
    for key, gold in corpus.items():
        phrases = run[key]
        for total, hits in zip(sums, count_hits(set(phrases), gold)):
            if hits:
                total[0] += hits / len(phrases)
                total[1] += hits / len(gold)
                total[2] += 2 * hits / (len(phrases) + len(gold))
    for total in sums:
        precision, recall, f1 = (value / len(corpus) for value in total)
        print(json.dumps({"run": Path(path).stem, "precision": precision, "recall": recall, "f1": f1}))
