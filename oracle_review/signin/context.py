from django.conf import settings
from django.http import HttpRequest

from oracle_review.signin.passwords import can_mail_links


def sign_in_context(request: HttpRequest) -> dict[str, bool]:
    return {"has_sso": bool(settings.OIDC_ISSUER), "can_mail_links": can_mail_links()}
