"""The one shape of the API's errors, which the site's own failures take there too."""

from django.http import HttpRequest, HttpResponse, JsonResponse

ROOT = "/api/"
JSON = "application/json; charset=utf-8"
#: With `*`, browsers show another origin no reply to a request that carried cookies.
CORS = {"Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "ETag"}
#: Not `HTTPStatus`, whose names change between Pythons.
ERRORS = {
    400: "bad_request",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    413: "content_too_large",
    500: "internal_server_error",
    503: "service_unavailable",
}


def is_for_api(request: HttpRequest) -> bool:
    """The root itself is a page for people."""
    return request.path.startswith(ROOT) and request.path != ROOT


def problem(status: int, message: str) -> HttpResponse:
    return JsonResponse(
        {"error": ERRORS[status], "message": message},
        status=status,
        content_type=JSON,
        headers=CORS,
        json_dumps_params={"ensure_ascii": False},
    )
