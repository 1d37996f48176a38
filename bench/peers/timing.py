"""The Python side of race.ts: a job on standard input, a timed pass on standard output."""

import itertools
import json
import os
import sys
import time
from importlib.metadata import version

WARM_UP_SECONDS = 0.5


def joined(record):
    return f"{record['title']}. {record['text']}" if record.get("title") else record["text"]


def serve(extractors):
    """Each extractor is (package, create). create(**options) returns a function from texts to lists of phrases,
    or a pair (prepare, that function), where prepare turns each text into its input before the clock starts."""
    job = json.load(sys.stdin.buffer)
    reply, sys.stdout = sys.stdout, open(os.devnull, "w")  # Some peers print as they load.
    package, create = extractors[job["extractor"]]
    created = create(**job.get("options", {}))
    prepare, extract = created if isinstance(created, tuple) else (lambda text: text, created)

    warm_until = time.perf_counter() + WARM_UP_SECONDS
    for record in itertools.cycle(job["warmUp"]):
        extract([prepare(joined(record))])
        if time.perf_counter() >= warm_until:
            break

    inputs = [prepare(joined(record)) for record in job["documents"]]
    start = time.perf_counter()
    keywords = extract(inputs)
    seconds = time.perf_counter() - start
    json.dump({"seconds": seconds, "keywords": keywords, "version": version(package)}, reply)
