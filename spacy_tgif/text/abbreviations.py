"""Abbreviations that end in a full stop, which a treebank is too small to show.

A pipeline's tokenizer stores a copy: changing these affects only the tokens of new pipelines.
"""

from collections.abc import Mapping

TITLE = "title"  # With a capital, it stands before a name.
LEADING = "leading"  # Something always follows it.
NUMBERING = "numbering"  # Also a word, so it is an abbreviation only before a number.
OTHER = "other"

_ENGLISH = {
    TITLE: """
        mr mrs ms mx messrs mme mlle dr drs prof profs rev revd fr msgr hon pres gov sen sens rep
        reps amb atty supt insp det gen lt lieut col maj capt cpt cmdr cdr sgt cpl pvt pfc adm brig
        asst mt ste
    """,
    LEADING: "e.g i.e cf viz vs approx incl excl esp",
    NUMBERING: "no nos fig figs tab art sect par ref refs ex v op apt c mar app sat sun wed ep",
    OTHER: """
        al etc ibid eq eqs eqn eqns vol vols ed eds suppl misc dept depts univ inst assn assoc natl
        intl govt admin inc ltd corp co bros mfg jr sr esq ph.d m.d b.a m.a b.sc m.sc
        st ave blvd rd ln hwy pkwy sq ct bldg ft jan feb apr jun jul aug sep sept oct nov dec
        mon tue tues thu thur thurs fri a.m p.m hr hrs mins secs wk wks mo mos yr yrs
        tbsp tbs tsp oz lb lbs qt gal doz pkg yd yds mi cu wt avg qty amt acct appt attn encl
        p pp ch chap para sec ver pt ext tel rm fl ca est max min temp diam dia
        abbr ans adj adv pl orig resp transl prev spp subsp var calif fla conn tenn mich minn
    """,
}


def abbreviations_of(language: str | None) -> dict[str, str]:
    """The kind of each of the language's abbreviations, in lower case and with its full stop."""
    kinds = {"en": _ENGLISH}.get(language or "", {})
    return {f"{stem}.": kind for kind, stems in kinds.items() for stem in stems.split()}


def keeps_full_stop(abbreviations: Mapping[str, str], form: str, following: str) -> bool | None:
    """Return whether the stop that ends `form` is its own, or None if what follows does not say."""
    kind = abbreviations.get(form.lower())
    following = following.lstrip("\"'\u201c\u201d\u2018\u2019()[] ")
    if kind == NUMBERING:
        # Numbers such as "S2" and "(3)" count too.
        if any(map(str.isdigit, following[:2])):
            return True
        is_word = form.islower() and len(form) > 3 and not following[:1].islower()
        return False if is_word else None
    if kind and following and (leads_on(abbreviations, form) or not following[0].isupper()):
        return True
    return None


def leads_on(abbreviations: Mapping[str, str], form: str) -> bool:
    """Whether `form` is an abbreviation that cannot end a sentence."""
    kind = abbreviations.get(form.lower())
    return kind == LEADING or (kind == TITLE and form[0].isupper())
