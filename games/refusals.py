"""The exceptions that refuse an action. A refused action changes nothing."""

from games.words import Words


class Refusal(Exception):
    code = "refused"

    def __init__(self, message: Words) -> None:
        super().__init__(message)
        self.message = message


class Malformed(Refusal):
    """The request is invalid in any state of the match."""

    code = "malformed"


class Forbidden(Refusal):
    """This role may not take the action."""

    code = "forbidden"


class Unknown(Refusal):
    """There is no such action, stage or match."""

    code = "unknown"


class Illegal(Refusal):
    """The action is valid, but the rules do not allow it now."""

    code = "illegal"


class Stale(Illegal):
    """The action was sent for a decision that is over."""

    code = "stale"
