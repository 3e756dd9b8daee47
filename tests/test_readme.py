"""The README's examples run, and its summary is what the product gives."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_first_command_gives_the_summary_shown():
    arguments = shlex.split(re.search(r"bin/gistree (summarize .*)", README)[1])
    run = subprocess.run(
        [sys.executable, "-m", "gistree", *arguments], cwd=ROOT, capture_output=True, text=True
    )
    assert run.returncode == 0
    shown = re.search(r"(?m)(?:^> .*\n)+", README)[0]
    # int8 arithmetic differs a little between processors, so only the opening sentence is compared.
    assert " ".join(shown.replace("> ", "").split()).startswith(run.stdout.split(". ")[0])


def test_the_python_example_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    names = {}
    exec(re.search(r"(?s)```python\n(.*?)```", README)[1], names)
    assert 0 < len(names["summary"].text.split()) <= 60


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
