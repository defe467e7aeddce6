import pytest
from django.apps import apps
from django.db import connection
from django.db.backends.postgresql.compiler import SQLCompiler as Djangos
from django.db.models import Exists, OuterRef

from hosting.postgres.compiler import SQLCompiler as Ours


def queries(model):
    rows, links = model._base_manager.all(), [each.name for each in model._meta.concrete_fields if each.is_relation]
    yield from (rows, rows.select_related(), rows.select_related(*links).order_by("-pk", *links), rows.only("pk"))
    yield rows.filter(Exists(rows.filter(pk__lt=OuterRef("pk")))).values("pk", *links)


@pytest.mark.django_db
def test_our_compiler_writes_the_same_sql_as_djangos():
    assert connection.ops.compiler("SQLCompiler") is Ours
    for rows in (rows for model in apps.get_models() for rows in queries(model)):
        ours, djangos = (kind(rows.query.clone(), connection, "default").as_sql() for kind in (Ours, Djangos))
        assert ours == djangos
