from django.contrib.auth.decorators import login_not_required
from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, JsonResponse

from oracle_review.jobs.broker import broker_is_up, broker_name
from oracle_review.jobs.services import live_workers


@login_not_required
def health(request: HttpRequest) -> JsonResponse:
    down = [] if broker_is_up() else ["broker"]
    try:
        workers = live_workers()
    except DatabaseError:
        workers, down = 0, ["database", *down]
    body = {"database": connection.vendor, "broker": broker_name(), "workers": workers}
    return JsonResponse(body | ({"down": down} if down else {}), status=503 if down else 200)
