"""The form under a question: buttons, cells or a box, and how what is typed in it is read."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from lsq_exact.exact.display import decimal_form
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.evaluate import constant
from lsq_exact.exact.grammar import parse_chain
from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Chain, Symbol, equation, references
from lsq_exact.exact.values import Undefined
from lsq_exact.questions.question import Question
from lsq_exact.sitting.dialogue import Prompt
from lsq_exact.web.screens.blocks import inline_html
from lsq_exact.web.screens.markup import AS_TYPED, Html, joined, tag

Fields = Mapping[str, Sequence[str]]

_MOST_CELLS = 30
# A button for each of the sitting's commands that the page has no better way to offer.
_COMMANDS = {
    "hint": "Hint",
    "pieces": "Pieces",
    "why": "Why?",
    "data": "Data",
    "done": "Done",
    "skip": "Skip",
}
# What a phone's keyboard hides.
_KEYS = "/ − ( ) ^ √ = Σ x̄ ȳ β < > ≠ ±".split()


def answer_form(prompt: Prompt, kept: Sequence[str], tried: Sequence[str]) -> Html:
    """`kept` goes back into the boxes, to be mended. `tried` are the choices already refused."""
    question = prompt.question
    if prompt.kind == "pause":
        controls = tag("button.primary", "Continue", data_first=True)
    elif question and question.form == "choices":
        controls = _choices(question, tried)
    else:
        controls = _boxes(prompt, kept)
    commands = (
        tag("button", words, name="line", value=command)
        for command, words in _COMMANDS.items()
        if command in prompt.commands
    )
    named = {"aria_label": "A word, a symbol or arithmetic", "placeholder": "residual, or 6/10 × 3"}
    term = tag("input", name="term", required=True, **named, **AS_TYPED)
    lookup = tag("form", term, tag("button", "Ask"), data_action="send")
    return joined(
        tag(
            f"form.{prompt.kind}-form",
            controls,
            tag("p.tools.quiet", commands),
            data_action="send",
            data_question=f"{prompt.kind} {prompt.question and prompt.question.id}",
        ),
        tag("details.lookup", tag("summary", "Look up a word, or use the calculator"), lookup),
    )


def line_in(fields: Fields) -> str:
    """A submitted form as the one line that a student would type at a terminal."""
    if "term" in fields:
        return f"what is {fields['term'][0]}"
    entries = [entry.strip() for entry in fields.get("line") or fields.get("entry", ())]
    filled = [entry for entry in entries if entry]
    # One filled cell holds a pasted column, or a request such as "hint".
    return "; ".join(entries if filled[1:] else filled)


def preview(prompt: Prompt, fields: Fields) -> Html:
    """How the typed maths is being read, if it is plain enough to say without judging it."""
    typed, problem = line_in(fields), prompt.step and prompt.step.problem
    symbols = problem.symbols.values() if problem else ()
    names = {"x": Symbol("x"), "y": Symbol("y")} | {show(node): node for node in symbols}
    # What a comma means is the marker's to settle.
    with suppress(InputError, ArithmeticError):
        if typed and "," not in typed:
            own = prompt.question.reading(typed) if prompt.question else ()
            parts = own or parse_chain(typed, names)
            chain = equation(*parts)
            if not references(parts[-1]) and not isinstance(
                value := constant(parts[-1]), Undefined
            ):
                node, exact = decimal_form(value)
                if show(node) != show(parts[-1]):
                    chain = Chain(chain.first, (*chain.links, ("=" if exact else "≈", node)))
            return joined("Read as ", inline_html(chain))
    return Html()


def _choices(question: Question, tried: Sequence[str]) -> Html:
    buttons = (
        tag(
            "button.choice",
            tag("b", choice.letter),
            tag("span", inline_html(choice.text)),
            name="line",
            value=choice.letter,
            disabled=choice in map(question.chosen, tried),
        )
        for choice in question.choices
    )
    # The group takes the focus, so that a second press of Enter chooses nothing.
    group = {"role": "group", "aria_label": "Choices", "tabindex": -1, "data_first": True}
    return tag("div.choices", buttons, **group)


def _boxes(prompt: Prompt, kept: Sequence[str]) -> Html:
    question, check = prompt.question, tag("button.primary", "Check")
    keys = tag("div.keys", (tag("button", key, type="button", tabindex=-1) for key in _KEYS))
    if 0 < len(prompt.cells) <= _MOST_CELLS:
        values = [*kept, *[""] * len(prompt.cells)]
        cells = (
            tag("label", tag("span", label), _input(value, data_first=not row))
            for row, (label, value) in enumerate(zip(prompt.cells, values, strict=False))
        )
        return joined(tag("div.cells", cells, role="group", aria_label="Your answer"), keys, check)
    typed = "".join(kept[:1])
    if question and (question.form == "essay" or question.by_hand):
        named = {"name": "entry", "aria_label": "Your answer, in words", "data_first": True}
        return joined(tag("textarea", typed, rows=4, **named), check)
    label = question.symbol if question else prompt.label
    box = _input(
        typed,
        aria_label=f"Your answer for {label}" if label else "Your answer",
        aria_describedby="preview",
        data_first=True,
        data_follows_figure=bool(question and question.open_ended),
    )
    lead = tag("span.symbol", inline_html(label), " =" * bool(question)) if label else None
    return joined(tag("div.entry", lead, box, check), keys, tag("p", id="preview"))


def _input(value: str, **attributes: object) -> Html:
    return tag("input", name="entry", value=value, enterkeyhint="go", **AS_TYPED, **attributes)
