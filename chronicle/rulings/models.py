from django.db import models
from django.urls import reverse

from chronicle.models import Post
from clubs.models import Club, Member
from clubs.text import NAME_LENGTH
from ledger.models import Entry
from ledger.values import canonical, sha256

QUESTION_LENGTH = 500


class Ruling(models.Model):
    class State(models.TextChoices):
        PROPOSED = "proposed"
        ADOPTED = "adopted"
        SUPERSEDED = "superseded"

    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    asked_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    question = models.CharField(max_length=QUESTION_LENGTH)
    answer = models.TextField(blank=True)
    reasoning = models.TextField(blank=True)
    pages = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="Rulebook page references.")
    state = models.CharField(max_length=16, choices=State, default=State.PROPOSED)
    adopted_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    adopted_at = models.DateTimeField(null=True)
    superseded_by = models.ForeignKey("self", models.PROTECT, null=True, related_name="supersedes")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(state="proposed") | ~models.Q(answer="") & models.Q(adopted_at__isnull=False),
                name="an_adopted_ruling_has_an_answer",
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("ruling", args=[self.pk])

    @property
    def wording(self) -> str:
        """A digest of all that it says."""
        return sha256(canonical([self.question, self.answer, self.reasoning, self.pages]))


class Comment(models.Model):
    ruling = models.ForeignKey(Ruling, models.PROTECT, related_name="comments")
    post = models.OneToOneField(Post, models.CASCADE, related_name="+")


class Citation(models.Model):
    """A ruling that bears on a dispute. The dispute is known by the log entry that raised it."""

    ruling = models.ForeignKey(Ruling, models.CASCADE, related_name="citations")
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="+")
    cited_by = models.ForeignKey(Member, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "ruling"], name="one_citation_per_dispute")]
