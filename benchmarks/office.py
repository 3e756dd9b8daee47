"""PDF and Word files, built byte by byte, for tests and timings."""

import io
import zipfile
from collections.abc import Sequence

FONTS = {"roman": "Times-Roman", "bold": "Times-Bold", "mono": "Courier"}
WORD_NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def show(text: str, size: int = 11, font: str = "roman", rise: int = 0) -> str:
    escaped = text.replace("\\", r"\\").replace("(", r"\(").replace(")", r"\)")
    return f"/{font} {size} Tf {rise} Ts ({escaped}) Tj "


def put(x: float, y: float, *shown: str, turn: str = "1 0 0 1") -> str:
    return f"BT {turn} {x} {y} Tm {''.join(shown)}ET\n"


def column(lines: Sequence[str], x: float = 72, y: float = 700, size: int = 11, font: str = "roman") -> str:
    """Lines set one under another. An empty line leaves a gap."""
    return "".join(put(x, y - 1.2 * size * i, show(line, size, font)) for i, line in enumerate(lines) if line)


def pdf(*pages: str, trailer: str = "") -> bytes:
    fonts = "".join(
        f"/{key}<</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>"
        for key, name in FONTS.items()
    )
    kids = " ".join(f"{3 + 2 * i} 0 R" for i in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}/MediaBox[0 0 612 792]"
        f"/Resources<</Font<<{fonts}>>>>>>",
    ]
    for i, content in enumerate(pages):
        objects.append(f"<</Type/Page/Parent 2 0 R/Contents {4 + 2 * i} 0 R>>")
        objects.append(f"<</Length {len(content)}>>stream\n{content}\nendstream")
    parts, table, size = ["%PDF-1.4\n"], [], 9
    for number, body in enumerate(objects, 1):
        table.append(f"{size:010} 00000 n \n")
        parts.append(f"{number} 0 obj\n{body}\nendobj\n")
        size += len(parts[-1])
    parts += [f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n", *table]
    parts.append(f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{size}\n%%EOF\n")
    return "".join(parts).encode("cp1252", "replace")


def run(text: str, properties: str = "") -> str:
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*content: str, style: str | None = None, properties: str = "") -> str:
    named = f'<w:pStyle w:val="{style}"/>' if style else ""
    runs = "".join(part if part.startswith("<") else run(part) for part in content)
    return f"<w:p><w:pPr>{named}{properties}</w:pPr>{runs}</w:p>"


def docx(*body: str, styles: str = "", namespace: str = WORD_NAMESPACE) -> bytes:
    document = f'<w:document xmlns:w="{namespace}"><w:body>{"".join(body)}</w:body></w:document>'
    return zipped(
        {
            "word/document.xml": document,
            "word/styles.xml": f'<w:styles xmlns:w="{namespace}">{styles}</w:styles>',
        }
    )


def zipped(parts: dict[str, str]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()
