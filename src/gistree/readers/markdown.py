"""Markdown, read by way of its HTML so that the HTML inside it is read too."""

import re
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from gistree.document import Source
from gistree.readers import limits
from gistree.readers.markup import parse_html, prune, runs
from gistree.readers.prose import assemble

_FRONT_MATTER = re.compile(
    r"\A\s*(?:---[ \t]*\n(?=(?:#.*\n)*[\w\"'$ -]+:)(?s:.*?)\n(?:---|\.\.\.)"
    r"|\+\+\+[ \t]*\n(?s:.*?)\n\+\+\+)[ \t]*$",
    re.MULTILINE,
)
_INLINE_TAG = re.compile(
    r"<!--|</?(?:a|abbr|b|br|cite|code|del|em|font|i|img|ins|kbd|mark|p|picture|s|small|source|span|strike"
    r"|strong|sub|sup|tt|u|var)[\s/>]",
    re.IGNORECASE,
)
_DELETIONS = {"<s>", "<del>", "<strike>"}
_TASK_OR_ALERT = re.compile(r"\A\[(?:[ xX]|![A-Z]+)\](?:\s|$)")
_HEADING_ID = re.compile(r"\{#[\w-]+\}$")


def read_markdown(text: str) -> Source:
    """The prose of CommonMark with GitHub's tables, strikethrough and footnotes."""
    # The parser skips what lies deeper than maxNesting, so it is set just past the limit that refuses it.
    parser = MarkdownIt("commonmark", {"maxNesting": limits.MARKDOWN_NESTING + 2})
    parser.enable(["table", "strikethrough"]).use(footnote_plugin)
    tokens = parser.parse(_FRONT_MATTER.sub("", text))
    for token in tokens:
        limits.check(token.level, limits.MARKDOWN_NESTING, "levels of nesting")
        if token.children:
            _tidy(token.children)
    root = parse_html(parser.renderer.render(tokens, parser.options, {}))
    prune(root)
    return assemble(run.passage for run in runs(root))


def _tidy(inline: list[Token]) -> None:
    inline[0].content = _TASK_OR_ALERT.sub("", inline[0].content)
    inline[-1].content = _HEADING_ID.sub("", inline[-1].content)
    tags = [token for token in inline if token.type == "html_inline"]
    closed = {tag.content.lower().replace("/", "") for tag in tags if tag.content.startswith("</")}
    for tag in tags:
        # In a sentence, "List<String>" and "the <script> tag" are words and not markup.
        if not _INLINE_TAG.match(tag.content) or tag.content.lower() in _DELETIONS - closed:
            tag.content = escape(tag.content)
