"""What a predicate's function words say about it. The word lists are English."""

from spacy_tgif.facts.phrases import is_negator
from spacy_tgif.graph.sentence_graph import SentenceGraph
from spacy_tgif.ud.labels import split_label
from spacy_tgif.ud.sentence import UNSET, Row

_MODALS = frozenset(
    {"can", "could", "may", "might", "must", "ought", "shall", "should", "will", "would"}
)
_CONDITIONS = frozenset({"if", "provided", "unless", "whether"})


class Clause:
    def __init__(self, graph: SentenceGraph, predicate: Row) -> None:
        self.graph, self.predicate = graph, predicate
        self._conjuncts = self._sharing_function_words()

    @property
    def is_copular(self) -> bool:
        return self.predicate.upos not in ("VERB", "AUX", UNSET)

    @property
    def is_passive(self) -> bool:
        edges = self.graph.dependents(self.predicate, "aux", "csubj", "nsubj", "obl")
        marked = any(split_label(label).subtype in ("pass", "agent") for label, _ in edges)
        return not self.is_copular and (marked or self.predicate.has("Voice=Pass"))

    @property
    def lemma(self) -> str:
        if self.is_copular:
            return next((word.lemma for word in self._function_words("cop")), "be")
        edges = self.graph.dependents(self.predicate, "compound")
        particles = [word.lemma for label, word in edges if label == "compound:prt"]
        return " ".join([self.predicate.lemma, *particles])

    @property
    def modals(self) -> tuple[str, ...]:
        lemmas = (word.lemma.lower() for word in self._function_words("aux"))
        return tuple(lemma for lemma in lemmas if lemma in _MODALS)

    @property
    def is_negated(self) -> bool:
        """It is negated by "not", "never", "neither ... nor", or an argument such as "no one"."""
        graph = self.graph
        adverbs = self._function_words("advmod")
        arguments = [word for _, word in graph.dependents(self.predicate, "nsubj", "obj", "iobj")]
        arguments += [
            word for label, word in graph.dependents(self.predicate, "obl") if label == "obl:agent"
        ]
        marks = [
            word
            for owner in (self.predicate, *arguments)
            for _, word in graph.dependents(owner, "cc", "det")
        ]
        # "no longer" negates, and "not only" does not.
        marks += [
            word
            for adverb in adverbs
            for _, word in graph.dependents(adverb, "advmod")
            if word.lemma.lower() == "no"
        ]
        negators = filter(is_negator, (self.predicate, *adverbs, *arguments, *marks))
        return any(self._next_lemma(word) != "only" for word in negators)

    @property
    def modified_noun(self) -> Row | None:
        """A reduced relative clause modifies a noun, as in "a letter written by Ada"."""
        is_participle = self.predicate.has("VerbForm=Part") or self.predicate.has("VerbForm=Ger")
        nouns = [head for label, head in self.graph.heads(self.predicate, "acl") if label == "acl"]
        is_bare = not self.graph.dependents(self.predicate, "nsubj", "mark")
        return nouns[0] if is_participle and nouns and is_bare else None

    @property
    def is_statement(self) -> bool:
        """A statement has tense, and is no question, command, condition or consequence of one."""
        verbs = [*self._conjuncts, *self._function_words("aux", "cop")]
        is_tensed = any(verb.has("VerbForm=Fin") and not verb.has("Mood=Imp") for verb in verbs)
        coordinated = [
            self.predicate,
            *(head for _, head in self.graph.heads(self.predicate, "conj")),
        ]
        if any(map(self._is_hypothetical, coordinated)):
            return False
        return is_tensed or self.modified_noun is not None

    def _is_hypothetical(self, predicate: Row) -> bool:
        graph = self.graph
        clauses = [predicate, *(word for _, word in graph.dependents(predicate, "advcl"))]
        marks = {
            word.lemma.lower() for clause in clauses for _, word in graph.dependents(clause, "mark")
        }
        is_question = any("?" in word.form for _, word in graph.dependents(predicate, "punct"))
        # "the rumour that she left"
        is_content = any(
            split_label(label).subtype is None for label, _ in graph.heads(predicate, "acl")
        )
        return is_question or bool(marks & _CONDITIONS) or (is_content and "that" in marks)

    def _function_words(self, *relations: str) -> list[Row]:
        return [
            word for row in self._conjuncts for _, word in self.graph.dependents(row, *relations)
        ]

    def _sharing_function_words(self) -> list[Row]:
        """Return the predicate, and a first conjunct that it leans on: "did not eat or drink"."""
        predicate, graph = self.predicate, self.graph
        firsts = [head for _, head in graph.heads(predicate, "conj")]
        is_finite = predicate.has("VerbForm=Fin") and not predicate.id.empty
        contrasts = any(
            word.lemma.lower() == "but" for _, word in graph.dependents(predicate, "cc")
        )
        has_own = graph.dependents(predicate, "aux", "cop")
        return [predicate] if is_finite or has_own or contrasts else [predicate, *firsts[:1]]

    def _next_lemma(self, word: Row) -> str | None:
        following = self.graph.rows.get(word.id._replace(word=word.id.word + 1))
        return following.lemma.lower() if following else None
