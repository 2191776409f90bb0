import pytest
from django.core.files.uploadedfile import SimpleUploadedFile


@pytest.fixture
def uploads(settings, tmp_path):
    """Gives the names of the files that are stored."""
    settings.MEDIA_ROOT = tmp_path / "uploads"
    return lambda: {path.name for path in tmp_path.glob("uploads/*")}


@pytest.fixture
def post(console, uploads, django_capture_on_commit_callbacks):
    def post(path, picture=None, **fields):
        if picture is not None:
            fields["picture"] = SimpleUploadedFile("../../mine.png", picture)
        with django_capture_on_commit_callbacks(execute=True):
            return console.post(path, fields)

    return post


@pytest.fixture
def send(post, stage):
    """Sends one of the forms of the stage's Branding page."""

    def send(part, picture=None, **fields):
        return post(f"/stages/{stage.id}/branding/", picture, part=part, **fields)

    return send
