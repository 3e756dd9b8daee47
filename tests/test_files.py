import os
import unicodedata

import pytest
from reading import source_of, texts_of

from benchmarks.office import column, docx, paragraph, pdf
from gistree.errors import InputError, OptionError
from gistree.files import write_atomically
from gistree.readers import as_source, limits, read

TEXT = "The café’s wall fell.\n\nIt was old.\n"


@pytest.mark.parametrize(
    ("data", "encoding"),
    [
        (TEXT.encode("utf-8-sig"), None),
        (TEXT.replace("\n", "\r\n").encode(), None),
        (TEXT.replace("\n", "\r").encode(), None),
        (unicodedata.normalize("NFD", TEXT).encode(), None),
        (TEXT.encode("utf-16"), "utf-16"),
        (TEXT.encode("cp1252"), "cp1252"),
    ],
)
def test_however_it_was_saved_a_text_reads_the_same(data, encoding):
    assert source_of(data, encoding=encoding) == as_source(TEXT)


@pytest.mark.parametrize(
    "data",
    [TEXT.encode("utf-16"), "Plain.".encode("utf-16-le"), TEXT.encode("cp1252"), b"\x89PNG\r\n\x1a\n\0"],
)
def test_another_encoding_is_never_guessed(data):
    with pytest.raises(InputError, match=r"a\.txt: .*binary.*--encoding"):
        source_of(data, "a.txt")


@pytest.mark.parametrize(
    "data",
    [pdf(column(["It fell."])), docx(paragraph("It fell.")), b"<!DOCTYPE html><p>It fell.</p>"],
    ids=["pdf", "docx", "html"],
)
def test_a_file_without_a_suffix_is_known_by_its_first_bytes(data):
    assert texts_of(data) == ["It fell."]


def test_a_named_format_wins(tmp_path):
    path = tmp_path / "NOTES.MD"
    path.write_text("It *fell*.")
    assert as_source(path).text == "It fell."
    assert read(path, format="text").text == "It *fell*."


def test_a_string_is_text_and_is_never_changed():
    assert as_source("\ufeffnotes.md\r\n").text == "\ufeffnotes.md\r\n"


def test_bad_arguments(tmp_path):
    with pytest.raises(InputError, match="No such file"):
        read(tmp_path / "absent.txt")
    with pytest.raises(InputError, match="not bytes"):
        as_source(b"It fell.")
    with pytest.raises(InputError, match="RTF"):
        source_of(rb"{\rtf1 It fell.}")
    with pytest.raises(OptionError, match="unknown encoding"):
        source_of(TEXT, encoding="klingon")
    with pytest.raises(OptionError, match="unknown format"):
        source_of(TEXT, format="epub")


@pytest.mark.parametrize("limit", ["FILE_BYTES", "CHARACTERS"])
def test_size_limits(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 10)
    assert source_of("It fell.").text == "It fell."
    with pytest.raises(InputError, match="the limit is 10"):
        source_of(TEXT)


def test_a_failed_write_leaves_the_old_file(tmp_path):
    def parts():
        yield "new"
        raise OSError(28, "No space left on device")

    path = tmp_path / "out.txt"
    path.write_text("old")
    with pytest.raises(OSError, match=r"No space.*out\.txt"):
        write_atomically(path, parts())
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_a_write_keeps_links_and_permissions(tmp_path):
    path, link = tmp_path / "out.txt", tmp_path / "link.txt"
    path.touch(0o600)
    link.symlink_to(path)
    write_atomically(link, "new")
    assert link.is_symlink()
    assert path.read_text() == "new"
    assert path.stat().st_mode & 0o777 == 0o600
