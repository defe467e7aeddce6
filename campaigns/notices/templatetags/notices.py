from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.notices import chat_text
from clubs import links

register = template.Library()


@register.simple_tag(takes_context=True)
def share(context: template.Context, text: str, path: str, label: str = "") -> SafeString:
    """The label is made to start with the word on the button, so that voice control finds it."""
    return format_html(
        '<button type="button" class="quiet nowrap" data-share="{}" aria-label="{}">Share</button>',
        chat_text.text(
            str(text), context["site"] + path if "site" in context else links.absolute(context["request"], path)
        ),
        label if label.startswith("Share") else f"Share {label}".strip(),
    )
