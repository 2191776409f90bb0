"""The backup file: a zip of a manifest, each table's rows as lines of JSON, and the files."""

import json
import lzma
import os
import shutil
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

FORMAT = 1
MANIFEST = "showrunner-backup.json"
SECRET_KEY = "secret-key"
UPLOADS = "uploads"

# What zipfile and json raise, depending on which byte is wrong.
_DAMAGE = (
    *(BadZipFile, EOFError, KeyError, OSError, RuntimeError, TypeError, ValueError),
    *(lzma.LZMAError, zlib.error),
)


class Unusable(Exception):
    """Why a backup cannot be made or restored, in one line."""


@dataclass
class Manifest:
    format: int = FORMAT
    migrations: list[str] = field(default_factory=list)
    """The applied migrations, as `app.name`. They define the tables' columns."""
    columns: dict[str, list[str]] = field(default_factory=dict)
    """By table."""
    files: list[str] = field(default_factory=list)
    """Paths in the data folder."""


class Writer:
    def __init__(self, zipped: ZipFile) -> None:
        self._zipped = zipped
        self.manifest = Manifest()

    def add_table(self, table: str, columns: list[str], rows: Iterable[Sequence[Any]]) -> None:
        self.manifest.columns[table] = columns
        with self._zipped.open(_member(table), "w", force_zip64=True) as member:
            for row in rows:
                member.write(json.dumps(row, default=str).encode() + b"\n")

    def add_file(self, name: str, content: bytes) -> None:
        self.manifest.files.append(name)
        self._zipped.writestr(name, content)

    def add_uploads(self, folder: Path) -> None:
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            with suppress(FileNotFoundError):  # the host has just replaced it
                name = f"{UPLOADS}/{path.relative_to(folder).as_posix()}"
                self.add_file(name, path.read_bytes())


class Reader:
    def __init__(self, zipped: ZipFile, manifest: Manifest) -> None:
        self._zipped = zipped
        self.manifest = manifest

    def rows(self, table: str) -> Iterator[list[Any]]:
        with self._zipped.open(_member(table)) as member:
            yield from map(json.loads, member)

    def unpack_files(self, folder: Path) -> None:
        for name in self.manifest.files:
            path = folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)
            with self._zipped.open(name) as member, path.open("wb") as file:
                shutil.copyfileobj(member, file)


@contextmanager
def writing(path: Path) -> Iterator[Writer]:
    """The file appears whole or not at all, and only its owner can read it."""
    if path.exists() and not _is_backup(path):
        raise Unusable(f"{path} is there already, and is not a backup. Choose another name.")
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".backup-")
    try:
        with os.fdopen(handle, "wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED) as zipped:
                writer = Writer(zipped)
                yield writer
                zipped.writestr(MANIFEST, json.dumps(vars(writer.manifest), indent=1))
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


@contextmanager
def reading(path: Path) -> Iterator[Reader]:
    """Reads the whole zip first, so that damage is found before anything is restored."""
    with path.open("rb") as file:
        try:
            zipped = ZipFile(file)
            manifest = _manifest(zipped)
            for name in (*map(_member, manifest.columns), *manifest.files):
                with zipped.open(name) as member:
                    while member.read(2**20):
                        pass
        except _DAMAGE:
            raise Unusable(f"{path} is damaged, or is not a Showrunner backup.") from None
        yield Reader(zipped, manifest)


def _manifest(zipped: ZipFile) -> Manifest:
    found = json.loads(zipped.read(MANIFEST))
    if found["format"] > FORMAT:
        raise Unusable("this backup was made by a later version of Showrunner.")
    manifest = Manifest(**found)
    for name in manifest.files:
        parts = Path(name).parts
        if name != SECRET_KEY and (parts[:1] != (UPLOADS,) or ".." in parts):
            raise ValueError(name)
    return manifest


def _is_backup(path: Path) -> bool:
    with suppress(*_DAMAGE), ZipFile(path) as zipped:
        return MANIFEST in zipped.namelist()
    return False


def _member(table: str) -> str:
    return f"tables/{table}.jsonl"
