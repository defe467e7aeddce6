"""A league's news, for the chronicle."""

from django.db.models import Q

NEWS = Q(action__in=("start_league", "start_on_time", "publish_round", "close_round", "close_on_time", "drop_out"))
