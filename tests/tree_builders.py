"""Small documents with trees, for the tests of tree files, parsers and scores."""

from dataclasses import replace

from hypothesis import strategies as st

from gistree.document import Node
from gistree.formats.assembly import Assembly
from gistree.tiling.search import split_all

RELATIONS = ["joint", "Same-Unit", "cause", "a & <b>", 'said "so"', "list (mn)", "x_m"]
TROUBLE = [
    "&",
    "<",
    ">",
    "&amp;",
    "_!",
    "_!)",
    "))",
    "(",
    "_",
    "!",
    "<P>",
    "\u2060",
    "#",
    "ü",
    "中",
    "a",
    " ",
    "]]>",
]


def document_of(segments, *nodes):
    """A document over these EDUs. Without nodes, its tree is right-branching."""
    document = Assembly().document(segments, [])
    size = len(document.edus)
    tree = [Node(*node) for node in nodes] or [Node(i, i + 1, size) for i in range(size - 1)]
    return replace(document, tree=tuple(tree))


def texts_of(document):
    return [document.text_of(edu) for edu in document.edus]


def is_binary_tree(document):
    spans = {(node.start, node.end): node for node in document.tree}
    rebuilt = split_all(0, len(document.edus), lambda i, j: spans[i, j].split)
    return rebuilt == [node[:3] for node in document.tree]


@st.composite
def documents(draw):
    words = st.lists(st.sampled_from(TROUBLE), min_size=1, max_size=6).map(
        lambda p: " ".join("".join(p).split())
    )
    segments = draw(st.lists(words.filter(bool), min_size=1, max_size=9))
    labels = st.just((None, None)) | st.tuples(
        st.sampled_from(["NS", "SN", "NN"]), st.sampled_from(RELATIONS)
    )
    splits = split_all(0, len(segments), lambda i, j: draw(st.integers(i + 1, j - 1)))
    return document_of(segments, *((*split, *draw(labels)) for split in splits))
