"""The text of a match's pages."""

import csv
import html
import io
import re

from showrunner import stages
from showrunner.stages import pairing
from showrunner.web import access


def text(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def page(client, path):
    answer = client.get(path)
    assert answer.status_code == 200, path
    return answer.text


def tablet(client, stage, seat):
    """Pairs a device, and gives a function that loads its page. Call it before the match."""
    with stages.changing(stage.id) as change:
        cookie = pairing.pair(change, seat, "Chrome").cookie

    def load():
        client.cookies[access.SEAT_COOKIE] = cookie
        return page(client, f"/play/{stage.id}/{seat}/")

    return load


def cards_on(markup):
    """The labels of the cards on a tablet's table."""
    return re.findall(r'aria-label="([^"]*)"', markup.partition('class="table"')[2])[:3]


def turn_by_turn(console, match):
    table = page(console, f"/matches/{match}/report").partition('<table class="list turns">')[2]
    rows = re.findall(r"<tr>(.*?)</tr>", table.partition("</table>")[0], re.S)
    return [[text(cell) for cell in re.findall(r"<t[hd].*?</t[hd]>", row, re.S)] for row in rows]


def sheet(console, match):
    content = console.get(f"/matches/{match}/audit.csv").content.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(content)))


def feed(client, stage):
    (row,) = client.get(f"{stage.path('house')}vmix.json").json()
    return row


def filled(row):
    return {key: value for key, value in row.items() if value}
