"""A graded sentence, as a page and as JSON."""

from dataclasses import asdict
from typing import Any

from lsq_exact.prose.context import Context, Kind
from lsq_exact.prose.grade import grade
from lsq_exact.prose.model_sentences import model_sentence
from lsq_exact.render.document import VERDICT_TONES, Document, text


def sentence_json(kind: Kind, sentence: str, context: Context) -> dict[str, Any]:
    result = grade(kind, sentence, context)
    return {
        **dict(list(asdict(result).items())[:4]),
        "model_sentence": model_sentence(kind, context),
    }


def sentence_document(verdict: str, message: str, model: str) -> Document:
    blocks = [text(message, tone=VERDICT_TONES[verdict])]
    if verdict != "correct":
        blocks.append(text(f"A model answer: {model}"))
    return Document("Your sentence, graded", tuple(blocks))
