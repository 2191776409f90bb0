"""Fills the database in the environment with copies of the match that it holds."""

import os
import sys

import django

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "showrunner.settings"
    django.setup()
    from django.db import connection

    from showrunner import journal
    from showrunner.lib import db
    from showrunner.models import Match

    played = Match.objects.exclude(ended="").get()
    fields = {f.attname: getattr(played, f.attname) for f in Match._meta.fields if f.name != "id"}
    with db.writing(), connection.cursor() as cursor:
        copies = (Match(id=f"copy{n}", **fields) for n in range(int(sys.argv[1]) - 1))
        Match.objects.bulk_create(copies, batch_size=500)
        cursor.execute(
            "INSERT INTO showrunner_entry (chain, seq, text, hash, seed) "
            "SELECT 'match:' || m.id, e.seq, e.text, e.hash, e.seed "
            "FROM showrunner_match m, showrunner_entry e WHERE m.id <> %s AND e.chain = %s",
            [played.id, journal.match_chain(played.id)],
        )
        print(cursor.rowcount)
