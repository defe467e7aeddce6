from rest_framework.pagination import CursorPagination


class Pages(CursorPagination):
    """By cursor, so that a page costs the same however many rows there are."""

    ordering: str | tuple[str, ...] | list[str] = "id"
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 200


class NewestFirst(Pages):
    ordering = "-id"
