from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django_filters.rest_framework import CharFilter
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from chronicle import posts
from chronicle.models import Photo, Post, seen_by
from chronicle.serializers import PhotoSerializer, PostSerializer
from clubs import images
from clubs.access import admin_of, member_of, memberships
from clubs.api.fields import Count
from clubs.api.paging import NewestFirst
from clubs.api.resources import ClubResource, Readable, beneath, by_ids, resource, route
from clubs.api.serializers import read
from clubs.models import Club


def readable(request: Request, path: str = "") -> Q:
    """The posts that the caller may read, in all their clubs. `path` leads to the post, such as "post__"."""
    return Q(*(seen_by(member, path) for member in memberships(request)), Q(pk=None), _connector=Q.OR)


class Administered(Readable):
    def as_admin(self) -> Any:
        """The row, for an admin of its club."""
        admin_of(self.request, (row := self.get_object()).club_id)
        return row


class Written(Administered):
    """Rows of one kind of post, each seen only with its post."""

    pagination_class = NewestFirst
    club_field = "post__club"

    def get_queryset(self) -> QuerySet[Any]:
        return posts.with_post(super().get_queryset()).filter(readable(self.request, "post__"))

    def as_author(self) -> Any:
        row = self.get_object()
        posts.may_change(member_of(self.request, row.post.club_id), row.post)
        return row

    def delete_post(self) -> None:
        post = self.get_object().post
        posts.delete(member_of(self.request, post.club_id), post)


class HideInput(serializers.Serializer):
    hidden = serializers.BooleanField(default=True)


@resource("posts", "post")
class PostViewSet(Administered):
    """All that members have written. Each kind is made and changed through its own resource."""

    queryset = Post.objects.prefetch_related(posts.with_photos())
    serializer_class = PostSerializer
    filterset_class = by_ids("author", kind=CharFilter())
    pagination_class = NewestFirst

    def get_queryset(self) -> QuerySet[Post]:
        return super().get_queryset().filter(readable(self.request))

    @route()
    def destroy(self, request: Request, pk: int) -> None:
        """Delete it, with its photos."""
        post = self.get_object()
        posts.delete(member_of(request, post.club_id), post)

    @route(PostSerializer, takes=HideInput)
    def hide(self, request: Request, pk: int) -> object:
        """As an admin, hide it from all but its author and admins, or show it again."""
        return posts.hide(self.as_admin(), **self.sent)


class PhotoUpload(serializers.Serializer):
    file = serializers.FileField()


@resource("photos", "photo")
class PhotoViewSet(Readable):
    """Photos, newest first. Add one with a club's `upload-photo`."""

    queryset = Photo.objects.select_related("image")
    serializer_class = PhotoSerializer
    filterset_class = by_ids("post", club="image__club")
    pagination_class = NewestFirst
    club_field = "image__club"

    def get_queryset(self) -> QuerySet[Photo]:
        unused = Q(post=None, image__uploader__in=memberships(self.request))
        return super().get_queryset().filter(readable(self.request, "post__") | unused)

    @route({(200, "image/webp"): OpenApiTypes.BINARY})
    def file(self, request: Request, pk: int) -> HttpResponse:
        """The picture itself."""
        return images.serve(self.get_object().image)


class StorageSerializer(serializers.Serializer):
    used = serializers.IntegerField(read_only=True, help_text="Bytes.")
    cap_mb = Count(
        0, images.LARGEST_CAP_MB, label="Cap, in MB", allow_null=True, help_text="Null for the server's cap."
    )


@beneath(Club)
class ClubPhotosViewSet(ClubResource):
    @route(PhotoSerializer, takes=PhotoUpload, status=201, parser_classes=[MultiPartParser])
    def upload_photo(self, request: Request, pk: int) -> object:
        """One that no post has named is deleted after two days."""
        return posts.upload_photo(member_of(request, pk), request.FILES.get("file"))

    @extend_schema(request=StorageSerializer, responses=StorageSerializer)
    @action(detail=True, methods=["get", "patch"])
    def storage(self, request: Request, pk: str) -> Response:
        """The room that the club's pictures take, and its cap."""
        club = admin_of(request, int(pk)).club
        if request.method == "PATCH" and (given := read(StorageSerializer, request, partial=True)):
            images.set_cap(club, given["cap_mb"])
        return Response({"used": images.stored_bytes(club.pk), "cap_mb": club.storage_cap_mb})
