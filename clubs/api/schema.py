from typing import Any

from drf_spectacular.openapi import AutoSchema

from clubs.api.errors import ErrorSerializer


class Schema(AutoSchema):
    """Gives every operation the one error shape."""

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            error = self.resolve_serializer(ErrorSerializer(), "response").ref
            operation["responses"]["4XX"] = {
                "description": "Refused; nothing was changed.",
                "content": {"application/json": {"schema": error}},
            }
        return operation
