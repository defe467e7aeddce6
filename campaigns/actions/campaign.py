"""Starting a campaign, its settings, and putting it away."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers

from campaigns import contract
from campaigns.addresses import CAMPAIGNS
from campaigns.models import Campaign, TableDice
from campaigns.rulebook import house_rules
from campaigns.seasons import standings
from campaigns.turns.seats import organiser
from clubs.api.fields import Count, Flag, Id, Name, Ticks
from clubs.errors import Invalid, Refusal, require
from clubs.models import Image, Member
from clubs.text import listed
from ledger import values as logged
from ledger.actions import CLUBS, Actions, Done
from ledger.inputs import Input, Ref, Slug, Title, Words
from ledger.recorder import Act
from ledger.submit import Actor, Hall, Stage
from rosters import factions, games
from rosters.roles import admin


@dataclass(frozen=True)
class Season:
    campaign: Campaign

    @property
    def club_id(self) -> int:
        return self.campaign.club_id

    @property
    def stage(self) -> Stage:
        campaign, tag = self.campaign, self.campaign.tag
        version = house_rules.rules_of(campaign).version if campaign.pack_id else None
        return Stage(tag, (tag, f"rules:{campaign.pk}"), (tag,), rules=version)


def load_season(pk: int) -> Season:
    return Season(get_object_or_404(Campaign.objects.exclude(pack=None), pk=pk))


on_club = Actions(CLUBS, Hall, who=admin)
on_campaign = Actions(CAMPAIGNS, load_season, who=organiser)
# A league has no rule pack, so only these are open on it.
on_any_campaign = Actions(CAMPAIGNS, lambda pk: Season(get_object_or_404(Campaign.objects, pk=pk)), who=organiser)


class StartCampaignForm(Input):
    name = Name()
    game = Name(optional=True)
    kind = serializers.RegexField(r"^[\w-]+/[\w-]+$", help_text="system/preset")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        system, preset = attrs.pop("kind").split("/")
        return {**attrs, "system": system, "preset": preset}


def plays_in(campaign: Campaign, actor: Actor) -> bool:
    """Have they a side in its turns or rounds, so that they gain or lose by any ruling there?"""
    turns = contract.of(campaign).turns
    roots = turns.root.objects.filter(campaign=campaign) if turns else ()
    return any(turns.load(root.pk).is_player(actor) for root in roots if turns)


def _home(done: Done) -> str:
    campaign = Campaign.objects.get(pk=done.result or 0)
    turns = contract.of(campaign).turns
    return (turns.root.objects.get(campaign=campaign) if turns else campaign).get_absolute_url()


def check_game(campaign: Campaign, game: str) -> None:
    system, host = contract.of(campaign), campaign.host
    only = system.rosters.game or game
    require(game == only, f"{system.name} is played only with {factions.title(only)}.")
    if host and host.game != game:
        raise Refusal(f"It is part of {host.name}, whose game is {factions.title(host.game)}.")


@on_club(form=StartCampaignForm, then=_home)
def start_campaign(
    act: Act,
    hall: Hall,
    *,
    name: Title,
    system: Slug,
    preset: Slug = "",
    game: Annotated[Words, "A key or a name. The club's first game, if left out."] = "",
) -> int:
    """Start a campaign, with its own copy of a shipped rule pack. You become its organiser."""
    if system not in (known := [key for key, each in contract.SYSTEMS.items() if each.rules.presets()]):
        raise Invalid(f"The game systems are {listed(known)}.", fields={"system": ["Unknown."]})
    presets = contract.SYSTEMS[system].rules.presets()
    if preset and preset not in presets:
        raise Invalid(f"The presets are {listed(presets)}.", fields={"preset": ["Unknown."]})
    campaign = Campaign(name=name, system=system, created_at=act.now, organiser_ids=[act.actor.member_id])
    played = games.played(hall.club_id)
    campaign.game = games.choose(played, game or contract.of(campaign).rosters.game or played[0].key).key
    check_game(campaign, campaign.game)
    act.add(campaign)
    house_rules.adopt(act, campaign, presets[preset or next(iter(presets))])
    if turns := contract.of(campaign).turns:
        act.add(turns.root(campaign=campaign))
    act.say(f"{act.who} started the campaign {name}.")
    return campaign.pk


class ChangeCampaign(Input):
    name = Name(required=False)
    confirm_first = Flag()
    table_dice = serializers.ChoiceField(TableDice.choices, required=False)
    organisers = Ticks(Id())
    ends_on = serializers.DateField(required=False, allow_null=True)
    rank_by = serializers.SlugField(required=False)
    games_counted = Count(1, required=False, allow_null=True, help_text="Each roster's best so many.")
    guest_games_count = Flag()

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | contract.own_settings()


@on_any_campaign(takes=ChangeCampaign)
def change_campaign(act: Act, season: Season, *, organisers: list[int] | None = None, **settings: Any) -> None:
    """Change a campaign's name, settings or organisers."""
    campaign = season.campaign
    system = contract.of(campaign)
    rankings, own = standings.rankings(system), contract.settings_of(campaign)
    require(settings.get("rank_by", "wins") in rankings, f"The standings can rank by {listed(rankings, 'or')}.")
    system.rosters.check_settings(campaign, settings)
    fresh = {name: value for name, value in settings.items() if (vars(campaign) | own)[name] != value}
    changed, kept = [name.replace("_", " ") for name in fresh], {name: fresh.pop(name) for name in own if name in fresh}
    act.set(campaign, **fresh, settings=campaign.settings | kept)
    act.say(f"{act.who} changed the settings of {campaign.name}{f': {listed(changed)}' if changed else ''}.")
    appoint_organisers(act, campaign, organisers)


