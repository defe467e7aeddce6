from rest_framework import serializers

from chronicle import prose
from chronicle.models import Photo, Post


class PhotoSerializer(serializers.ModelSerializer[Photo]):
    club = serializers.IntegerField(source="image.club_id")
    width = serializers.IntegerField(source="image.width")
    height = serializers.IntegerField(source="image.height")
    path = serializers.CharField(source="get_absolute_url", help_text="For a browser. A script uses `photos/ID/file/`.")

    class Meta:
        model = Photo
        fields = ["id", "club", "post", "caption", "width", "height", "path"]


class PostSerializer(serializers.ModelSerializer[Post]):
    html = serializers.SerializerMethodField()
    photos = PhotoSerializer(many=True)

    class Meta:
        model = Post
        fields = [
            *("id", "club", "author", "kind", "title", "path", "text", "html", "photos", "hidden"),
            *("created_at", "edited_at"),
        ]

    def get_html(self, post: Post) -> str:
        return prose.html(post.text)
