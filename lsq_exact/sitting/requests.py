"""What a typed line asks for, if it is not an answer."""

import re
from dataclasses import dataclass
from typing import Literal

Kind = Literal[
    "answer", "hint", "skip", "done", "pieces", "quit",
    "help", "why", "data", "back", "explain", "calculate", "question",
]  # fmt: skip

# A longer line is an answer, however it begins.
_LONGEST_REQUEST = 120
# The first that fits the whole line decides. A group holds what is asked about.
_WORDINGS: tuple[tuple[Kind, str], ...] = (
    ("quit", r"quit|exit|q|stop|bye"),
    ("skip", r"skip( (it|this( one)?))?|pass|(i )?give up|(show|tell)( me)?( the)? answer"),
    ("done", r"(i'?m )?done|next|enough|go on|move on|continue"),
    ("pieces", r"(in )?pieces|piece|step by step|break it (down|up)"),
    ("help", r"help|commands|options|menu|what can i (type|do|say|ask)"),
    (
        "hint",
        r"((an?other|a|next|more|give me an?(other)?|(can i (have|get)|i need) an?(other)?) )?"
        r"(hint|clue)s?|idk|dunno|((i have|i've( got)?) )?no (idea|clue)|huh|eh|um+|hm+|what"
        r"|(i'?m |i am )?(so |really )?(stuck|lost|confused|not sure|unsure)|(i need |please )help"
        r"|help me|(i )?(really )?(do ?n[o']?t|can'?t|cannot) (know|understand|get|remember|do)"
        r"( (it|this|that|how.*|what.*|where.*))?|i forg[eo]t|how|how (do|can|should|would) .*"
        r"|((i have|i've( got)?|i'?m) )?(idk|dunno|no (idea|clue)|not sure)(,? [a-z']+){1,4}"
        r"|what (do|should) i do.*|what now|(what is|what'?s) (this|the (answer|formula))",
    ),
    ("why", r"(but )?why( .*)?|what('?s| is) (the point|(this|that|it) for).*"),
    ("data", r"(show )?(me )?(the )?(data|table|plot|graph|results|points)( again)?"),
    ("back", r"(go )?back|previous|last step"),
    (
        "calculate",
        r"calc(?:ulator)?\b:? ?(.*?)=?|(?:calculate|work out) (.*[-+*/^\d].*?)=?|([^=]+)=",
    ),
    (
        "explain",
        r"what (?:does|do) (.+) (?:mean|stand for)"
        r"|(?:explain|define|glossary|meaning of)( .{1,40})?"
        r"|(?:what is|what'?s|what are|who (?:is|was)) (?:meant by )?(.+)",
    ),
)
_ASKING = re.compile(r"(what|how|which|where|when|who|is|are|do|does|can|could|should)\b", re.I)


@dataclass(frozen=True)
class Request:
    """What a line asks for, and its `text`: the answer, the term, or the arithmetic.

    A "question" is any other line with a question mark, which may yet be a hesitant answer.
    """

    kind: Kind
    text: str = ""


def is_worded_as_question(words: str) -> bool:
    """Whether words begin as only a question does."""
    return bool(_ASKING.match(words))


def request_in(line: str) -> Request:
    """What the student means by a line."""
    line = line.strip()
    if not line or len(line) > _LONGEST_REQUEST:
        return Request("answer", line)
    bare = " ".join(line.replace("’", "'").split()).rstrip("?!. ")
    bare = re.sub(r"(?i),? (please|pls|again)$", "", bare)
    if not bare:
        return Request("hint" if "?" in line else "answer", line)
    for kind, wording in _WORDINGS:
        if match := re.fullmatch(wording, bare, re.IGNORECASE):
            return Request(kind, next(filter(None, match.groups()), "").strip())
    return Request("question" if line.endswith("?") else "answer", line)
