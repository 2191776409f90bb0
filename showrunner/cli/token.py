from argparse import ArgumentParser, Namespace

from games.refusals import Refusal
from showrunner.cli import Failure, startup


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the host whom the audit trail will name")


def run(options: Namespace) -> None:
    startup.open_database()
    from showrunner import accounts

    with startup.using_database():
        try:
            user = accounts.named(options.name)
        except Refusal as refusal:
            raise Failure(refusal.message) from None
        if not user.is_active:
            raise Failure(f"the account {user.username} has been turned off.")
        print(accounts.new_token(user))
