from django.urls import path

from campaigns.models import Campaign
from campaigns.rulebook import inputs, views
from ledger.pages import ActionUrls

urlpatterns = [
    path("campaigns/<int:pk>/rules/", views.rules, name="campaign-rules"),
    path("campaigns/<int:pk>/rules.json", views.export_rules, name="export-rules"),
    path("campaigns/<int:pk>/rules/<slug:section>/", views.rules_section, name="rules-section"),
    path("campaigns/<int:pk>/rules/<slug:section>/edit/", views.edit_rules, name="edit-rules"),
    path("campaigns/<int:pk>/change-section/", views.change_section, name="change_section"),
    path("campaigns/<int:pk>/import-rules/", views.import_rules, name="import_rules"),
    *ActionUrls("campaigns", Campaign)(inputs.PLAIN_FORMS),
]
