from rest_framework import serializers
from rest_framework.request import Request

from clubs.access import admin_of, member_of
from clubs.api.fields import Count, Flag, Name, Points, Ticks, checked
from clubs.api.resources import ClubResource, beneath, route
from clubs.models import Club
from rosters import terms
from rosters.api.serializers import figure, texts
from rosters.catalogue import data_files, download, lookup, prices, storage
from rosters.inputs import Base64File


class CatalogueFactionSerializer(serializers.Serializer):
    faction = serializers.CharField()
    file = serializers.CharField(source="file_name", allow_null=True)
    uploaded_at = serializers.DateTimeField(allow_null=True)
    uploaded = serializers.IntegerField(help_text="How many entries come from the file.")
    remembered = serializers.IntegerField(help_text="How many entries players have confirmed.")


class CatalogueFetchSerializer(serializers.Serializer):
    fetching = serializers.BooleanField()
    files_done = serializers.IntegerField()
    files = serializers.IntegerField(help_text="0 until it is known.")
    fetched_at = serializers.DateTimeField(allow_null=True)
    failure = serializers.CharField(help_text="Why the last fetch failed, if it did.")


class CatalogueSerializer(serializers.Serializer):
    factions = CatalogueFactionSerializer(many=True)
    fetch = CatalogueFetchSerializer()


class CatalogueSearch(serializers.Serializer):
    q = Name(optional=True, help_text="Words of a name, in any of the file's languages.")
    faction = Name(optional=True, help_text="Only this faction's entries.")
    first = Name(optional=True, help_text="This faction's entries before the others.")
    most = Count(1, lookup.MOST_FOUND, default=200)


class CatalogueEntrySerializer(serializers.Serializer):
    entry = serializers.CharField()
    faction = serializers.CharField()
    category = serializers.CharField()
    traits = texts()
    wounds = serializers.IntegerField(allow_null=True)
    min_models = serializers.IntegerField(allow_null=True)
    max_wizard_level = serializers.IntegerField()
    model_points = Points(allow_null=True, help_text="Of one model, with its default equipment.")
    flat_points = Points(allow_null=True, help_text="Paid once, whatever its size.")
    points = figure(allow_null=True, help_text="At its minimum size.")
    options = texts()
    remembered = serializers.BooleanField()
    profiled = serializers.BooleanField(help_text="Its Wounds are known, and not guessed.")
    summary = serializers.CharField()


class CatalogueMatchesSerializer(serializers.Serializer):
    results = CatalogueEntrySerializer(many=True)
    more = serializers.BooleanField(help_text="There are more than `most`. Narrow the search.")


class CatalogueItemSerializer(serializers.Serializer):
    name = serializers.CharField()
    kind = serializers.ChoiceField(list(terms.ITEM_KINDS))
    points = Points()
    summary = serializers.CharField()


class CatalogueItemsSerializer(serializers.Serializer):
    results = CatalogueItemSerializer(many=True)
    more = serializers.BooleanField()


class CatalogueChoosing(serializers.Serializer):
    entry = Name()
    faction = Name(optional=True)
    category = Name(optional=True)
    had = Ticks(Name(), help_text="The options that it has now. Left out, it is as it comes.")
    had_models = Count(1, terms.MOST_MODELS, required=False)
    has = Ticks(Name(), help_text="The options that it is to have.")
    models = Count(1, 2 * terms.MOST_MODELS, required=False)
    items = Flag(help_text="False leaves out magic items.")
    levels = Flag(help_text="False leaves out wizard levels.")


class CatalogueOfferSerializer(serializers.Serializer):
    name = serializers.CharField()
    points = figure(help_text="What it adds.")
    per_model = serializers.BooleanField()
    chosen = serializers.BooleanField()


class CatalogueGroupSerializer(serializers.Serializer):
    title = serializers.CharField()
    one = serializers.BooleanField(help_text="Only one may be taken.")
    optional = serializers.BooleanField()
    offers = CatalogueOfferSerializer(many=True)


