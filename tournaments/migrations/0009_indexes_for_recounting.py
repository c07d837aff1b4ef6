import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("club", "0003_aliases_and_merged_players"),
        ("tournaments", "0008_uploads_and_imports"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField(
            model_name="game",
            name="season",
            field=models.ForeignKey(
                db_index=False,
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="games",
                to="club.season",
                verbose_name="season",
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="player",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="seats",
                to="club.player",
                verbose_name="player",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["season", "in_rating", "winner"], name="tournaments_season__fde21d_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                fields=["player", "game", "number", "role"], name="tournaments_player__a5ebf5_idx"
            ),
        ),
    ]
