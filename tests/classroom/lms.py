"""Reads quiz files as Moodle and Canvas do, and writes responses as they export them."""

import html
import re
from dataclasses import dataclass
from decimal import Decimal
from xml.etree import ElementTree
from zipfile import ZipFile

GAP = re.compile(r"\{(\d+):(NUMERICAL|MULTICHOICE_V):(.*?)(?<!\\)\}")
DECIMAL = r"-?\d+(?:\.\d+)?"


@dataclass
class Option:
    right: bool
    text: str
    feedback: str


@dataclass
class Gap:
    weight: int
    kind: str
    options: list[Option]
    # The stem up to it, which ends with the precision wanted.
    before: str

    def grade(self, typed):
        """The first option that matches."""
        for option in self.options:
            if option.text in ("*", typed):
                return option
            if self.kind == "NUMERICAL":
                key, tolerance = re.fullmatch(f"({DECIMAL}):({DECIMAL})", option.text).groups()
                if abs(Decimal(typed) - Decimal(key)) <= Decimal(tolerance):
                    return option
        return None

    @property
    def right_answer(self):
        text = next(option.text for option in self.options if option.right)
        return as_asked(text.split(":")[0], self.before) if self.kind == "NUMERICAL" else text


@dataclass
class Item:
    kind: str
    stem: str
    node: ElementTree.Element
    category: str = ""

    @property
    def gaps(self):
        return [
            Gap(int(gap[1]), gap[2], _options(gap[3]), self.stem[: gap.start()])
            for gap in GAP.finditer(self.stem)
        ]

    @property
    def words(self):
        return plain(GAP.sub("_____", self.stem))

    def field(self, label):
        fields = self.node.iter("qtimetadatafield")
        return next(f.findtext("fieldentry") for f in fields if f.findtext("fieldlabel") == label)

    @property
    def right_answer(self):
        """Of a Canvas item."""
        (condition,) = (c for c in self.node.iter("respcondition") if c.find("setvar") is not None)
        key = condition.findtext(".//varequal")
        if self.kind == "numerical_question":
            return as_asked(key, self.stem)
        return self.node.findtext(f".//response_label[@ident='{key}']//mattext")


def plain(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def rounded(number, places):
    return f"{Decimal(number).quantize(Decimal(1).scaleb(-places), 'ROUND_HALF_UP'):f}"


def as_asked(key, stem):
    """Rounded to the last precision that the stem states."""
    count, kind = re.findall(r"to (\d+) (decimal place|significant figure)", stem)[-1]
    first_digit = Decimal(key).adjusted() + 1 if kind.startswith("s") and Decimal(key) else 0
    return rounded(key, int(count) - first_digit)


def last_place(number):
    return Decimal(1).scaleb(Decimal(number).as_tuple().exponent)


def as_canvas_keeps(typed, point=".", thousands=","):
    """Its quiz page rewrites a number in the student's locale, without final zeros."""
    if not re.fullmatch(DECIMAL, typed):
        return typed
    digits = f"{Decimal(rounded(typed, 4)):,f}".rstrip("0").rstrip(".")
    return digits.translate(str.maketrans({".": point, ",": thousands}))


def moodle_items(path):
    items, category = [], None
    for node in ElementTree.parse(path).getroot():
        if node.get("type") == "category":
            category = node.findtext("category/text")
        else:
            items.append(Item(node.get("type"), node.findtext("questiontext/text"), node, category))
    return items


def canvas_quizzes(path):
    """Each quiz's items and settings, found through the manifest."""
    package = ZipFile(path)
    resources = list(_parsed(package, "imsmanifest.xml").iter("resource"))
    by_name = {resource.get("identifier"): resource for resource in resources}
    quizzes = []
    for resource in (each for each in resources if each.get("type") == "imsqti_xmlv1p2"):
        name = resource.get("identifier")
        settings = by_name[resource.find("dependency").get("identifierref")]
        assert resource.find("file").get("href") == f"{name}/{name}.xml"
        assert settings.get("href") == f"{name}/assessment_meta.xml"
        assert settings.get("type").endswith("imscc_xmlv1p1/learning-application-resource")
        items = [
            Item("", node.findtext("presentation/material/mattext"), node)
            for node in _parsed(package, f"{name}/{name}.xml").iter("item")
        ]
        for item in items:
            item.kind = item.field("question_type")
        quizzes.append((items, _parsed(package, settings.get("href"))))
    return quizzes


def moodle_export(attempts, state="Finished"):
    """Each attempt is a first name, a surname, an email address and its (item, response) pairs."""
    header = ["Last name", "First name", "Email address", "State", "Started on", "Completed"]
    header += ["Time taken", "Grade/2.00"]
    for number in range(1, len(attempts[0][3]) + 1):
        header += [f"Question {number}", f"Response {number}", f"Right answer {number}"]
    rows = [header]
    for first, last, email, drawn in attempts:
        times = ["4 March 2026  9:05 AM", "4 March 2026  9:45 AM", "40 mins"]
        cells = [cell for item, response in drawn for cell in (item.words, response or "-", "-")]
        if state != "Finished":
            cells[1::3] = ["-"] * len(drawn)
        rows.append([last, first, email, state, *times, "Not yet graded", *cells])
    return rows


def cloze_response(entries):
    return "; ".join(f"part {number}: {entry}" for number, entry in enumerate(entries, 1))


def canvas_export(items, attempts):
    """Each attempt is a name, an id and a response for each item that takes one."""
    asked = [item for item in items if item.kind != "text_only_question"]
    header = ["name", "id", "sis_id", "section", "section_id", "submitted", "attempt"]
    for number, item in enumerate(asked, 9001):
        header += [f"{number}: {item.words}".replace("] ", "]\n"), item.field("points_possible")]
    rows = [[*header, "n correct", "n incorrect", "score"]]
    for name, number, responses in attempts:
        assert len(responses) == len(asked)
        who = [name, str(number), f"S{number}", "Stats 1", "77", "2026-03-04 09:45:00 UTC", "1"]
        rows.append([*who, *(cell for each in responses for cell in (each, "0.0")), "0", "0", "0"])
    return rows


def _options(body):
    options = []
    for option in body.split("~"):
        text, feedback = re.split(r"(?<![\\&])#", option)
        credit, text = re.fullmatch(r"(=|%0%|)(.*)", text).groups()
        options.append(Option(credit == "=", _decoded(text), _decoded(feedback)))
    return options


def _decoded(text):
    return re.sub(r"\\([}#])", r"\1", html.unescape(text))


def _parsed(package, name):
    root = ElementTree.fromstring(package.read(name))
    for node in root.iter():
        node.tag = node.tag.rpartition("}")[2]
    return root
