import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("showrunner", "0006_audience"),
        ("tournaments", "0004_contestant_crop"),
    ]

    operations = [
        migrations.CreateModel(
            name="Leaderboard",
            fields=[
                (
                    "stage",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="showrunner.stage",
                    ),
                ),
                ("ranks", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Guest",
            fields=[
                ("id", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("number", models.PositiveIntegerField()),
                ("key", models.CharField(max_length=64)),
                ("name", models.CharField(max_length=40)),
                ("name_key", models.TextField()),
                ("is_approved", models.BooleanField(default=True)),
                (
                    "contestant",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.contestant",
                    ),
                ),
                (
                    "stage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="guests",
                        to="showrunner.stage",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("question", models.CharField(max_length=32)),
                ("choice", models.CharField(max_length=4)),
                ("sent", models.JSONField(default=list)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="showrunner.match",
                    ),
                ),
                (
                    "guest",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="audience.guest",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="guest",
            constraint=models.UniqueConstraint(
                fields=("stage", "name_key"), name="one_guest_a_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="guest",
            constraint=models.UniqueConstraint(fields=("key", "stage"), name="one_guest_a_key"),
        ),
        migrations.AddIndex(
            model_name="answer",
            index=models.Index(fields=["guest", "match"], name="answers_in_a_match"),
        ),
        migrations.AddConstraint(
            model_name="answer",
            constraint=models.UniqueConstraint(
                fields=("question", "guest"), name="one_answer_a_question"
            ),
        ),
    ]
