"""The chronicle's own pages: recent posts, the gallery and storage; and photos, in and out."""

from django.contrib.auth.decorators import login_required
from django.db.models import Count, Q, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from chronicle import posts, publications
from chronicle.api import StorageSerializer
from chronicle.challenges.models import Entry
from chronicle.models import Photo, Post, seen_by
from clubs import images
from clubs.access import admin_of, member_of
from clubs.api.fields import checked
from clubs.models import Image, Member
from clubs.pages import done, form_post, member_page
from ledger.pages import newest

POSTS = 15
PHOTOS = 120


@member_page
def chronicle(request: HttpRequest, pk: int) -> HttpResponse:
    found = posts.read_by(member_of(request, pk))
    if hidden := "hidden" in request.GET:
        found = found.filter(hidden=True)
    shown, older = newest(request, found, POSTS)
    return render(request, "chronicle/chronicle.html", {"posts": shown, "older": older, "only_hidden": hidden})


@member_page
def gallery(request: HttpRequest, pk: int) -> HttpResponse:
    found = Photo.objects.filter(seen_by(member_of(request, pk), "post__")).select_related("image", "post")
    shown, older = newest(request, found.defer("post__text"), PHOTOS)
    return render(request, "chronicle/gallery.html", {"photos": shown, "older": older})


@login_required
def storage(request: HttpRequest, pk: int) -> HttpResponse:
    club = admin_of(request, pk).club
    if request.method == "POST":
        images.set_cap(club, checked(StorageSerializer, request.POST)["cap_mb"])
        return done(request, "Saved.", "club-storage", pk)
    by_member = Image.objects.filter(club=pk).values("uploader__name", "uploader")
    shares = list(by_member.annotate(size=Sum("size"), count=Count("id")).order_by("-size"))
    context = {"shares": shares, "used": sum(each["size"] for each in shares), "cap": images.cap_bytes(club)}
    return render(request, "chronicle/storage.html", {**context, "form": StorageSerializer()})


@form_post
def upload(request: HttpRequest, pk: int) -> HttpResponse:
    photo = posts.upload_photo(member_of(request, pk), request.FILES.get("file"))
    return render(request, "chronicle/parts/chosen.html", {"photo": photo})


@member_page
def photo(request: HttpRequest, pk: int) -> HttpResponse:
    me = member_of(request, get_object_or_404(Image, photo=pk).club_id)
    seen = Photo.objects.filter(seen_by(me, "post__") | Q(post=None, image__uploader=me)).select_related("image")
    return images.serve(get_object_or_404(seen, pk=pk).image, thumbnail="small" in request.GET)


@require_safe
def published_photo(request: HttpRequest, token: str) -> HttpResponse:
    month, photo = publications.linked_photo(token)
    get_object_or_404(Entry, post=photo.post_id, stage=month.subject_id)
    return images.serve(photo.image, thumbnail="small" in request.GET)


def open_post(request: HttpRequest, pk: int) -> tuple[Post, Member]:
    me = member_of(request, get_object_or_404(Post.objects.only("club"), pk=pk).club_id)
    return get_object_or_404(Post.objects.seen_by(me), pk=pk), me


@form_post
def hide_post(request: HttpRequest, pk: int) -> HttpResponse:
    post, me = open_post(request, pk)
    admin_of(request, me.club_id)
    posts.hide(post, hidden=request.POST.get("hidden") != "false")
    return done(
        request, "Only its author and admins can see it now." if post.hidden else "It is shown again.", post.path
    )


@form_post
def delete_post(request: HttpRequest, pk: int) -> HttpResponse:
    post, me = open_post(request, pk)
    posts.delete(me, post)
    return done(request, "Deleted.", "chronicle", post.club_id)
