"""Times every command and the Python API, beside pandas and statsmodels. For Linux and macOS.

Run it with the Python that the project is installed in: python tests/benchmarks/run.py
"""

import csv
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

TUTOR = str(Path(sys.executable).with_name("lsq-tutor"))
PEER = """
import sys, pandas, statsmodels.api as sm
data = pandas.read_csv(sys.argv[1])
print(sm.OLS(data["y"], sm.add_constant(data["x"])).fit().summary())
"""
PRINTOUT = Path(__file__).resolve().parents[1] / "regression" / "printouts" / "r.txt"
SENTENCE = "About 95% of the variation in exam score is explained by the line on study hours."
KILOBYTES = 1024 if sys.platform == "darwin" else 1


class Cost(NamedTuple):
    seconds: float
    megabytes: float = 0


def process(*command, runs=5):
    """The median time of the whole process, and its peak memory."""
    costs = []
    for _ in range(runs):
        start = time.perf_counter()
        child = subprocess.Popen(
            list(map(str, command)),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        assert child.returncode in (0, 1), command
        costs.append(Cost(time.perf_counter() - start, usage.ru_maxrss / KILOBYTES / 1024))
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def call(function, runs=21):
    """The median time of one call, after a first one that loads what it needs."""
    function()
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        function()
        times.append(time.perf_counter() - start)
    return Cost(statistics.median(times))


def row(job, ours, peer=None):
    def cell(cost):
        memory = f", {cost.megabytes:.0f} MB" if cost.megabytes else ""
        time = f"{cost.seconds:.2f} s" if cost.seconds >= 0.1 else f"{cost.seconds * 1000:.2g} ms"
        return time + memory

    beside = f"{cell(peer)} | {peer.seconds / ours.seconds:.1f}×" if peer else " | "
    print(f"| {job} | {cell(ours)} | {beside} |", flush=True)


def points(count, places):
    rng = random.Random(count)
    for _ in range(count):
        x = rng.uniform(0, 100)
        yield round(x, places), round(3 + 0.7 * x + rng.gauss(0, 9), places)


def data_file(count, places=2):
    path = Path(f"{count}-{places}.csv")
    with path.open("w") as file:
        file.write("x,y\n")
        file.writelines(f"{x},{y}\n" for x, y in points(count, places))
    return path


def key_of(source):
    printed = subprocess.run([TUTOR, "key", source, "--json"], capture_output=True, check=True)
    return json.loads(printed.stdout)["exercises"]


def classroom_jobs():
    small = data_file(20)
    peer = process(sys.executable, "-c", PEER, small)
    row("`solve`, 20 rows", process(TUTOR, "solve", small), peer)
    row("`check`, 20 rows", process(TUTOR, "check", small, "sxy=70", "b=0.7", "a=2", "r=0.9"), peer)
    row("`interpret`", process(TUTOR, "interpret", "r2", SENTENCE, "--exercise", 2), peer)
    logs = "--transform", "ln(y+50)", "--predict", 40
    row("`solve`, 20 rows, with a log", process(TUTOR, "solve", small, *logs), peer)
    curve = "--degree", 2, "b0=3.1", "b1=0.65", "b2=0.001", "r2=0.8"
    row("`check`, 20 rows, a parabola", process(TUTOR, "check", small, *curve), peer)
    row("`check`, a printout", process(TUTOR, "check", "--printout", PRINTOUT, "ci=(-3.8,-2.9)"))
    row("`glossary`", process(TUTOR, "glossary", "Sxx"))


def large_files():
    for count, places in ((10**4, 2), (10**5, 2), (10**6, 2), (10**6, 15)):
        path = data_file(count, places)
        peer = process(sys.executable, "-c", PEER, path)
        row(
            f"`solve`, {count:,} rows of {places} decimals",
            process(TUTOR, "solve", path),
            peer,
        )
    path = data_file(10**5)
    peer = process(sys.executable, "-c", PEER, path)
    row("`solve`, 100,000 rows, a cubic", process(TUTOR, "solve", path, "--degree", 3), peer)
    logs = "--transform", "ln(y+50)"
    row("`solve`, 100,000 rows, with a log", process(TUTOR, "solve", path, *logs), peer)


def lesson():
    import pexpect

    answers = [question["answer"] for question in key_of("1")[0]["questions"]]
    start = time.perf_counter()
    child = pexpect.spawn(TUTOR, ["exercise", "1", "--restart"], encoding="utf-8")
    child.delaybeforesend = None
    prompts = ["› ", "Enter to go on › ", "Score: "]
    found = child.expect_exact(prompts)
    row("First screen of `exercise 1`", Cost(time.perf_counter() - start))
    time.sleep(1)  # The least that anyone takes to read it.
    waits = []
    while found != 2:
        start = time.perf_counter()
        child.sendline("" if found else answers.pop(0))
        found = child.expect_exact(prompts)
        waits.append(time.perf_counter() - start)
    row("Longest wait after that", Cost(max(waits)))
    subprocess.run([TUTOR, "exercise", "2"], input=b"36\n36\n", capture_output=True, check=False)
    row("First question of `review`", process(TUTOR, "review"))


def sites():
    """The first build fetches the runtime, so it is not timed."""
    process(TUTOR, "site", "-o", "first", runs=1)
    row("`site`, the course", process(TUTOR, "site", "-o", "course", runs=1))
    process(TUTOR, "variants", 2, "--count", 100, "-o", "hundred", runs=1)
    row("`site`, 100 variants as SCORM", process(TUTOR, "site", "hundred", "-o", "s.zip", runs=1))


def derivations():
    from lsq_exact.symbolic.proofs import PROOFS

    row("`derive`", process(TUTOR, "derive"))
    variations = [
        ["--matrix"],
        ["--no-intercept"],
        ["--degree", 10],
        ["--predictors", 10, "--matrix"],
    ]
    variations += [["--proof", name] for name in PROOFS]
    row(
        "Slowest other model or proof",
        max(process(TUTOR, "derive", *v, runs=1) for v in variations),
    )


def responses(exercises, count):
    """A fifth of the answers are wrong, each in its own way."""
    rng, path = random.Random(count), Path(f"class-{count}.csv")

    def typed(answer):
        if rng.random() < 0.8:
            return answer
        if answer.isalpha():
            return rng.choice("abcd")
        if len(answer) > 60:
            return f"The model is {rng.randint(50, 99)}% accurate"
        number = f"{rng.uniform(0, 90):.2f}"
        return f"y = {number} + {rng.uniform(0, 9):.2f}x" if "=" in answer else number

    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["student", "variant", *(q["id"] for q in exercises[0]["questions"])])
        for number in range(count):
            exercise = exercises[number % len(exercises)]
            answers = [typed(question["answer"]) for question in exercise["questions"]]
            writer.writerow([f"s{number}", exercise["id"], *answers])
    return path


