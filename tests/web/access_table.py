"""Who is let in at each route and socket. `test_access` fails on one that is missing here."""

HOST = {"signed-in host"}
TOKEN = {"host token"}
KEYS = {"red key", "blue key", "table key", "house key", "broadcast key"}
DEVICES = {"red device", "blue device", "table device"}
STRANGERS = {"stranger", "another stage's red key", "another stage's red device"}
STRANGERS |= {"another stage's guest", "removed guest"}
GUESTS = {"guest's key", "guest's phone"}
EVERYONE = HOST | TOKEN | KEYS | DEVICES | GUESTS | STRANGERS

# `{role}` is Red's. `{key}` is whichever key the caller holds.
WATCHERS = {"house key", "broadcast key"}

ROUTES = {
    **dict.fromkeys(["/healthz", "/ping", "/rules/{name}/", "/join", "/sign-in/"], EVERYONE),
    "/sign-out/": EVERYONE,
    "/api/{rest}": set(),
    # These are credentials in themselves, and are tried with ones that were never given out.
    "/seat/{link}/": set(),
    "/try/{key}/": set(),
    "/g/{code}": set(),
    "/sign-in/{token}/": HOST,
    "/play/{stage_id}/{role}/": {"red device"},
    "/play/{stage_id}/{role}/actions/{type_}": {"red device"},
    "/play/{stage_id}/{role}/rules": {"red device"},
    "/play/{stage_id}/red/again": set(),  # only on a practice table, and this is a real stage
    "/play/{stage_id}/red/another": {"red device"},
    "/watch/{key}/": WATCHERS,
    "/watch/{key}/ready.svg": WATCHERS,
    "/watch/{key}/vmix.json": WATCHERS,
    "/guest/{stage_id}/": {"guest's phone"},
    "/guest/{stage_id}/actions/predict": {"guest's phone"},
    "/api/v1/stages/{stage_id}": TOKEN | KEYS | {"guest's key"},
    "/api/v1/stages/{stage_id}/guests": TOKEN | {"house key"},
    "/api/v1/stages/{stage_id}/actions/predict": {"guest's key"},
    "/api/v1/stages/{stage_id}/actions/{type_}": TOKEN | {"red key", "blue key"},
    **dict.fromkeys(
        [
            "/api/v1/stages",
            "/api/v1/stages/{stage_id}/matches",
            "/api/v1/stages/{stage_id}/tournament",
            "/api/v1/stages/{stage_id}/tournament/next",
            "/api/v1/matches/{match_id}/audit",
        ],
        TOKEN,
    ),
    **dict.fromkeys(
        [
            "/",
            "/hosts/",
            "/hosts/new",
            "/hosts/password",
            "/hosts/token",
            "/hosts/{host_id}/link",
            "/hosts/{host_id}/turn-off",
            "/hosts/{host_id}/revoke",
            "/stages/{stage_id}/",
            "/stages/{stage_id}/actions/{type_}",
            "/stages/{stage_id}/stand-in",
            "/stages/{stage_id}/settings",
            "/stages/{stage_id}/set-up/",
            "/stages/{stage_id}/pairing",
            "/stages/{stage_id}/pairing/{role}",
            "/stages/{stage_id}/address",
            "/stages/{stage_id}/links",
            "/stages/{stage_id}/links/broadcast",
            "/stages/{stage_id}/keys",
            "/stages/{stage_id}/guests/",
            "/stages/{stage_id}/guests/roster",
            "/stages/{stage_id}/guests/arrivals",
            "/stages/{stage_id}/guests/actions/{type_}",
            "/matches/{match_id}/",
            "/matches/{match_id}/replay",
            "/matches/{match_id}/replay/air",
            "/matches/{match_id}/report",
            "/matches/{match_id}/audit.json",
            "/matches/{match_id}/audit.csv",
            "/stages/{stage_id}/trail",
            "/stages/{stage_id}/trail.json",
            "/stages/{stage_id}/branding/",
            "/stages/{stage_id}/obs/{role}/{layout}",
            "/practice/play",
            "/practice/watch",
            "/practice/guests/",
            "/roster/",
            "/roster/preview",
            "/roster/import",
            "/roster/clear",
            "/roster/{contestant_id}/",
            "/roster/{contestant_id}/remove",
            "/roster/{contestant_id}/photo",
            "/roster/{contestant_id}/crop",
            "/results/",
            "/results/close/",
            "/results/evenings/{number}/",
            "/results/evenings/{number}/close",
            "/results/evenings/{number}/zip",
            "/results/evenings/{number}/photos",
            "/damaged/matches/{match_id}/",
            "/damaged/tournaments/{tournament_id}/",
            "/tournaments/",
            "/tournaments/new/",
            "/tournaments/new/estimate",
            "/tournaments/{tournament_id}/",
            "/tournaments/{tournament_id}/entrants/",
            "/tournaments/{tournament_id}/rounds/{field}/",
            "/tournaments/{tournament_id}/ties/{key}/",
            "/tournaments/{tournament_id}/trail/",
            "/tournaments/{tournament_id}/export.json",
            "/tournaments/{tournament_id}/actions/{type_}",
            "/stages/{stage_id}/tournament/actions/next",
        ],
        HOST,
    ),
}

SOCKETS = {
    "/stages/{stage_id}/socket": HOST,
    "/play/{stage_id}/{role}/socket": {"red device"},
    "/watch/{key}/socket": WATCHERS,
    "/guest/{stage_id}/socket": {"guest's phone"},
}
