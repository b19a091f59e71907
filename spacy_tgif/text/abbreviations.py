"""Abbreviations that end in a full stop, which a treebank is too small to show.

A pipeline's tokenizer stores a copy: changing these affects only the tokens of new pipelines.
"""

import re
from collections.abc import Mapping

TITLE = "title"  # With a capital, it stands before a name.
LEADING = "leading"  # Something always follows it.
NUMBERING = "numbering"  # Also a word, so it is an abbreviation only before a number.
OTHER = "other"

_INITIALS = re.compile(r"(?:\w\.)+")

_ENGLISH = {
    TITLE: """
        mr mrs ms mx messrs mme mlle dr drs prof profs rev revd fr msgr hon pres gov sen sens rep
        reps amb atty supt insp det gen lt lieut col maj capt cpt cmdr cdr sgt cpl pvt pfc adm brig
        asst assoc mt ste cllr ald dir comm commr secy treas capts cmdt ens spc abp br pr
    """,
    LEADING: "e.g i.e cf viz vs approx appr incl excl esp suppl natl intl",
    NUMBERING: """
        no nos fig figs tab art sect par ref refs ex v op apt c mar app sat sun wed ep prop def lem
        cor alg pop num reg chaps arts tabs
    """,
    OTHER: """
        al etc ibid eq eqs eqn eqns vol vols ed eds misc dept depts univ inst assn thm proc acad sci
        govt admin inc ltd corp co bros mfg jr sr esq ph.d m.d b.a m.a b.sc m.sc
        st ave blvd rd ln hwy pkwy sq ct bldg ft jan feb apr jun jul aug sep sept oct nov dec
        mon tue tues thu thur thurs fri a.m p.m hr hrs mins secs wk wks mo mos yr yrs
        tbsp tbs tsp oz lb lbs qt gal doz pkg yd yds mi cu wt avg qty amt acct appt attn encl
        p pp ch chap para sec ver pt ext tel rm fl ca est max min temp diam dia
        abbr ans adj adv pl orig resp transl prev spp subsp var calif fla conn tenn mich minn
        biol chem phys soc conf eng edn pgs pg tbl dist mgr mgmt pkt tsps tbsps pcs ariz okla
    """,
}


# With a capital, these start a sentence of their own: they are no part of a name.
OPENERS = frozenset(
    """
    A After An And As At But For He Her His How However I If In It Its My No Nobody Now On Our She
    So That The Their Then There These They This Those We What When While Why You Your
    """.split()  # noqa: SIM905
)


def abbreviations_of(language: str | None) -> dict[str, str]:
    """The kind of each of the language's abbreviations, in lower case and with its full stop."""
    kinds = {"en": _ENGLISH}.get(language or "", {})
    return {f"{stem}.": kind for kind, stems in kinds.items() for stem in stems.split()}


def keeps_full_stop(abbreviations: Mapping[str, str], form: str, following: str) -> bool | None:
    """Return whether the stop that ends `form` is its own, or None if what follows does not say."""
    kind = abbreviations.get(form.lower())
    word = following.lstrip("\"'\u201c\u201d\u2018\u2019()[] ").partition(" ")[0]
    if _INITIALS.fullmatch(form) and form.isupper() and word.istitle():
        if word.rstrip(",") not in OPENERS:
            return True
        return False if is_initial(form) else None  # "We chose plan B. It failed."
    is_unlisted_word = not kind and len(form) > 3 and form[:-1].isalpha()
    if is_unlisted_word and (form.isupper() or not word or word.rstrip(",") in OPENERS):
        return False  # "Buy the DVD. Ann has it."
    if kind == NUMBERING:
        # Numbers such as "S2" and "(3)" count too.
        if any(map(str.isdigit, word[:2])):
            return True
        is_word = form.islower() and len(form) > 3 and not word[:1].islower()
        return False if is_word else None
    if kind and word and (leads_on(abbreviations, form, word) or not word[0].isupper()):
        return True
    if kind and form.istitle() and abbreviations.get(word.lower()) == OTHER:
        return True  # "Acad. Sci."
    return None


def is_initial(form: str) -> bool:
    return len(form) == 2 and form.isupper()


def leads_on(abbreviations: Mapping[str, str], form: str, following: str) -> bool:
    """Return whether `form` is an abbreviation that ends no sentence before this word."""
    kind = abbreviations.get(form.lower())
    # Neither "MS. Then" nor "Elm Dr. It" has a title.
    is_cased = form.istitle() or (form.isupper() and following.isupper())
    return kind == LEADING or (kind == TITLE and is_cased and following not in OPENERS)
