"""A graded sentence, as a page and as JSON."""

from dataclasses import asdict, dataclass

from lsq_exact.prose.context import Context, Kind
from lsq_exact.prose.grade import Grade, grade
from lsq_exact.prose.model import model_sentence
from lsq_exact.report.document import VERDICT_TONES, Document, text


@dataclass(frozen=True)
class Interpretation(Grade):
    model_sentence: str


def graded(kind: Kind, sentence: str, context: Context) -> Interpretation:
    result = grade(kind, sentence, context)
    return Interpretation(**vars(result), model_sentence=model_sentence(kind, context))


def sentence_document(result: Interpretation) -> Document:
    blocks = [text(result.message, tone=VERDICT_TONES[result.verdict])]
    if result.verdict != "correct":
        blocks.append(text(f"A model answer: {result.model_sentence}"))
    return Document("Your sentence, graded", tuple(blocks))


def sentence_json(result: Interpretation) -> dict[str, object]:
    return asdict(result)