def appoint_organisers(act: Act, campaign: Campaign, organisers: Sequence[int] | None) -> None:
    if organisers is not None and set(organisers) != set(campaign.organiser_ids):
        chosen = Member.objects.filter(pk__in=organisers, club=campaign.club_id, active=True).exclude(user=None)
        ids = sorted(chosen.values_list("pk", flat=True))
        require(ids and len(ids) == len(set(organisers)), "Choose one or more organisers from members with an account.")
        act.set(campaign, organiser_ids=ids)
        act.say(f"It is organised by {listed(map(logged.mention, ids))}.")


@on_campaign(goes_stale=False)
def set_diagram(
    act: Act,
    season: Season,
    *,
    scenario: Slug,
    image: Annotated[Ref, "From a POST to the campaign's `images`."] | None = None,
) -> None:
    """Show an uploaded picture as a battleplan's deployment diagram. Without `image`, go back to ours."""
    campaign = season.campaign
    known = contract.of(campaign).rosters.scenarios(campaign)
    require(scenario in known, f"The battleplans are {listed(known)}.")
    own = Image.objects.filter(pk=image or 0, uploader=act.actor.member_id)  # another's may be an unpublished photo
    require(image in (None, *campaign.diagrams.values()) or own.exists(), "Upload the picture first.")
    others = {key: pk for key, pk in campaign.diagrams.items() if key != scenario}
    act.set(campaign, diagrams={**others, scenario: image} if image else others)
    act.say(f"{act.who} {'uploaded a' if image else 'removed the club’s'} diagram for {known[scenario]}.")


@on_any_campaign(goes_stale=False)
def archive_campaign(act: Act, season: Season, *, archived: bool = True) -> None:
    """Take a campaign or a league, and whatever is part of it, off everyone's home page, and stop its deadlines.

    Nothing is deleted. Send `archived: false` to bring it back.
    """
    campaign = season.campaign
    require(campaign.archived != archived, f"{campaign.name} is {'archived already' if archived else 'not archived'}.")
    moved = [each for each in (campaign, *campaign.hosted) if each.archived != archived]
    for each in moved:
        act.set(each, archived=archived)
        act.about(each.tag)
    act.say(f"{act.who} {'archived' if archived else 'brought back'} {listed(each.name for each in moved)}.")
