"""Django's settings. Whatever differs between installs comes from the environment: see docs/hosting.md."""

import os
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url

from campaigns.notices import smtp
from hosting import env

HOME = env.home()
ADDRESS_FILE = HOME / "address"  # where `serve` last ran, for commands that print a link
_PACKAGE = Path(__file__).resolve().parent
# The wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DEBUG = env.flag("MUSTERHALL_DEBUG")
SECRET_KEY = env.secret_key()
PUBLIC_URL = env.public_url()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.words("MUSTERHALL_HOSTS")]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
PROXIES = env.proxies()  # uvicorn takes the scheme and the client's address from these alone
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = PUBLIC_URL.startswith("https:")
if SECURE_SSL_REDIRECT:
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]  # a container checks itself over plain HTTP
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # Joining the browsers' preload list binds a whole domain and takes months to undo, so its owner must choose that.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

_SENDER = os.environ.get("MUSTERHALL_MAIL_FROM", "")
try:
    _SMTP = smtp.server(os.environ.get("MUSTERHALL_SMTP_URL", ""), sender=_SENDER, site=PUBLIC_URL)
except ValueError as problem:
    raise env.SetupError(str(problem)) from None
EMAIL_HOST, EMAIL_PORT, EMAIL_HOST_USER, EMAIL_HOST_PASSWORD, EMAIL_USE_TLS, EMAIL_USE_SSL, DEFAULT_FROM_EMAIL = _SMTP
EMAIL_TIMEOUT = 10

OWN_APPS = [
    "hosting",
    "clubs",
    "ledger",
    "rosters",
    "rosters.catalogue",
    "stats",
    "stats.importing",
    "campaigns",
    "campaigns.notices",
    "campaigns.notices.push",
    "campaigns.hexmap",
    "campaigns.places",
    "campaigns.nights",
    "campaigns.systems.conquest",
    "campaigns.systems.league",
    "campaigns.systems.league.door",
    "campaigns.systems.ninth_age",
    "campaigns.systems.warlords",
    "campaigns.systems.kingdoms",
    "campaigns.systems.epic",
    "campaigns.systems.own",
    "chronicle.rulings",
    "chronicle",
    "chronicle.sagas",
    "chronicle.reports",
    "chronicle.challenges",
]
INSTALLED_APPS = [
    *OWN_APPS,
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_filters",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "pgtrigger",
    "rest_framework",
]

MIDDLEWARE = [
    "hosting.logs.AccessLogMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "hosting.middleware.PageMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
]

FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
ROOT_URLCONF = "config.urls"
CSRF_FAILURE_VIEW = "hosting.views.form_expired"
_LOADERS = ["hosting.templates.Loader", "django.template.loaders.app_directories.Loader"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {
            "loaders": [("django.template.loaders.cached.Loader", _LOADERS)],
            "builtins": [
                "clubs.templatetags.look",
                "clubs.templatetags.boxes",
                "clubs.templatetags.choices",
                "clubs.templatetags.fields",
                "campaigns.templatetags.systems",
                "ledger.templatetags.action_tags",
                "ledger.templatetags.action_forms",
                "django.templatetags.static",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                "clubs.access.navigation",
            ],
        },
    }
]

DATABASES: dict[str, Any] = {
    "default": dj_database_url.parse(os.environ.get("DATABASE_URL") or "postgresql:///musterhall")
}
DATABASES["default"] |= {"ENGINE": "hosting.postgres", "CONN_HEALTH_CHECKS": True}
DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {"min_size": 1, "max_size": 10}
# Planning a page's joins takes longer than running them, so each connection keeps its plans.
DATABASES["default"]["OPTIONS"] |= {"server_side_binding": True, "prepare_threshold": 2}
DATABASES["default"]["OPTIONS"]["application_name"] = f"musterhall {secrets.token_hex(4)}"  # `restore` looks for others
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "clubs.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "sign-in"
SESSION_COOKIE_AGE = 365 * 24 * 3600  # a season
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

# A whole club shares the hall's address, so only the pair of name and address is locked out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = 0.25
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False
AXES_USERNAME_CALLABLE = "clubs.attempts.sign_in_name"
AXES_LOCKOUT_CALLABLE = "clubs.attempts.locked_out"

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"
USE_TZ = True

STATIC_URL = "/static/"
STATIC_ROOT = HOME / "static"
STATICFILES_DIRS = [_ASSETS / "static"]
STATIC_GATHERED = False  # `serve` gathers hashed, compressed copies; anything else reads the files where they are
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
MEDIA_ROOT = HOME / "photos"
NIGHTLY_BACKUPS = env.number("MUSTERHALL_NIGHTLY_BACKUPS", 7)
PICTURES_MB = env.number("MUSTERHALL_PICTURES_MB", 2000)
ARMY_DATA_URL = (
    os.environ.get("MUSTERHALL_ARMY_DATA_URL") or "https://raw.githubusercontent.com/nthiebes/old-world-builder/main"
).rstrip("/")
OPEN_FOUNDING = env.flag("MUSTERHALL_OPEN_FOUNDING")
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000  # a chart of 100 rows, or an opening balance of 200 units
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 1024 * 1024  # a 5 MB list, once a form has escaped it

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "clubs.api.tokens.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["clubs.api.tokens.SignedInOrVisiting"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["clubs.api.parsing.ShallowJSONParser"],
    "DEFAULT_PAGINATION_CLASS": "clubs.api.paging.Pages",
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_SCHEMA_CLASS": "clubs.api.schema.Schema",
    "EXCEPTION_HANDLER": "clubs.api.errors.handle",
    "COERCE_DECIMAL_TO_STRING": False,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Musterhall",
    "DESCRIPTION": "Clubs, rosters, campaigns, battles and their log. Every POST on a game resource is an action.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [],
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "docExpansion": "none"},
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

ACCESS_LOG = env.flag("MUSTERHALL_ACCESS_LOG")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"},
        "discreet": {"()": "hosting.logs.DiscreetFormatter"},
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain" if DEBUG else "discreet"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # Refusals are everyday play, and their addresses may hold a private link.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "axes": {"level": "ERROR"}, "access": {"level": "INFO"}},
}