class CataloguePriceSerializer(serializers.Serializer):
    groups = CatalogueGroupSerializer(many=True)
    points = figure(help_text="The whole unit, as Old World Builder prices it.")
    adds = figure(help_text="From `had` and `had_models`, to `has` and `models`.")
    adds_each = figure(help_text="To the price of one model.")
    adds_flat = figure(help_text="To what is paid once.")
    options = texts()
    gained = texts()
    magic = serializers.BooleanField(help_text="All that it gained are magic items.")
    traits = texts()
    wounds = serializers.IntegerField(allow_null=True)
    mount = serializers.CharField(help_text="The trait that a new mount gives it.")
    reshaped = serializers.BooleanField(help_text="Its mount or wizard level changed.")


class CatalogueFile(serializers.Serializer):
    name = Name(help_text="The file's name, which gives its faction.")
    file = Base64File(data_files.TOO_LARGE, help_text="In base64.")


class CatalogueUpload(serializers.Serializer):
    files = CatalogueFile(many=True)
    faction = Name(optional=True, help_text="For a file whose name does not give it.")


class CatalogueRemoval(serializers.Serializer):
    faction = Name()


class CatalogueForgetting(CatalogueRemoval):
    entry = Name()


def _holdings(club_id: int) -> object:
    return {"factions": lookup.shelves(club_id), "fetch": download.progress(club_id)}


@beneath(Club)
class CatalogueViewSet(ClubResource):
    @route(CatalogueSerializer)
    def catalogue(self, request: Request, pk: int) -> object:
        """The factions for which the club has a data file or remembers entries."""
        return _holdings(member_of(request, pk).club_id)

    @route(CatalogueMatchesSerializer, path="catalogue/entries", parameters=[CatalogueSearch])
    def catalogue_entries(self, request: Request, pk: int) -> object:
        """Search the catalogue."""
        club_id, given = member_of(request, pk).club_id, checked(CatalogueSearch, request.query_params)
        most = given.pop("most")
        found = lookup.search(club_id, given.pop("q", ""), **given, most=most + 1)
        return {"results": found[:most], "more": len(found) > most}

    @route(CatalogueItemsSerializer, path="catalogue/items", parameters=[CatalogueSearch])
    def catalogue_items(self, request: Request, pk: int) -> object:
        """Search the magic items."""
        club_id, given = member_of(request, pk).club_id, checked(CatalogueSearch, request.query_params)
        found = prices.items(club_id, given.get("q", ""), given.get("faction", ""))
        return {"results": found[: given["most"]], "more": len(found) > given["most"]}

    @route(CataloguePriceSerializer, path="catalogue/options", parameters=[CatalogueChoosing])
    def catalogue_options(self, request: Request, pk: int) -> object:
        """What a unit may take, and what a change to it adds."""
        return prices.priced(member_of(request, pk).club_id, **checked(CatalogueChoosing, request.query_params))

    @route(CatalogueSerializer, post=True, status=202, path="catalogue/fetch")
    def catalogue_fetch(self, request: Request, pk: int) -> object:
        """Start getting The Old World's army data from Old World Builder. `fetch` says how it is going."""
        download.ask(club_id := admin_of(request, pk).club_id)
        return _holdings(club_id)

    @route(CatalogueSerializer, takes=CatalogueUpload, path="catalogue/upload")
    def catalogue_upload(self, request: Request, pk: int) -> object:
        """Store Old World Builder's data files, or a zip of them. Each replaces its last."""
        club_id, given = admin_of(request, pk).club_id, self.sent
        storage.upload(club_id, [(each["name"], each["file"]) for each in given["files"]], given.get("faction", ""))
        return _holdings(club_id)

    @route(CatalogueSerializer, takes=CatalogueRemoval, path="catalogue/remove")
    def catalogue_remove(self, request: Request, pk: int) -> object:
        """Remove a faction's data file. What the club remembers stays."""
        storage.remove(club_id := admin_of(request, pk).club_id, **self.sent)
        return _holdings(club_id)

    @route(CatalogueSerializer, takes=CatalogueForgetting, path="catalogue/forget")
    def catalogue_forget(self, request: Request, pk: int) -> object:
        """Forget what players have confirmed about one entry."""
        storage.forget(club_id := admin_of(request, pk).club_id, **self.sent)
        return _holdings(club_id)
