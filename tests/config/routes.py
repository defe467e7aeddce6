"""Who may use each route. A route that is missing here fails tests/config/test_access.py."""

import re

from django.urls import URLResolver, get_resolver

# In the walk, the owner's roster is fighting the rival's, and neither of them organises.
EVERYONE = {"stranger", "outsider", "onlooker", "rival", "owner", "admin"}
RULES = {
    "anyone": EVERYONE,
    "link holders": set(),  # the walk has no link
    "signed in": EVERYONE - {"stranger"},
    "members": {"onlooker", "rival", "owner", "admin"},
    "players or organiser": {"rival", "owner", "admin"},
    "players": {"rival", "owner"},
    "owner or organiser": {"owner", "admin"},
    "rival or organiser": {"rival", "admin"},
    "owner": {"owner"},
    "organiser": {"admin"},
}

_STATED = {
    "anyone": """healthz schema api-docs sign-in sign-out api:root api:auth-setup api:auth-join api:auth-claim
        api:auth-sign-in api:auth-reset""",
    "link holders": "setup join claim reset device guest",
    "signed in": """home account account-password account-device account-tokens club-new unit-guess
        api:account api:account-password api:token-list api:club-list api:club-join api:member-list api:waiting-list
        api:system-list api:campaign-list api:roster-list api:unit-list api:battle-list api:roll-list api:request-list
        api:entry-list""",
    "members": """club club-members log log-filters log-download entry campaign campaign-battles battle-new battle roll
        roster conquest-new-roster conquest-roster conquest-gold conquest-unit start_battle create_roster
        api:club-detail api:club-log api:member-detail api:campaign-detail api:campaign-standings api:campaign-rules
        api:campaign-open-actions api:roster-detail api:roster-conquest api:roster-gold-history api:roster-open-actions
        api:unit-detail api:battle-detail api:battle-open-actions api:battle-aftermaths api:roll-detail
        api:roll-open-actions api:request-detail api:request-open-actions api:entry-detail api:entry-undo-preview
        api:entry-open-actions""",
    "players or organiser": """guest-pass api:battle-guest-passes change_terms state_result cancel_battle enter_for
        decline""",
    "players": "confirm_result dispute_result confirm_rolls confirm_roll dispute_roll ask_correction ask_take_back",
    "owner or organiser": """conquest-create conquest-details describe_army choose_territories paste_list add_unit
        edit_unit set_trait mark_option drop_unit choose_general muster describe_unit name_territory name_outposts
        choose_quest choose_ability roll_spell name_spell equip_item stow_item discard_item name_relic appoint_general
        hire_general""",
    "rival or organiser": "agree",
    "owner": """token-revoke api:token-detail undo confirm_entries dispute_entries pick_units report_units collect_gold
        roll_injury reroll_injury roll_casualties reroll_casualties award_renown record_quest abandon_quest
        upgrade_stronghold build_barracks finish_building explore take_territory leave_find upgrade_territory
        search_ruins finish_territories recruit_unit recuperate upgrade_unit retire_unit finish_aftermath""",
    "organiser": """club-settings club-invite club-add-player member member-link campaign-settings conquest-adjust
        api:club-invitation api:member-link PATCH:api:club-detail PATCH:api:member-detail POST:api:member-list
        start_campaign change_campaign change_rules rule_on_result uphold_entries uphold_roll correct_roll take_back
        adjust_roster adjust_unit grant_territory revoke_territory grant_item""",
}
STATED = {name: rule for rule, names in _STATED.items() for name in names.split()}


def rule_for(name, method, action):
    """An action has one rule, whether it is reached from a page or through the API."""
    return STATED.get(f"{method}:{name}") or STATED.get(action or name)


def routes(patterns=None, prefix="", namespace=""):
    """Each route's name, its path with {placeholders}, and its view."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        path = prefix + str(pattern.pattern).strip("^$")
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, path, f"{pattern.namespace}:" if pattern.namespace else namespace)
        else:
            path = re.sub(r"<\w+:(\w+)>", r"{\1}", re.sub(r"\(\?P<pk>[^)]*\)", "{pk}", path))
            yield f"{namespace}{pattern.name}", f"/{path}", pattern.callback
