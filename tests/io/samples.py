"""Letters, pictures and archives for the tests of files."""

import io
import zipfile

import numpy as np
from PIL import Image

import lettersgda as lg

L = np.zeros((28, 28), np.uint8)
L[4:24, 6:9], L[21:24, 6:20], L[4, 9] = 255, 255, 100


def stroke(number):
    """A drawing that differs from that of every other number."""
    return lg.Drawing.from_strokes([[(0, 0), (number, 1), (3, 7)]])


def picture_bytes(array, kind="PNG", **options):
    Image.fromarray(array).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def write_page(path, rows, strays=()):
    """A clean page with a row for each string of capitals, and a blot at each (row, column) of `strays`."""
    page = np.zeros((70 * len(rows) + 80, 560))
    for row, labels in enumerate(rows):
        for column, label in enumerate(labels):
            drawing = lg.starter().select(label).drawings[column]
            page[20 + 70 * row :, 20 + 65 * column :][:36, :36] = drawing.rasterize(36, 2)
    for row, column in strays:
        page[20 + 70 * row :, 20 + 65 * column :][:36, :36] = (
            lg.starter().select("X").drawings[0].rasterize(36, 2)
        )
    path.write_bytes(picture_bytes((250 - 200 * page).astype(np.uint8)))
    return path


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def write_folder(path, files):
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content)
    return path


def write_workbook(path, sheets):
    """The least that makes an .ods or an .xlsx, from the rows of each named sheet."""
    return write_zip(path, _ods(sheets) if path.suffix == ".ods" else _xlsx(sheets))


def _ods(sheets):
    def cell(value):
        kind, field = ("string", "string-value") if isinstance(value, str) else ("float", "value")
        return f'<table:table-cell office:value-type="{kind}" office:{field}="{value}"/>'

    tables = "".join(
        f'<table:table table:name="{name}">{_rows(rows, "table:table-row", cell)}</table:table>'
        for name, rows in sheets.items()
    )
    return {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"<office:spreadsheet>{tables}</office:spreadsheet>",
    }


def _xlsx(sheets):
    def cell(value):
        return f'<c t="{"str" if isinstance(value, str) else "n"}"><v>{value}</v></c>'

    def links(targets, kind):
        kind = f"http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}"
        each = (
            f'<Relationship Id="{key}" Type="{kind}" Target="{target}"/>' for key, target in targets.items()
        )
        return f"<Relationships>{''.join(each)}</Relationships>"

    listed = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
    return {
        "_rels/.rels": links({"book": "xl/workbook.xml"}, "officeDocument"),
        "xl/workbook.xml": f"<workbook><sheets>{listed}</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": links({name: f"worksheets/{name}.xml" for name in sheets}, "worksheet"),
    } | {
        f"xl/worksheets/{name}.xml": f"<worksheet><sheetData>{_rows(rows, 'row', cell)}</sheetData></worksheet>"
        for name, rows in sheets.items()
    }


def _rows(rows, tag, cell):
    return "".join(f"<{tag}>{''.join(map(cell, row))}</{tag}>" for row in rows)
