"""The Python and Rust peers, each built once and used in its fastest documented way."""

import json
import re
from pathlib import Path

from timing import serve

TOP = 10


def yake():
    from yake import KeywordExtractor

    extractor = KeywordExtractor(lan="en", top=TOP)
    return lambda texts: [[phrase for phrase, _ in extractor.extract_keywords(text)] for text in texts]


def yake_rust():
    from yake_rust import Yake

    extractor = Yake(language="en")
    return lambda texts: [[phrase for phrase, _ in extractor.get_n_best(text, n=TOP)] for text in texts]


def rake_nltk():
    from rake_nltk import Rake
    from spacy.lang.en.stop_words import STOP_WORDS

    # A stop list and a sentence splitter of the caller's own need no NLTK data, and are faster than Punkt.
    rake = Rake(stopwords=STOP_WORDS, sentence_tokenizer=re.compile(r"(?<=[.!?])\s+").split)

    def extract(text):
        rake.extract_keywords_from_text(text)
        return list(dict.fromkeys(rake.get_ranked_phrases()))[:TOP]

    return lambda texts: [extract(text) for text in texts]


def rapid_textrank(variant):
    import rapid_textrank

    extractor = getattr(rapid_textrank, variant)(top_n=TOP, language="en")
    return lambda texts: [[phrase.text for phrase in extractor.extract_keywords(text).phrases] for text in texts]


def load_spacy(folder, **options):
    import spacy

    return spacy.load(next(Path(folder).rglob("config.cfg")).parent, **options)


def rapid_topicrank(spacy_model, tagged_beforehand):
    """Its TopicRank takes no text, only tagged tokens, which its manual makes with spaCy."""
    from rapid_textrank import extract_from_json

    nlp = load_spacy(spacy_model, exclude=["parser", "ner"])
    nlp.enable_pipe("senter")

    def request(document):
        tokens = [
            {
                "text": token.text,
                "lemma": token.lemma_,
                "pos": token.pos_,
                "start": token.idx,
                "end": token.idx + len(token),
                "sentence_idx": number,
                "token_idx": token.i,
                "is_stopword": token.is_stop,
            }
            for number, sentence in enumerate(document.sents)
            for token in sentence
        ]
        return json.dumps({"tokens": tokens, "variant": "topic_rank", "config": {"top_n": TOP, "language": "en"}})

    def rank(requests):
        return [[phrase["text"] for phrase in json.loads(extract_from_json(each))["phrases"][:TOP]] for each in requests]

    if tagged_beforehand:
        return lambda text: request(nlp(text)), rank
    return lambda texts: rank(map(request, nlp.pipe(texts)))


def pytextrank(spacy_model):
    import pytextrank  # noqa: F401 (registers the pipeline step)

    # It ranks noun chunks and entities; without the entities it is faster.
    nlp = load_spacy(spacy_model, exclude=["ner"])
    nlp.add_pipe("textrank")
    return lambda texts: [[phrase.text for phrase in document._.phrases[:TOP]] for document in nlp.pipe(texts)]


serve(
    {
        "yake": ("yake", yake),
        "yake-rust": ("yake-rust", yake_rust),
        "rake-nltk": ("rake-nltk", rake_nltk),
        "rapid-textrank": ("rapid-textrank", rapid_textrank),
        "rapid-topicrank": ("rapid-textrank", rapid_topicrank),
        "pytextrank": ("pytextrank", pytextrank),
    }
)
