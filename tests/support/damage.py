"""The ways in which a stored chain goes bad. Each is followed by a restart's loss of memory."""

import json

from django.db import connection

from showrunner import journal
from showrunner.engine.chain import Event, canonical, digest
from showrunner.models import Entry, Stage
from tests.support.flushing import without_triggers


def not_json(entries):
    _last(entries).update(text='{"seq": 3, "at')


def not_text(entries):
    """Bytes that are not UTF-8, which only SQLite lets into a text column."""
    junk = "CAST(x'7bff00fe' AS TEXT)" if connection.vendor == "sqlite" else "'{'"
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE showrunner_entry SET text = {junk} WHERE id = %s", [entries.last().id]
        )


def a_list(entries):
    _rewrite_last(entries, [1, 2])


def without_its_data(entries):
    _rewrite_last(entries, json.loads(entries.last().text) | {"data": {}})


def edited(entries):
    _last(entries).update(text=entries.last().text.replace('"nonce":"', '"nonce":"0'))


def first_gone(entries):
    entries.filter(seq=1).delete()


def last_gone(entries):
    _last(entries).delete()


def all_gone(entries):
    entries.delete()


def rubbish_added(entries):
    last = entries.last()
    Entry.objects.create(chain=last.chain, seq=last.seq + 1, text="rubbish", hash="rubbish")


def against_the_rules(entries):
    chain = entries.last().chain
    journal.append(chain, journal.head_of(chain), [Event("red", "play", {"card": 99})], 0)
    _follow(chain)


IN_ANY_CHAIN = [not_json, not_text, a_list, without_its_data, edited, first_gone]
IN_A_MATCH = [*IN_ANY_CHAIN, last_gone, all_gone, rubbish_added, against_the_rules]


def damage(chain, how=not_json):
    if connection.vendor == "postgresql":
        # It alters no table that has checks put off.
        connection.check_constraints()
    with without_triggers():
        how(Entry.objects.filter(chain=chain).order_by("seq"))
    journal._cache = journal._Cache()


def damage_match(match_id, how=not_json):
    damage(journal.match_chain(match_id), how)
    return match_id


def _last(entries):
    return entries.filter(id=entries.last().id)


def _rewrite_last(entries, value):
    """With the hash that goes with it, so that only its shape is wrong."""
    _last(entries).update(text=canonical(value), hash=digest(canonical(value)))
    _follow(entries.last().chain)


def _follow(chain):
    head = journal.head_of(chain)
    Stage.objects.filter(match=chain.removeprefix("match:")).update(
        length=head.length, head=head.hash
    )
