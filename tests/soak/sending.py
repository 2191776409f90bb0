"""Sending to servers that come and go, and checking what they said they had stored."""

import http.client
import json
from collections import Counter

from showrunner.engine.verify import verify
from tests.support.api import Api
from tests.support.waiting import until


class Sender:
    """Its `api` sends again, to any of the servers, whatever gets no clear answer."""

    def __init__(self, servers, random):
        self.servers, self.random = servers, random
        self.api = Api(self._send, servers[0].api.token)
        self.counts = Counter()
        self.actions = 0

    def new_id(self):
        self.actions += 1
        return str(self.actions)

    def check(self, match_id, acknowledged):
        """The match's journal must hold the acknowledged actions, in order, and no others."""
        export = self.api.send("GET", f"matches/{match_id}/audit")
        verify(export.content)
        entries = export.ok()["entries"]
        journal = [_as_action(entry) for entry in entries if "id" in entry["data"]]
        assert journal == acknowledged, json.dumps({"journal": journal, "answers": acknowledged})
        self.counts.update(
            {
                "matches verified": 1,
                "actions acknowledged, each once in the journal": len(acknowledged),
                "clocks that ran out": sum(entry["kind"] == "timeout" for entry in entries),
                "pauses for an outage": sum(entry["kind"] == "pause" for entry in entries),
            }
        )

    def _send(self, method, path, headers, body):
        tries = 0

        def attempt():
            nonlocal tries
            tries += 1
            try:
                answer = self.random.choice(self.servers).api.transport(method, path, headers, body)
            except (OSError, http.client.HTTPException):
                return None
            return answer.status != 503 and answer

        answer = until(attempt, 120, f"an answer to {path}")
        self.counts["actions that had to be sent again"] += method == "POST" and tries > 1
        return answer


def _as_action(entry):
    fields = {
        name: entry["data"][name] for name in ("id", "card", "amount") if name in entry["data"]
    }
    return {"role": entry["actor"], "type": entry["kind"], **fields}
