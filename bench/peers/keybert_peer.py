"""Python KeyBERT through its batch call, which embeds the whole corpus's distinct phrases at once."""

from timing import serve


def keybert(threads, max_words, **options):
    import torch
    from keybert import KeyBERT

    torch.set_num_threads(threads)
    model = KeyBERT("sentence-transformers/all-MiniLM-L6-v2")

    def extract(texts):
        found = model.extract_keywords(texts, keyphrase_ngram_range=(1, max_words), top_n=10, **options)
        # For one text it returns that text's list, not a list of lists.
        return [[phrase for phrase, _ in phrases] for phrases in (found if len(texts) > 1 else [found])]

    return extract


serve({"keybert": ("keybert", keybert)})
