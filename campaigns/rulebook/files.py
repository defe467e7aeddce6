"""A rule pack as a file."""

import json

from campaigns import contract
from campaigns.rulebook import packs, validation
from clubs import json_files
from clubs.errors import Invalid
from clubs.text import one_line

FORMAT = 1
FILE = json_files.Kind("a rule pack", megabytes=1)


def written(pack: packs.RulePack) -> str:
    return json.dumps(pack.model_dump(mode="json"), indent=2, ensure_ascii=False) + "\n"


def read(text: str, system: contract.System) -> packs.RulePack:
    data = FILE.parsed(text)
    if not isinstance(data, dict) or "format" not in data or "system" not in data:
        raise Invalid("That is not a rule pack: it does not give its format and game system.")
    if type(data["format"]) is not int:
        raise Invalid(f"That pack's format must be a whole number, such as {FORMAT}, with no quotes or decimal point.")
    if data["format"] > FORMAT:
        raise Invalid(f"That pack is in a newer format than {FORMAT}, which this Musterhall reads. Update Musterhall.")
    if data["system"] != system.key:
        other = one_line(str(data["system"]))[:40]
        raise Invalid(f"That pack is for another game system ({other}). This campaign plays {system.name}.")
    return validation.checked(system.rules.pack_type, data)
