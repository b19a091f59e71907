"""The matcher against a search that tries every node everywhere, on small random graphs."""

from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.vocab import Vocab

from spacy_tgif import EnhancedMatcher
from spacy_tgif.doc.conversion import gold_doc
from spacy_tgif.ud.sentence import ROOT, Dependency, NodeId, Row, Sentence, SurfaceToken

LABELS = ["obj", "det"]
EDGE_OPERATORS = [">", "<", "<>", ">+", ">--", "<-", "<++", ">>", "<<", "2>>", "0,2<<", "2,3>>"]
OTHER_OPERATORS = [".", "..", "-", "--", "$+", "$--", "$++", "=="]
TESTS = {
    "": lambda row: True,
    "word:a": lambda row: row.form == "a",
    "lemma!:A": lambda row: row.lemma != "A",
    "feats:{Case:Gen}": lambda row: row.feats == "Case=Gen",
    "empty:true": lambda row: row.id.empty > 0,
    "$": lambda row: any(dep.head == ROOT for dep in row.deps),
}


def random_sentence(rng):
    words = [NodeId(word) for word in range(1, rng.randint(2, 5) + 1)]
    empty = [NodeId(word, 1) for word in range(len(words) + 1) if rng.random() < 0.15]
    order = rng.sample(words, len(words))
    rows = {}
    for rank, node in enumerate(order + empty):
        form, head = rng.choice("ab"), rng.choice(order[:rank] or [ROOT])
        label = rng.choice(LABELS) if rank else "root"
        extra = {(rng.choice(words + empty), rng.choice(LABELS)) for _ in range(rng.randint(0, 2))}
        deps = [Dependency(*edge) for edge in sorted({(head, label), *extra})]
        tree = (None, "_") if node.empty else (head.word, label)
        feats = rng.choice(["_", "Case=Gen"])
        rows[node] = Row(node, form, form.upper(), "X", "_", feats, *tree, deps)
    # One character makes both words share a Token, and more give each a slice that is not it.
    first = rng.randint(1, len(words) - 1)
    tokens = [SurfaceToken(first, first + 1, rng.choice(["z", "yz"]))] * rng.randint(0, 1)
    return Sentence([rows[word] for word in words], [rows[node] for node in empty], tokens)


def random_node(rng, depth, names):
    """(test, name, conditions). A negation's names are only those given before it."""
    name = rng.choice([None, *names])
    test = rng.choice(["", "", "", *TESTS])
    conditions = [random_condition(rng, depth - 1, names) for _ in range(rng.randint(0, depth))]
    return test, name, conditions


def random_condition(rng, depth, names):
    kind = rng.choice(["step", "step", "step", "step", "|", "!", "?"])
    if kind == "|":
        return kind, [random_condition(rng, depth // 2, names) for _ in range(2)]
    if kind != "step":
        return kind, [random_condition(rng, depth, ["a"] if kind == "!" else names)]
    if rng.random() < 0.3:
        return kind, (rng.choice(OTHER_OPERATORS), "", "", "", random_node(rng, depth, names))
    label, graph = rng.choice(["", "", *LABELS]), rng.choice(["@enhanced"] * 4 + ["@basic"])
    variable = "~v" * (len(names) > 1 and rng.random() < 0.2)
    return kind, (
        rng.choice(EDGE_OPERATORS),
        label,
        graph,
        variable,
        random_node(rng, depth, names),
    )


def written(node):
    test, name, conditions = node
    return (
        f"({{{test}}}{f'={name}' if name else ''} {' '.join(map(written_condition, conditions))})"
    )


def written_condition(condition):
    kind, content = condition
    if kind == "step":
        operator, label, graph, variable, target = content
        return f"{operator}{label}{graph or '@enhanced'}{variable} {written(target)}"
    return f"{kind.strip('|')}[{' | '.join(map(written_condition, content))}]"


def labels_between(sentence, a, operator, graph, b):
    """The labels by which `a operator b` holds, or [""] for an operator without edges."""
    edges = [(dep.head, dep.label, row.id) for row in sentence.nodes for dep in row.deps]
    if graph == "@basic":
        edges = [(NodeId(row.head), row.deprel, row.id) for row in sentence.words]
    down = [edge for edge in edges if edge[0] not in (ROOT, edge[2])]
    up = [edge[::-1] for edge in down]
    operator = {".": "+", "..": "++"}.get(operator, operator)
    way = operator.rstrip("+-")
    are_words = not (a.empty or b.empty)
    lies = {
        "": (a == b) == (way == "=="),
        "+": are_words and b.word == a.word + 1,
        "-": are_words and b.word == a.word - 1,
        "++": b > a,
        "--": b < a,
    }
    if not lies[operator[len(way) :]]:
        return []
    if way in ("", "=="):
        return [""]
    if way == "$":
        return [""] * any(x[0] == y[0] and (x[2], y[2]) == (a, b) for x, y in product(down, down))
    depths = {"2>>": [2], "0,2<<": [1, 2], "2,3>>": [2, 3], ">>": range(12), "<<": range(12)}
    steps = down * (">" in way) + up * ("<" in way)
    reached, labels = {a}, []
    for depth in range(1, 12):
        if depth in depths.get(way, [1]):
            labels += [label for start, label, end in steps if start in reached and end == b]
        reached = {end for start, _, end in steps if start in reached}
    return set(labels)


def fits(sentence, node, row, known):
    test, name, conditions = node
    if not TESTS[test](row) or known.get(name, row.id) != row.id:
        return []
    ways = [known | {name: row.id} if name else known]
    for condition in conditions:
        ways = [more for way in ways for more in holds(sentence, condition, row, way)]
    return ways


def holds(sentence, condition, row, known):
    kind, content = condition
    if kind != "step":
        ways = [way for inner in content for way in holds(sentence, inner, row, known)]
        return {"|": ways, "?": ways or [known], "!": [] if ways else [known]}[kind]
    operator, wanted, graph, variable, target = content
    return [
        way
        for other in sentence.nodes
        for label in labels_between(sentence, row.id, operator, graph, other.id)
        if wanted in ("", label) and (not variable or known.get("v", label) == label)
        for way in fits(sentence, target, other, known | {"v": label} if variable else known)
    ]


@settings(max_examples=1000)
@given(st.randoms(use_true_random=True))
def test_it_finds_what_trying_everything_finds(rng):
    sentence, vocab = random_sentence(rng), Vocab()
    pattern = (
        "",
        "a",
        [random_condition(rng, 2, ["a", "b", "c"]) for _ in range(rng.randint(1, 2))],
    )
    ways = [way for row in sentence.nodes for way in fits(sentence, pattern, row, {})]
    expected = {tuple(sorted((name, str(value)) for name, value in way.items())) for way in ways}
    matcher = EnhancedMatcher(vocab)
    matcher.add("rule", [written(pattern)])
    found = [
        tuple(sorted((name, getattr(value, "id", value)) for name, value in match.items() if value))
        for match in matcher.find_nodes(gold_doc(vocab, [sentence]))
    ]
    assert sorted(found) == sorted(expected), written(pattern)
