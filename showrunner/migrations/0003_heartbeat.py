from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("showrunner", "0002_append_only"),
    ]

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.BigIntegerField()),
                ("skew_ms", models.BigIntegerField()),
            ],
        ),
    ]
