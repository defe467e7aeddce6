"""Rules as they were sent, checked against their schema, with each fault named as the editor shows it."""

from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from django.utils.text import slugify
from pydantic import ValidationError
from rest_framework import serializers

from campaigns.rulebook.schema import Section
from clubs.errors import Invalid
from clubs.text import printable
from rosters.rule_parts import Book

B = TypeVar("B", bound=Book)
SectionRows = Annotated[
    list[dict[str, Any]],
    serializers.ListField(
        child=serializers.DictField(child=serializers.JSONField(allow_null=True)),
        max_length=200,
        help_text="Every row, shaped as in the exported pack.",
    ),
]


def checked(pack_type: type[B], data: Any) -> B:
    try:
        return pack_type.model_validate(data)
    except ValidationError as error:
        # A chart whose every row is wrong is also reported as too short, which would only mislead.
        found = [each for each in error.errors() if not (each["type"] == "too_short" and each["input"])]
        problems = {
            printable(".".join(map(str, each["loc"]))): [_explain(pack_type, data, each)]
            for each in found or error.errors()
        }
        raise Invalid(" ".join(text for (text,) in list(problems.values())[:5]), fields=problems) from None


_PLAINLY = {
    "int_parsing": "give a whole number",
    "int_type": "give a whole number",
    "missing": "it is missing",
    "string_too_short": "it cannot be empty",
    "string_pattern_mismatch": "it has a character that cannot be used",
    "extra_forbidden": "the rules have no such value",
    "too_short": "it needs at least one row",
}


def _explain(pack_type: type[Book], data: Any, problem: Any) -> str:
    """Names the place as the editor does: the section's title, the row, and the value's title."""
    where: list[str] = []
    model: Any = pack_type
    for step in problem["loc"]:
        if isinstance(step, int):
            data = data[step] if isinstance(data, list) else None
            name = data.get("name") if isinstance(data, dict) else None
            where.append(f"row {step + 1} ({str(name)[:80]})" if name else f"row {step + 1}")
            continue
        data = data.get(step) if isinstance(data, dict) else None
        field = getattr(model, "model_fields", {}).get(step)
        where.append(field.title if field and field.title else step[:80].replace("_", " "))
        model = field and next(iter(get_args(field.annotation)), field.annotation)
    message = problem["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    unticked = problem["type"] == "too_short" and len(problem["loc"]) > 1 and get_origin(model) is Literal
    plainly = "tick at least one" if unticked else _PLAINLY.get(problem["type"], message)
    return printable(f"{', '.join(where)}: {plainly}.".removeprefix(": "))


def with_section(pack: B, first: Book, section: Section, rows: list[dict[str, Any]]) -> B:
    """`pack` with one section replaced. A row without a key is a new one."""
    if not section.is_chart and len(rows) != 1:
        raise Invalid(f"{section.title} is one group of values, so send one row.", fields={"rows": ["Send one."]})
    if section.keyed:
        rows = _with_keys(rows, [*section.rows(pack), *section.rows(first)], section)
    return checked(type(pack), pack.model_dump(mode="json") | {section.key: rows if section.is_chart else rows[0]})


def _with_keys(rows: list[dict[str, Any]], known: list[Any], section: Section) -> list[dict[str, Any]]:
    """A made key starts with its section's, which keeps it clear of other sections' and of reserved words."""
    taken = {row.key for row in known} | {str(row.get("key")) for row in rows}
    keyed = []
    for row in rows:
        if not (key := row.get("key")):
            stem = f"{section.key[:14]}-{slugify(str(row.get('name', '')))[:20]}"
            key = next(each for each in (stem, *(f"{stem}-{n}" for n in range(2, len(taken) + 3))) if each not in taken)
            taken.add(key)
        keyed.append(row | {"key": key})
    return keyed
