import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reading import blocks_of, source_of, texts_of

from gistree.errors import InputError

FIRST = "The harbour board met on Monday to discuss the old sea wall."
SECOND = "Repairs will take a year."
SURROUNDINGS = """<!doctype html><html><head><title>Gazette</title><style>p {{ color: red }}</style>
</head><body>
<header><a href="/">The Gazette</a><p>News since 1871</p></header>
<nav><a href="/a">Home</a></nav><div class="cookie-banner"><p>We use cookies on this site.</p></div>
{}
<div class="sidebar"><ul><li><a href="/b">Ten best beaches</a></li></ul></div>
<div id="comments"><p>I never liked that wall, and I have said so for years.</p></div>
<footer><p>All rights reserved.</p></footer><script>track()</script></body></html>"""


@pytest.mark.parametrize("wrapper", ["<article>{}</article>", "<main>{}</main>", "<div>{}</div>", "{}"])
def test_the_article_is_taken_from_a_page(wrapper):
    article = f"""<h1>Sea wall</h1><p>{FIRST}</p><pre>cost = 40</pre><h2>Next steps</h2>
    <table><tr><th>Year</th><td>2019</td></tr></table><ul><li>Buy stone</li><li>Hire masons</li></ul>
    <figure><img src="a.png"><figcaption>The wall in 1900.</figcaption></figure><p>{SECOND}</p>"""
    assert blocks_of(SURROUNDINGS.format(wrapper.format(article))) == [
        ("heading", "Sea wall"),
        ("paragraph", FIRST),
        ("heading", "Next steps"),
        ("item", "Buy stone"),
        ("item", "Hire masons"),
        ("paragraph", SECOND),
    ]


@pytest.mark.parametrize(
    ("html", "texts"),
    [
        ("<p>It is <del>safe</del><ins>unsafe</ins><!-- really -->.</p>", ["It is unsafe."]),
        ('<p>It fell.<span hidden> Or not.</span><b style="display: none">No.</b></p>', ["It fell."]),
        ("<p>Run <code>make</code> &amp; <a>wait</a>\n  <b>here</b>.</p>", ["Run make & wait here."]),
        ('<p>It holds 10<sup>6</sup> m<sup>3</sup>.<sup><a href="#n">4</a></sup></p>', ["It holds 10⁶ m³."]),
        ("<p>The 4<sup>th</sup> wall<sup>[1]</sup> fell.<sup>2</sup></p>", ["The 4th wall fell."]),
        (f"{FIRST}<br><br>{SECOND}", [FIRST, SECOND]),
        ("<p>It was mended by<br>the board.</p>", ["It was mended by the board."]),
        (f"<table><tr><td><p>{FIRST}</p><p>{SECOND}</p></td></tr></table>", [FIRST, SECOND]),
        (f"<html><body><p>{FIRST}</p></body></html><p>{SECOND}</p>", [FIRST, SECOND]),
        (f"<body><form><p>{FIRST}</p><p>{SECOND}</p></form></body>", [FIRST, SECOND]),
        (
            f'<p>{FIRST}</p><p>See <a href="/r">the report of the engineer</a>.</p>',
            [FIRST, "See the report of the engineer."],
        ),
        ("<p>Use &lt;script&gt; with\x08 care.</p>", ["Use <script> with care."]),
    ],
)
def test_html_reads_as_a_browser_shows_it(html, texts):
    assert texts_of(html, "page.html") == texts


@pytest.mark.parametrize(
    ("head", "encoding"),
    [('<meta charset="iso-8859-1">', "cp1252"), ("", "utf-8"), ("", "utf-16"), ("", "utf-8-sig")],
)
def test_a_page_names_its_own_encoding(head, encoding):
    data = f"<html><head>{head}</head><p>The café’s wall fell.</p>".encode(encoding)
    assert texts_of(data, "page.html") == ["The café’s wall fell."]


def test_markdown_keeps_prose_only():
    text = f"""---
title: Wall
---
# Sea wall {{#wall}}

[![build](badge.svg)](ci)

The *harbour* board met on [Monday](https://example.org)
to discuss the old ~~new~~ sea wall.[^1] <!-- check -->

```python
cost = 40
```

    indented(code)

| Year | Cost |
|---|---|
| 2019 | 40 |

1. Buy `stone`
   - [x] Ask for quotes

> [!NOTE]
> {SECOND}

<details><summary>More</summary>Masons are scarce.</details>

[^1]: A note.
"""
    assert blocks_of(text, "a.md") == [
        ("heading", "Sea wall"),
        ("paragraph", FIRST),
        ("item", "Buy stone"),
        ("item", "Ask for quotes"),
        ("paragraph", SECOND),
        ("heading", "More"),
        ("paragraph", "Masons are scarce."),
    ]


@pytest.mark.parametrize(
    ("markdown", "texts"),
    [
        (f'+++\ntitle = "Wall"\n+++\n{FIRST}', [FIRST]),
        (f"---\n\n{FIRST}\n\n---\n\n{SECOND}", [FIRST, SECOND]),
        (
            f"A <script> tag or a List<String> is text.\n\n{SECOND}",
            ["A <script> tag or a List<String> is text.", SECOND],
        ),
        (f"The <s> token starts it.\n\n{SECOND}", ["The <s> token starts it.", SECOND]),
        (
            "".join(f"{'  ' * depth}- Level {depth}\n" for depth in range(15)),
            [f"Level {n}" for n in range(15)],
        ),
    ],
)
def test_markdown_loses_no_prose(markdown, texts):
    assert texts_of(markdown, "a.md") == texts


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.html", "<div>" * 5000 + FIRST, "250 levels of nesting"),
        ("a.md", ">" * 5000 + FIRST, "100 levels of nesting"),
        ("a.html", '<div id="app"></div><script>start()</script>', "no prose"),
        ("a.md", "```\ncode\n```", "no prose"),
    ],
    ids=["deep html", "deep markdown", "script", "code"],
)
def test_the_cause_is_named(name, text, cause):
    with pytest.raises(InputError, match=cause):
        source_of(text, name)


PARTS = [
    *"<p> </p> <li> <table> <td> <sup> </sup> <br> <h1> <!-- --> <a> <body> # * ``` [^1] [^1]: | ^[".split(),
    "\n",
]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(PARTS) | st.text(max_size=6), max_size=20), st.sampled_from(["a.md", "a.html"])
)
def test_any_markup_gives_well_formed_blocks_or_an_input_error(parts, name):
    try:
        source = source_of("".join(parts), name)
    except InputError:
        return
    texts = [source.text[block.start : block.end] for block in source.blocks]
    assert "\n\n".join(texts) == source.text
    assert all(text and text == " ".join(text.split()) for text in texts)
    assert source.pages == ()
