from django.apps import AppConfig

from clubs.discovery import modules_named


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from campaigns.battles import statistics, table_dice
        from campaigns.history import audit_log
        from campaigns.models import Campaign
        from campaigns.notices import address_checks, diary, preferences
        from campaigns.notices.push import devices
        from campaigns.seasons import standings
        from campaigns.turns import inbox
        from clubs import accounts, audit
        from clubs.access import HELPS_RUN
        from ledger.actions import acted
        from ledger.dice import TABLE_DICE_RULES

        modules_named("system")
        diary.SOURCES.append(inbox.appointments)
        HELPS_RUN.append(lambda member: Campaign.objects.filter(organiser_ids__contains=[member.pk]).exists())
        accounts.was_reset.connect(preferences.end_calendar)
        accounts.email_changed.connect(address_checks.ask)
        accounts.session_renewed.connect(devices.follow_session)
        audit.held.connect(audit_log.hold)
        audit.noted.connect(audit_log.record)
        TABLE_DICE_RULES.append(table_dice.objection)
        acted.connect(standings.rewrite)
        acted.connect(inbox.rewrite)
        acted.connect(statistics.tell)
