"""Pictures of sentences as one self-contained HTML page, with a legend."""

from collections.abc import Iterable, Iterator

from spacy_tgif.drawing.svg import COLOURS, HIGHLIGHT, NO_MARKS, Marks, as_markup, draw_sentences
from spacy_tgif.ud.sentence import Sentence

PAGE_SUFFIXES = (".html", ".htm")

_STYLE = f"""\
body {{ max-width: 960px; margin: 1em auto; padding: 0 1em; background: white; color: #222222;
  font: 15px/1.4 sans-serif; }}
section {{ border-top: 2px solid #222222; margin-top: 1.5em; }}
h2 {{ font-size: 1em; margin: 0.5em 0; }}
h2, p {{ unicode-bidi: plaintext; overflow-wrap: anywhere; }}
figure {{ margin: 0; overflow-x: auto; }}
figcaption {{ font-weight: bold; color: #555555; }}
pre {{ overflow-x: auto; }}
mark {{ background: {HIGHLIGHT}; }}
.legend {{ display: flex; flex-wrap: wrap; gap: 0.2em 1.5em; padding: 0; list-style: none; }}
.legend b {{ display: inline-block; width: 2em; margin-right: 0.4em; vertical-align: middle; }}
@media print {{ svg {{ max-width: 100%; height: auto; }} }}
"""
_MEANINGS = {
    "basic": "basic tree",
    "dropped": "in the tree, but not in the graph",
    "relabelled": "relabelled in the graph",
    "added": "added in the graph",
}


def draw_page(
    sections: Iterable[str], title: str = "Enhanced graphs", marked: str = ""
) -> Iterator[str]:
    """Yield the page in pieces. `marked` tells the legend what highlighting means."""
    yield (
        '<!DOCTYPE html>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width">\n'
        f"<title>{as_markup(title)}</title>\n<style>\n{_STYLE}</style>\n"
        f"<h1>{as_markup(title)}</h1>\n{_legend(marked)}"
    )
    yield from sections


def section(heading: str, text: str, *contents: str) -> str:
    opening = f"<section>\n<h2>{as_markup(heading)}</h2>\n"
    return opening + f"<p>{as_markup(text)}</p>\n" * bool(text) + "".join(contents) + "</section>\n"


def figure(sentence: Sentence, marks: Marks = NO_MARKS, caption: str = "") -> str:
    above = f"<figcaption>{as_markup(caption)}</figcaption>\n" * bool(caption)
    return f"<figure>\n{above}{draw_sentences([sentence], marks)}</figure>\n"


def preformatted(text: str) -> str:
    return "<pre>" + "\n".join(map(as_markup, text.splitlines())) + "</pre>\n"


def _legend(marked: str) -> str:
    items = [
        f'<b style="border-top: 2px {"dashed" if kind == "dropped" else "solid"} {COLOURS[kind]}">'
        f"</b>{meaning}"
        for kind, meaning in _MEANINGS.items()
    ]
    items.append(f'<i style="color: {COLOURS["added"]}">empty node</i>')
    items.append(
        f'<span><i style="color: {COLOURS["dropped"]}">7 word</i> next to a label: '
        "its head, which is on another line</span>"
    )
    items += [f"<mark>{as_markup(marked)}</mark>"] * bool(marked)
    return '<ul class="legend">\n' + "".join(f"<li>{item}</li>\n" for item in items) + "</ul>\n"
