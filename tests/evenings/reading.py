"""Results as a host reads them: on the page, and in the zip."""

import csv
import html
import io
import re
import zipfile


def plain(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def rows(page, *cells):
    """Those cells of each row of the Results page, oldest first, by their classes."""
    body = page.partition("<tbody>")[2].partition("</tbody>")[0]
    return [
        tuple(plain(re.search(rf'<td class="[^"]*\b{c}\b.*?</td>', row, re.S)[0]) for c in cells)
        for row in reversed(body.split("<tr")[1:])
    ]


def close(console, number=1):
    return console.post(f"/results/evenings/{number}/close", follow=True)


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def download(console, number=1):
    return unzipped(console.get(f"/results/evenings/{number}/zip").getvalue())


def table(files, name, *columns):
    found = csv.DictReader(io.StringIO(files[name].decode("utf-8-sig")))
    return [tuple(row[column] for column in columns) for row in found]
