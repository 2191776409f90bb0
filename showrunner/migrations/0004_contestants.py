import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("showrunner", "0003_heartbeat"),
        ("tournaments", "0002_contestants"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="blue_contestant",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tournaments.contestant",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="blue_games",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="blue_score",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="red_contestant",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tournaments.contestant",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="red_games",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="red_score",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="ruled_winner",
            field=models.CharField(blank=True, max_length=8),
        ),
        migrations.AddField(
            model_name="match",
            name="ruling",
            field=models.CharField(blank=True, max_length=16),
        ),
        migrations.AddField(
            model_name="stage",
            name="seat_photos",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="stage",
            name="cleared",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="match",
            name="stage",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="matches",
                to="showrunner.stage",
            ),
        ),
    ]
