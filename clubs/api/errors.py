"""The API's one error shape: {"error": {"code", "message", "fields"}}."""

from typing import Any

from django.http import Http404
from rest_framework import exceptions, serializers
from rest_framework.response import Response
from rest_framework.views import exception_handler

from clubs.errors import Invalid, Refusal


class WantedRollSerializer(serializers.Serializer):
    purpose = serializers.CharField()
    count = serializers.IntegerField()
    sides = serializers.IntegerField()
    succeeds_on = serializers.ListField(child=serializers.IntegerField(), help_text="If not empty, `hits` will do.")


class ProblemSerializer(serializers.Serializer):
    code = serializers.CharField(help_text="invalid, forbidden, not_found, refused, stale, needs_roll, throttled, ...")
    message = serializers.CharField()
    roll = WantedRollSerializer(required=False, help_text="With needs_roll: the table dice to send next.")

    def get_fields(self) -> dict[str, Any]:
        by_path = serializers.DictField(child=serializers.ListField(child=serializers.CharField()))
        return {**super().get_fields(), "fields": by_path}


class ErrorSerializer(serializers.Serializer):
    error = ProblemSerializer()


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, exceptions.ValidationError):
        error = Invalid.from_errors(error.detail)
    if isinstance(error, Refusal):
        return Response({"error": error.as_json()}, status=error.status)
    if isinstance(error, Http404):
        error = exceptions.NotFound("There is nothing here, or it belongs to a club that you are not in.")
    response = exception_handler(error, context)
    if response is not None:
        detail = response.data["detail"]
        code = {"permission_denied": "forbidden", "parse_error": "invalid"}.get(detail.code, detail.code)
        response.data = {"error": Refusal(str(detail), code=code).as_json()}
    return response
