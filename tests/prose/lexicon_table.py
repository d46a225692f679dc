"""Rebuild words/lexicon.toml. In tests/: python -m prose.lexicon_table WORDNET_FOLDER WORD_LIST

The word list, such as the system's own, only chooses which of WordNet's words are common enough.
"""

import sys
import textwrap
from collections import Counter, defaultdict
from pathlib import Path

import lsq_exact.prose

HEADER = """\
# Ordinary English words, by their commonest sense. tests/prose/lexicon_table.py draws them from
# WordNet 3.0, whose notice follows.
#
"""
# WordNet's numbers for its files of nouns.
SORTS = {
    "BEING": (5, 18),  # animals, people
    "THING": (6, 13, 14, 15, 17, 20),  # artefacts, foods, groups, places, objects, plants
}
PARTS = {"noun": "1", "verb": "2", "adj": "35", "adv": "4"}


def rows(folder, name):
    lines = (folder / name).read_text("ascii").splitlines()
    return [line.split() for line in lines if not line.startswith(" ")]


def sorted_words(folder, common):
    uses = Counter()
    for key, _, count in rows(folder, "cntlist.rev"):
        word, sense = key.split("%")
        uses[word, next(part for part, codes in PARTS.items() if sense[0] in codes)] += int(count)
    file_of = {row[0]: int(row[1]) for row in rows(folder, "data.noun")}
    senses = defaultdict(dict)
    for part in PARTS:
        for word, _, count, *rest in rows(folder, f"index.{part}"):
            senses[word][part] = rest[-int(count) :]
    for word in sorted(common.intersection(senses)):
        part = max(senses[word], key=lambda part: (uses[word, part], len(senses[word][part])))
        file = file_of[senses[word][part][0]] if part == "noun" else None
        usual = "VERBAL" if part == "verb" else "NOUN" if part == "noun" else "MODIFIER"
        yield next((sort for sort, files in SORTS.items() if file in files), usual), word
    irregular = {row[0] for part in PARTS for row in rows(folder, f"{part}.exc")}
    yield from (("IRREGULAR", word) for word in sorted(irregular & common - senses.keys()))


def notice(folder):
    lines = (folder / "data.noun").read_text("ascii").splitlines()
    said = (" ".join(["#", *line.split()[1:]]) for line in lines if line[0] == " ")
    return "\n".join(said) + "\n"


if __name__ == "__main__":
    wordnet, listed = Path(sys.argv[1]), Path(sys.argv[2]).read_text("utf-8").split()
    common = {word for word in listed if word.isalpha() and word.islower() and 2 < len(word) < 13}
    groups = defaultdict(list)
    for sort, word in sorted_words(wordnet, common):
        groups[sort].append(word)
    tables = (
        f"\n{sort} = '''\n{textwrap.fill(' '.join(words), 100)}'''\n"
        for sort, words in sorted(groups.items())
    )
    path = Path(lsq_exact.prose.__file__).with_name("words") / "lexicon.toml"
    path.write_text(HEADER + notice(wordnet) + "".join(tables), encoding="utf-8")
