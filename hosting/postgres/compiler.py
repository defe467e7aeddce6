"""Django's SQL compiler, remembering each table's columns.

Pages and actions read a few wide rows with `select_related`, and naming their columns afresh for every query is a large
part of their time. A test compares the SQL with Django's own, for every model.
"""

from functools import lru_cache
from typing import Any

from django.db.backends.postgresql import compiler as usual
from django.db.backends.postgresql.compiler import (  # noqa: F401  (Django looks for all five here)
    SQLAggregateCompiler,
    SQLDeleteCompiler,
    SQLInsertCompiler,
    SQLUpdateCompiler,
)
from django.db.models.expressions import Col


@lru_cache(maxsize=1024)
def _columns(table: Any, alias: str) -> tuple[Col, ...]:
    return tuple(field.get_col(alias) for field in table.concrete_fields)


class SQLCompiler(usual.SQLCompiler):
    def get_default_columns(
        self, select_mask: Any, start_alias: Any = None, opts: Any = None, from_parent: Any = None
    ) -> Any:
        table = opts or self.query.get_meta()
        if select_mask or table is None or table.parents:
            return super().get_default_columns(select_mask, start_alias, opts, from_parent)
        return list(_columns(table, start_alias or self.query.get_initial_alias()))

    def compile(self, node: Any) -> Any:
        if type(node) is not Col or not node.alias:
            return super().compile(node)
        table = self.quote_cache.get(node.alias) or self.quote_name_unless_alias(node.alias)
        return f'{table}."{node.target.column}"', []
