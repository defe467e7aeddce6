import re

from django.conf import settings
from django.template import Origin
from django.template.loaders import filesystem


class Loader(filesystem.Loader):
    """A template's line breaks and indents are for its reader, so they are not sent to the phone."""

    def get_contents(self, origin: Origin) -> str:
        source = super().get_contents(origin)
        if settings.DEBUG or not origin.name.endswith(".html"):
            return source
        return re.sub(r"(<textarea.*?</textarea>)|\n\s*", lambda found: found[1] or " ", source, flags=re.S)
