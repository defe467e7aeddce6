from chronicle.rulings import faq
from clubs.models import Member


def demonstrate(members: list[Member]) -> None:
    admin, asker, doubter = members[:3]
    ruling = faq.ask(
        asker,
        question="May a wizard cast several magic missiles in one Shooting phase?",
        answer="**No.** One magic missile for each wizard in each Shooting phase.",
        reasoning=(
            "We treat casting a magic missile as that model's shooting, and a model shoots once in the phase. "
            "This follows Woehammer's unofficial answer, and is not an official ruling."
        ),
        pages="The Old World rulebook, page 137",
    )
    faq.comment(doubter, ruling, text="My Level 4 is sorry to hear it, but it is quicker this way.")
    faq.adopt(admin, ruling)
