"""The enhancer's accuracy and speed.

    enhancer.py gold FOLDER ...    learn from each treebank's dev file, and score its test file
    enhancer.py host NAME FILE     score a spaCy pipeline with the enhancer, from raw text
    enhancer.py parser NAME FILE   score our own parser with each choice of `rule_kinds`
    enhancer.py speed LANG FILE    compare enhancing a file with only reading and writing it

`gold` and `host` leave their output in the current folder, for UD's own scorer, and `speed`
leaves the trees that it timed.
"""

import os
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from math import ceil
from pathlib import Path
from statistics import mean

import spacy
from spacy.language import Language

from spacy_tgif.doc.conversion import sentences_of
from spacy_tgif.enhancer.checks import check_tree
from spacy_tgif.enhancer.enhance import enhance, remove_graph
from spacy_tgif.enhancer.learning import learn_profile
from spacy_tgif.enhancer.profile import Profile, profile_for
from spacy_tgif.enhancer.revision import revisable_kinds
from spacy_tgif.evaluation.breakdown import break_down
from spacy_tgif.evaluation.metrics import Comparison, evaluate
from spacy_tgif.parsing.label_inventory import LabelInventory
from spacy_tgif.ud.paragraphs import paragraphs, raw_text
from spacy_tgif.ud.reader import parse_sentences, read_sentences
from spacy_tgif.ud.sentence import Sentence
from spacy_tgif.ud.writer import format_sentences

TURN = 100  # Sentences.


def enhanced(path: Path, profile: Profile) -> list[Sentence]:
    sentences = list(read_sentences(path))
    for sentence in sentences:
        enhance(sentence, profile)
        profile.register.restrict(sentence)
    return sentences


def parse(nlp: Language, gold: list[Sentence]) -> list[Sentence]:
    docs = nlp.pipe((raw_text(paragraph) for paragraph in paragraphs(gold)), batch_size=32)
    return [sentence for doc in docs for sentence in sentences_of(doc)]


def save(sentences: list[Sentence], name: str) -> None:
    Path(f"{name}.conllu").write_text("".join(format_sentences(sentences)), encoding="utf-8")


def score_gold_trees(*folders: str) -> None:
    scores, counts = [], defaultdict(lambda: [0, 0, 0, 0])
    for folder in map(Path, folders):
        [dev], [test] = folder.glob("*-dev.conllu"), folder.glob("*-test.conllu")
        gold, bundled = list(read_sentences(test)), profile_for(test.name)
        system = enhanced(test, learn_profile(list(read_sentences(dev)), bundled.written_part()))
        save(system, f"{folder.parent.name}-{folder.name}")
        outputs = enhanced(test, Profile(kinds=frozenset())), system, enhanced(test, bundled)
        scores.append([100 * evaluate(gold, each)["ELAS"].f1 for each in outputs])
        print(folder, "copy {:.2f}, like {:.2f}, lang {:.2f}".format(*scores[-1]), flush=True)
        for kind, tally in break_down(Comparison(gold, system))["kind"].items():
            own = tally.right, tally.system, tally.found, tally.gold
            counts[kind] = [sum(pair) for pair in zip(counts[kind], own, strict=True)]
    print("mean", *(f"{mean(column):.2f}" for column in zip(*scores, strict=True)))
    for kind, (right, made, found, wanted) in counts.items():
        print(f"{kind}: {wanted} edges, P {right / (made or 1):.1%}, R {found / (wanted or 1):.1%}")


def score_host(name: str, path: str) -> None:
    nlp, gold = spacy.load(name, exclude=["ner"]), list(read_sentences(path))
    nlp.add_pipe("tgif_enhancer")
    system = parse(nlp, gold)
    save(system, nlp.lang)
    scores = evaluate(gold, system)
    metrics = "Words", "UPOS", "Lemmas", "LAS", "ELAS"
    print(name, path, *(f"{metric} {100 * scores[metric].f1:.2f}" for metric in metrics))


def score_rule_kinds(name: str, path: str) -> None:
    nlp = spacy.load(name, config={"components.tgif_parser.rule_kinds": []})
    gold, parser = list(read_sentences(path)), nlp.get_pipe("tgif_parser")
    parsed = "".join(format_sentences(parse(nlp, gold))).splitlines()
    inventory = LabelInventory.from_json(parser.label_data, head_side=False)
    for kinds in ("", "gapping", "shared-heads", "shared-dependents", "control", "all"):
        system = list(parse_sentences(parsed, path))
        reviser = replace(parser.reviser, kinds=revisable_kinds(kinds.split(), "kinds"))
        reviser.revise_all(system, inventory, attested_only=parser.attested_labels_only)
        print(f"{kinds or 'none'}: ELAS {100 * evaluate(gold, system)['ELAS'].f1:.2f}", flush=True)


def rewritten(path: str, profile: Profile | None) -> Iterator[None]:
    """Read and write the file as `enhance` does, with a pause after each sentence."""
    with open(os.devnull, "w", encoding="utf-8") as output:
        for sentence in read_sentences(path):
            if profile:
                check_tree(sentence, path)
                enhance(sentence, profile)
            output.writelines(format_sentences([sentence]))
            yield


def compare_speed(lang: str, path: str) -> None:
    trees = list(read_sentences(path))
    for sentence in trees:
        remove_graph(sentence)
    save(trees, "trees")
    words, turns = sum(len(tree.words) for tree in trees), ceil(len(trees) / TURN)
    del trees
    runs = rewritten("trees.conllu", None), rewritten("trees.conllu", profile_for(lang))
    seconds = [0.0, 0.0]
    for _ in range(turns):  # By taking turns, both runs meet the same load on the machine.
        for index, run in enumerate(runs):
            start = time.process_time()
            list(islice(run, TURN))
            seconds[index] += time.process_time() - start
    plain, full = seconds
    print(f"{path}: {words / full:,.0f} words a second, {full / plain:.2f} times as long")


if __name__ == "__main__":
    benchmarks = {
        "gold": score_gold_trees,
        "host": score_host,
        "parser": score_rule_kinds,
        "speed": compare_speed,
    }
    benchmarks[sys.argv[1]](*sys.argv[2:])
