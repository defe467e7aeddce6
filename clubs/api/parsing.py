from typing import IO, Any

from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

DEEPEST = 64


def depth(value: Any) -> int:
    level, deepest = [value], 0
    while level := [part for part in level if isinstance(part, dict | list)]:
        level = [inner for part in level for inner in (part.values() if isinstance(part, dict) else part)]
        deepest += 1
    return deepest


class ShallowJSONParser(JSONParser):
    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Any:
        try:
            parsed = super().parse(stream, media_type, parser_context)
        except RecursionError:
            parsed = None
        else:
            if depth(parsed) <= DEEPEST:
                return parsed
        raise ParseError(f"JSON may be {DEEPEST} levels deep at most.")
