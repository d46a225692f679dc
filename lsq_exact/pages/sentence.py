"""A graded sentence, as a page and as JSON."""

from dataclasses import asdict, dataclass
from typing import Any

from lsq_exact.prose.context import Context, Kind
from lsq_exact.prose.model_sentences import model_sentence
from lsq_exact.prose.verdicts import Grade
from lsq_exact.render.document import VERDICT_TONES, Block, Bullets, Document, Heading, text


@dataclass(frozen=True)
class GradedSentence(Grade):
    """A grade, with the model answer to set beside it."""

    model_sentence: str = ""

    def json(self, explain: bool = False) -> dict[str, Any]:
        """Every field, and how the answer was read only if that is asked for."""
        return {key: v for key, v in asdict(self).items() if explain or key != "explanation"}

    def page(self, explain: bool = False) -> Document:
        """The feedback. An answer in doubt gets the frame, so that it can be tried again."""
        blocks: list[Block] = [text(self.message, tone=VERDICT_TONES[self.verdict])]
        if self.verdict == "review":
            blocks.append(text(f"You could fill in this sentence: {self.frame}"))
        elif self.verdict != "correct":
            blocks.append(text(f"A model answer: {self.model_sentence}"))
        if explain:
            blocks += [Heading("How it was read"), Bullets(tuple(map(text, self.explanation)))]
        return Document("Your sentence, graded", tuple(blocks))


def graded_sentence(kind: Kind, sentence: str, context: Context) -> GradedSentence:
    """Grade a sentence, and add the model answer."""
    from lsq_exact.prose.grade import grade

    result = grade(kind, sentence, context)
    return GradedSentence(**vars(result), model_sentence=model_sentence(kind, context))
