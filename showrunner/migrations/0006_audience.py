from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("showrunner", "0005_remove_stage_photos"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="turn_results",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="stage",
            name="answers_version",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="stage",
            name="approves_names",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="stage",
            name="audience_code",
            field=models.CharField(blank=True, db_index=True, max_length=8),
        ),
        migrations.AddField(
            model_name="stage",
            name="audience_open",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="stage",
            name="doors_closed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="stage",
            name="guests_joined",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="stage",
            name="guests_version",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="stage",
            name="is_result_off_air",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="stage",
            name="question",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AddField(
            model_name="stage",
            name="wifi_address",
            field=models.CharField(blank=True, max_length=255),
        ),
        migrations.AddField(
            model_name="stage",
            name="wifi_name",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AddField(
            model_name="stage",
            name="wifi_password",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AlterField(
            model_name="stage",
            name="slate",
            field=models.CharField(blank=True, max_length=24),
        ),
    ]
