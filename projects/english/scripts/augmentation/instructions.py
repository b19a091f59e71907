"""The vocabulary of recipes and manuals, which running text has too little of."""

from typing import NamedTuple


class Topic(NamedTuple):
    """Verbs, with objects and endings that suit them all. Words are tagged as `form/XPOS`."""

    verbs: list[str]
    objects: list[str]
    endings: list[str]


def _topic(verbs: str, objects: str, endings: str) -> Topic:
    return Topic(verbs.split(), objects.split(", "), endings.split(", "))


# A word with no tag is a singular noun, and one that ends in "+" is its plural.
TOPICS = [
    _topic(
        "chop dice mince grate peel cube quarter core trim rinse wash shred crush mash cut pit",
        "carrot+, garlic, apple+, celery, ginger, pepper+, pear+, fresh/JJ herb+, mushroom+, "
        "cabbage, tomato+, potato+, shallot+, red/JJ pepper, peach+, leek+",
        "finely/RB, coarsely/RB, carefully/RB, into/IN small/JJ piece+, with/IN sharp/JJ knife, "
        "on/IN board, into/IN bowl, into/IN thin/JJ strip+",
    ),
    _topic(
        "brown roast grill fry steam boil toast bake cook poach season salt sear warm cool chill "
        "drain microwave broil simmer cover place serve coat brush smoke marinate layer top",
        "chicken, beef, fish, vegetable+, pork chop+, sausage+, rice, bean+, noodle+, meat, egg+, "
        "salmon, almond+, chicken breast+, lamb, pasta, bread, steak+, shrimp",
        "in/IN skillet, over/IN low/JJ flame, in/IN batch+, lightly/RB, "
        "with/IN butter, in/IN hot/JJ oven, gently/RB, on/IN tray, in/IN deep/JJ pot",
    ),
    _topic(
        "whisk beat mix stir blend cream whip fold pour spoon melt spread sift measure add combine "
        "sprinkle drizzle strain reserve transfer ladle scoop pipe process store freeze",
        "butter, sugar, flour, egg white+, milk, batter, sauce, cream, mixture, chocolate, honey, "
        "dry/JJ ingredient+, yolk+, stock, syrup, cream cheese, lemon juice, dough",
        "in/IN medium/JJ bowl, with/IN fork, slowly/RB, evenly/RB, thoroughly/RB, in/IN saucepan, "
        "at/IN room temperature, gradually/RB, with/IN wooden/JJ spoon",
    ),
    _topic(
        "grease line butter flour dust oil cover fill spray preheat wipe",
        "tin, dish, cake pan+, tray, sheet, mold+, muffin cup+, rack, grill",
        "lightly/RB, generously/RB, before/IN use, evenly/RB, in/IN advance",
    ),
    _topic(
        "plant prune feed mulch weed mist harvest pot space shade stake spray thin trim rake seed",
        "seedling+, rose+, bulb+, shrub+, lawn, bed+, young/JJ tree+, herb+, fern+, hedge+",
        "in/IN spring, regularly/RB, weekly/RB, in/IN early/JJ autumn, sparingly/RB, "
        "after/IN frost, by/IN hand, during/IN dry/JJ spell+, daily/RB",
    ),
    _topic(
        "press check lock release mount test clean charge position screw tape label clamp lift "
        "turn open close replace remove insert attach secure inspect paint sand drill seal "
        "push slide tighten rotate hold store pack stack wrap ground switch empty vacuum polish",
        "button, cover, filter, battery, panel, cable+, lid, bracket+, lever, valve, unit, frame, "
        "power cord, handle, wheel+, surface, door, bolt+, side panel+, tank, container+, blade",
        "firmly/RB, before/IN use, with/IN care, after/IN installation, by/IN hand, gently/RB, "
        "monthly/RB, on/IN flat/JJ surface, at/IN regular/JJ interval+, securely/RB",
    ),
    _topic(
        "print file copy scan email review update save sort list name date record report forward "
        "download upload edit export import format archive post log mail stamp number select type",
        "document+, form+, receipt+, invoice+, result+, page+, change+, photo+, message+, record+, "
        "account detail+, password, order+, note+, expense+, address",
        "daily/RB, in/IN advance, by/IN date, for/IN approval, promptly/RB, before/IN deadline, "
        "in/IN main/JJ folder, separately/RB",
    ),
]
