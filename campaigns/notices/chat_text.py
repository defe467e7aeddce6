"""Text for a person to paste into any chat."""

import re

from clubs.text import one_line
from rosters.lists.ours.chat import harmless as with_look_alikes

# A colon is left alone before a space and in a time, where no chat acts on it.
_MARKS = re.compile(r"[@*_~`|\\<>\[\]]+|(?<!\d):(?=\S)|:(?=[^\s\d])")
_OPENING = re.compile(r"^(?=[#/]|-#)")  # a heading or a command


def text(text: str, address: str) -> str:
    lines = (_MARKS.sub(lambda marks: with_look_alikes(marks[0]), one_line(line)) for line in text.splitlines())
    return "\n".join([*(_OPENING.sub("\u2060", line) for line in lines), address])
