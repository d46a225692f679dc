"""Loading, failing, keeping progress, and the three forms of a site."""

import csv
import shutil
import zipfile
from xml.etree import ElementTree

from web.visiting import NODE_MODULES, Host, Visit

from lsq_exact.course.loading import course_files, load_file, load_number

PLAYER = """<!DOCTYPE html><script src="scorm12.js"></script><script>
window.API = new Scorm12API({logLevel: 5});
API.loadFromJSON({core: {student_id: "%s", student_name: "Lee, Sam"},
                  suspend_data: sessionStorage.state ?? ""});
API.on("LMSCommit", () => { sessionStorage.state = API.cmi.suspend_data; });
</script><iframe name="sco" src="index.html" width="900" height="700"></iframe>"""


def test_a_first_visit_on_a_bad_line_then_a_second_and_then_none(visit, host):
    first, second, *_ = load_number(2).questions
    host.big_files_flow.clear()
    host.refuses_big_files = True
    visit.page.goto(host.address + "#/exercise/2")
    visit.page.fill("#prompt [name=entry]", first.answer())
    visit.page.keyboard.press("Enter")
    assert "A teacher asked" in visit.text("#log")
    assert visit.page.is_visible("#notice progress")

    host.big_files_flow.set()
    visit.page.wait_for_selector("#notice :text('Check your connection')")
    host.refuses_big_files = False
    while not visit.has(".turn"):
        visit.page.wait_for_selector(".turn, #notice button:visible")
        visit.page.evaluate("document.querySelector('#notice button').click()")
    assert visit.has(".turn .right")
    manifest = visit.page.evaluate("JSON.parse(document.getElementById('manifest').text)")
    sizes = {name: pack["size"] for name, pack in manifest["packs"].items()}
    assert sum(sizes[name] for name in (*manifest["start"], "font")) < 7_000_000

    visit.page.wait_for_selector("body.kept")
    assert sum(host.sent.values()) < 8_000_000
    host.sent.clear()
    visit.reload()
    assert [path for path in host.sent if path.startswith("/packs/")] == []

    host.is_down = True
    visit.reload()
    visit.answer(second.answer())
    assert "2 of" in visit.text("#standing")
    visit.go("#/exercise/1")
    for question in load_number(1).questions:
        visit.answer(question.answer())
    assert "Score: 17 of 17" in visit.text("#log")

    host.is_down = False
    visit.go("#/exercise/3")
    visit.answer(load_number(3).questions[0].answer())
    assert visit.has(".turn .right")
    assert "/" + manifest["packs"]["sympy"]["path"] in host.sent


def test_progress_survives_two_tabs_and_a_newer_build(visit, build, tmp_path):
    source = shutil.copy(course_files()[2], tmp_path / "mine.toml")
    first, second, third, *_ = load_file(source).questions
    build(source, "-o", tmp_path / "site")
    with Host(tmp_path / "site") as host:
        visit.open(host.address)
        other = Visit(visit.page.context.new_page())
        other.open(host.address)
        visit.answer(first.answer())
        other.page.wait_for_selector("#standing b:text('1')")
        other.answer(second.answer())
        other.page.close()

        words = source.read_text(encoding="utf-8")
        source.write_text(words.replace("A teacher asked", "A tutor asked"), encoding="utf-8")
        build(source, "-o", tmp_path / "site")
        visit.reload()
        visit.answer(third.answer())
        assert "3 of" in visit.text("#standing")
        visit.go("#/exercise/2?again")
        assert "A tutor asked" in visit.text("#log")


def test_one_file_opens_a_variant_from_disk_and_its_report_is_marked(visit, build, tutor, tmp_path):
    tutor("variants", 1, "--count", 3, "--seed", 1, "-o", tmp_path / "set")
    build(tmp_path / "set", "-o", page := tmp_path / "set.html")
    visit.open(page.as_uri())
    visit.page.get_by_role("link", name="v02").click()
    visit.page.wait_for_selector("#prompt form")
    assert visit.text(".version") == "v02"
    visit.go("#/check")
    assert "not here" in visit.text()
    visit.go("#/exercise/v02")
    for question in load_file(tmp_path / "set/v02.toml").questions:
        visit.answer("skip" if question.id == "sst" else question.answer())
    visit.reload()
    report, _ = visit.report("Zoë O'Neil", tmp_path)

    assert tutor("mark", tmp_path / "set", report, "-o", tmp_path / "marks").status == 0
    with (tmp_path / "marks/marks.csv").open(encoding="utf-8-sig") as marks:
        (row,) = csv.DictReader(marks)
    assert (row["student"], row["variant"], row["score"]) == ("Zoë O'Neil", "v02", "16")


def test_a_scorm_package_resumes_in_4096_characters_and_reports(visit, build, tutor, tmp_path):
    (tmp_path / "class.csv").write_text("name,username\nAl Ng,al\nSam Lee,slee\nJo Ito,jo\n")
    tutor("variants", 2, "--roster", tmp_path / "class.csv", "--seed", 1, "-o", tmp_path / "set")
    with (tmp_path / "set/roster.csv").open(encoding="utf-8-sig") as roster:
        own = next(row["variant"] for row in csv.DictReader(roster) if row["username"] == "slee")
    *questions, last = (exercise := load_file(tmp_path / f"set/{own}.toml")).questions
    build(tmp_path / "set", "-o", tmp_path / "set.zip")
    with zipfile.ZipFile(tmp_path / "set.zip") as package:
        package.extractall(lms := tmp_path / "lms")
        files = ElementTree.parse(lms / "imsmanifest.xml").iterfind(".//{*}file")
        assert {"imsmanifest.xml", *(each.get("href") for each in files)} == {*package.namelist()}
    shutil.copy(NODE_MODULES / "scorm-again/dist/scorm12.js", lms)
    (lms / "player.html").write_text(PLAYER % "slee")

    def launch():
        visit.page.goto(host.address + "player.html")
        visit.frame = visit.page.frame("sco")
        visit.wait_until_live()

    with Host(lms) as host:
        launch()
        for number, question in enumerate(questions):
            if not question.choices:
                # Long, and with no pattern to be compressed.
                visit.answer(str(7 ** (1200 + number)))
            visit.answer(question.answer())
            assert len(visit.page.evaluate("API.cmi.suspend_data")) <= 4096
        assert visit.page.evaluate("API.cmi.core.lesson_status") == "incomplete"
        launch()
        assert f"{exercise.out_of - last.points} of" in visit.text("#standing")
        visit.answer(last.answer())
        assert visit.page.evaluate("API.cmi.core.score.raw") == "100"
        assert visit.page.evaluate("API.cmi.core.lesson_status") == "completed"
        assert visit.page.evaluate("localStorage.length") == 0
