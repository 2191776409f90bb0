from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0003_link_contestants"),
    ]

    operations = [
        migrations.AddField(
            model_name="contestant",
            name="crop",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="contestant",
            name="uncropped_photo",
            field=models.CharField(blank=True, max_length=64),
        ),
    ]
