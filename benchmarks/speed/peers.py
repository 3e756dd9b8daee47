"""Times one peer, in the peers' own Python. It reads [name, texts, words] and prints the median seconds."""

import contextlib
import json
import re
import statistics
import sys
from functools import partial

from benchmarks.speed.measure import seconds
from benchmarks.summary_peers import bart, llmlingua

_SENTENCE_WORDS = 22


class _Tokenizer:
    """In place of NLTK's, which needs a download. It is quicker, so sumy loses nothing by it."""

    to_sentences = re.compile(r"(?<=[.!?])\s+(?=[A-Z\"“])").split
    to_words = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*").findall


def _sumy(name: str, text: str, words: int) -> object:
    from sumy.nlp.stemmers import Stemmer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.summarizers.text_rank import TextRankSummarizer
    from sumy.utils import get_stop_words

    summarizer = (LexRankSummarizer if name == "LexRank" else TextRankSummarizer)(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    return summarizer(
        PlaintextParser.from_string(text, _Tokenizer).document, max(1, words // _SENTENCE_WORDS)
    )


def _summarize(name: str, text: str, words: int) -> object:
    if name == "BART":
        return bart(text)
    return llmlingua(text, words) if name == "LLMLingua-2" else _sumy(name, text, words)


def main() -> None:
    name, texts, words = json.load(sys.stdin)
    with contextlib.redirect_stdout(sys.stderr):
        _summarize(name, " ".join(texts[0].split()[: 2 * words]), words)
        times = [seconds(partial(_summarize, name, text, words)) for text in texts]
    print(statistics.median(times))


if __name__ == "__main__":
    main()