def teaching():
    for count in (30, 1000):
        week = f"week{count}"
        variants = "variants", 2, "--count", count, "--seed", 7, "-o", week
        row(f"`variants`, {count:,}", process(TUTOR, *variants, runs=1))
        row(f"`key`, {count:,} as PDF", process(TUTOR, "key", week, "-o", f"k{count}.pdf", runs=1))
        row(
            f"`worksheet`, {count:,} as PDF",
            process(TUTOR, "worksheet", week, "-o", f"w{count}.pdf", runs=1),
        )
        quiz = "quiz", week, "--to", "moodle", "-o", f"{week}.xml"
        row(f"`quiz`, {count:,} for Moodle", process(TUTOR, *quiz, runs=1))
    for count in (1000, 10_000):
        path = responses(key_of("week30"), count)
        row(
            f"`mark`, {count:,} students",
            process(TUTOR, "mark", "week30", path, "-o", f"m{count}", runs=1),
        )


def python_api():
    import numpy as np
    import statsmodels.api as sm

    import lsq_exact
    from lsq_exact.marking.algebra.questions import mark_algebra
    from lsq_exact.regression.notation import Notation

    def ours(x, y):
        fit = lsq_exact.fit(x, y)
        return fit.slope, fit.intercept, fit.r2, fit.se_slope

    def theirs(x, y):
        fit = sm.OLS(y, sm.add_constant(x)).fit()
        return fit.params, fit.rsquared, fit.bse

    for count, runs in ((20, 101), (10**6, 3)):
        x, y = np.array(list(points(count, 2))).T
        costs = (call(lambda f=f, x=x, y=y: f(x, y), runs) for f in (ours, theirs))
        row(f"`fit()`, {count:,} rows, already imported", *costs)
    x, y = zip(*points(8, 1), strict=True)
    for name in ("slope", "r2", "slope_low"):
        wrong = call(lambda name=name: lsq_exact.check(lsq_exact.fit(x, y), **{name: "0.4321"}))
        row(f"`check()`, a wrong `{name}` on new data", wrong)
    derivatives = (f"-{k}*sum(x*(y - a - b*x))" for k in range(2, 99))
    row(
        "A typed derivative",
        call(lambda: mark_algebra("derivative_slope", next(derivatives), Notation())),
    )
    about = {"value": "0.9537", "x_name": "study hours", "y_name": "exam score"}
    sentences = (f"{SENTENCE} There are {count} students." for count in range(8, 99))
    row("`interpret()`", call(lambda: lsq_exact.interpret("r2", next(sentences), **about)))


def main():
    # The API comes last: a child's peak memory starts from that of this process.
    groups = classroom_jobs, large_files, lesson, derivations, teaching, sites, python_api
    print("| Job | lsq-tutor | pandas + statsmodels | Times as fast |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["LSQ_TUTOR_HOME"] = folder
        for group in groups:
            if group.__name__ in sys.argv[1:] or not sys.argv[1:]:
                group()


if __name__ == "__main__":
    main()
