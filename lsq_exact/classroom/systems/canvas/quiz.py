"""A Canvas QTI package. Canvas draws questions independently, so each variant is a quiz."""

import io
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from lsq_exact.classroom.spreadsheets import points_text
from lsq_exact.classroom.submissions import digest
from lsq_exact.classroom.systems.canvas.qti import Items, metadata, quiz_name
from lsq_exact.classroom.systems.stems import Pictures
from lsq_exact.classroom.systems.system import Export
from lsq_exact.classroom.systems.xml_elements import element, xml_file
from lsq_exact.classroom.variant_set import VariantSet
from lsq_exact.classroom.workers import shared_out
from lsq_exact.course.exercise import Exercise
from lsq_exact.render.characters import printable

_PACKAGE_ROOT = "%24IMS-CC-FILEBASE%24"
_SETTINGS_TYPE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_PACKAGING = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
_STEPS = (
    "In Canvas: Settings, Import Course Content, QTI .zip file. Each variant becomes a Classic",
    "Quiz, with its points set. Assign each to its own students, and then publish it.",
)


def canvas_quiz(variants: VariantSet) -> Export:
    """The package, with a quiz for each variant."""
    quizzes = shared_out(lambda each: dict(_resources(each)), variants.all, fewest=10)
    contents = {resource: content for quiz in quizzes for resource, content in quiz.items()}
    files = {resource.attrib["href"]: content for resource, content in contents.items()}
    package = _zipped({"imsmanifest.xml": _manifest(list(contents), digest(*files)), **files})
    return Export(package, _STEPS)


def _resources(exercise: Exercise) -> Iterator[tuple[Element, bytes]]:
    name = quiz_name(exercise)
    pictures = Pictures(f"{_PACKAGE_ROOT}/images/{name}")
    quiz = _resource(name, "imsqti_xmlv1p2", f"{name}/{name}.xml")
    quiz.append(element("dependency", identifierref=f"{name}_settings"))
    yield quiz, _assessment(exercise, pictures)
    settings = _resource(f"{name}_settings", _SETTINGS_TYPE, f"{name}/assessment_meta.xml")
    yield settings, _settings(exercise)
    for file, content in pictures.files.items():
        yield _resource(f"{name}_{file}", "webcontent", f"images/{name}/{file}"), content


def _resource(name: str, kind: str, path: str) -> Element:
    return element("resource", element("file", href=path), identifier=name, type=kind, href=path)


def _assessment(exercise: Exercise, pictures: Pictures) -> bytes:
    section = element("section", *Items(exercise, pictures), ident="root_section")
    attributes = {"ident": quiz_name(exercise), "title": _title(exercise)}
    assessment = element("assessment", metadata(cc_maxattempts="1"), section, **attributes)
    return xml_file(element("questestinterop", assessment, xmlns=_QTI))


def _settings(exercise: Exercise) -> bytes:
    settings = {
        "title": _title(exercise),
        "quiz_type": "assignment",
        "points_possible": points_text(exercise.out_of),
        "allowed_attempts": "1",
        "shuffle_answers": "false",
        "one_question_at_a_time": "false",
        "available": "false",
    }
    fields = (element(name, value) for name, value in settings.items())
    return xml_file(element("quiz", *fields, identifier=quiz_name(exercise), xmlns=_CANVAS))


def _manifest(resources: Sequence[Element], name: str) -> bytes:
    schema = element("schema", "IMS Content"), element("schemaversion", "1.1.3")
    content = (
        element("metadata", *schema),
        element("organizations"),
        element("resources", *resources),
    )
    return xml_file(element("manifest", *content, identifier=f"package_{name}", xmlns=_PACKAGING))


def _title(exercise: Exercise) -> str:
    return printable(f"{exercise.title} ({exercise.id})")


def _zipped(files: dict[str, bytes]) -> bytes:
    """Undated, so that the same exercises always give the same bytes."""
    out = io.BytesIO()
    with ZipFile(out, "w") as package:
        for name, content in files.items():
            package.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return out.getvalue()
