import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="booking",
            name="number",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="booking",
            name="tie",
            field=models.CharField(blank=True, max_length=8),
        ),
        migrations.AddField(
            model_name="contestant",
            name="on_roster",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="contestant",
            name="photo",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="contestant",
            name="place",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="Enrolment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "contestant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="enrolments",
                        to="tournaments.contestant",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="enrolments",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("tournament", "number"), name="one_contestant_a_number"
                    )
                ],
            },
        ),
    ]
