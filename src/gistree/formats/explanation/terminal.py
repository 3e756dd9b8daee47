"""The marks as text, in the notation of `git diff --word-diff`."""

import re

from gistree.formats.explanation.marks import Mark, sentence_marks
from gistree.summary.result import Summary

_GREEN, _RED, _YELLOW, _DIM = "32", "31", "33", "2"
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def write_marks(summary: Summary, colour: bool = False) -> str:
    """Each source sentence that the summary draws on, with its cuts, replacements and reasons."""

    def paint(text: str, code: str) -> str:
        text = _CONTROL.sub("\ufffd", re.sub(r"\s+", " ", text))
        return f"\x1b[{code}m{text}\x1b[0m" if colour else text

    def show(mark: Mark) -> str:
        if mark.fate == "kept":
            return paint(mark.text, _GREEN)
        shown = paint(mark.text.replace(mark.text.strip(), f"[-{mark.text.strip()}-]"), _RED)
        return shown + (paint(f"{{+{mark.replacement}+}}", _YELLOW) if mark.replacement else "")

    document = summary.document
    lines = [paint("In the source, with [-cuts-] and {+replacements+}:", _DIM)]
    for number, marks in sentence_marks(summary).items():
        page = document.source.page(document.sentences[number].start)
        lines += ["", (paint(f"(page {page}) ", _DIM) if page else "") + "".join(map(show, marks))]
        stretches: dict[str, str] = {}
        for mark in marks:
            for reason in mark.reasons:
                stretches[reason] = stretches.get(reason, "") + mark.text
        for reason, text in stretches.items():
            words = text.split()
            opening = " ".join(words[:6]) + ("…" if len(words) > 6 else "")
            lines.append("    " + paint(f"“{opening}” stays as the {reason}", _DIM))
    return "\n".join(lines)
