from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("showrunner", "0004_contestants"), ("tournaments", "0003_link_contestants")]

    operations = [migrations.RemoveField(model_name="stage", name="photos")]
