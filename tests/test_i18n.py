import ast
import re
from string import Formatter

import pytest

from svmviz import i18n
from svmviz.errors import SvmVizError
from svmviz.i18n import _, ngettext, speaking
from svmviz.paint.text.fonts import families
from tools import update_catalogue as tool

CATALOGUE = tool.read("zh")
MESSAGES = [message for message in CATALOGUE if message.id]
# Names that Chinese textbooks leave as they are.
SAME = {"Crammer-Singer", "DDAG", "LDA", "PCA", "SMO", "Sigmoid", "t-SNE 1", "t-SNE 2"}


def last(forms):
    """Chinese has one form, which stands for the English plural."""
    return forms if isinstance(forms, str) else forms[-1]


def placeholders(text):
    return {(name, spec) for _text, name, spec, _conversion in Formatter().parse(text) if name is not None}


def test_every_message_is_translated():
    assert tool.untranslated(tool.merged(CATALOGUE)) == []
    assert {message.id for message in MESSAGES if last(message.id) == last(message.string)} == SAME


def test_the_catalogue_has_nothing_stale():
    fresh = tool.merged(CATALOGUE)
    assert [message.id for message in MESSAGES if message.id not in fresh] == []
    assert not CATALOGUE.obsolete


def test_an_empty_or_fuzzy_translation_counts_as_missing():
    spoilt = tool.read("zh")
    spoilt["Undo"].string = ""
    spoilt["Redo"].flags.add("fuzzy")
    assert {"Undo", "Redo"} <= set(tool.untranslated(tool.merged(spoilt)))


def test_no_message_hides_from_babel():
    """It does not look inside f-strings."""
    found = tool.merged(CATALOGUE)
    hidden = [
        f"{path.name}: {ast.unparse(node)}"
        for path in tool.PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in tool.KEYWORDS
        if isinstance(first := node.args[0], ast.JoinedStr)
        or (isinstance(first, ast.Constant) and first.value not in found)
    ]
    assert hidden == []


def test_placeholders_flags_and_emphasis_are_kept():
    def marks(text):
        return placeholders(text), re.findall(r"--[a-z]+", text), text.count("**")

    assert [each.id for each in MESSAGES if marks(last(each.id)) != marks(last(each.string))] == []


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("one-vs-one", "一对一法"),
        ("one-vs-rest", "一对其余法"),
        ("hierarchical", "层次法"),
        ("no-man's-land", "三不管地带"),
        ("functional margin", "函数间隔"),
        ("support vector", "支持向量"),
        (" slack", "松弛变量"),
        ("probe", "探针"),
        ("kernel", "核"),
    ],
)
def test_each_term_has_the_textbooks_translation(english, chinese):
    using = [each for each in MESSAGES if english in last(each.id).lower().replace("kernel=", "")]
    assert using
    assert [each.id for each in using if chinese not in last(each.string)] == []


def test_exports_have_a_glyph_for_every_character():
    """Presets name their classes and axes through the catalogue; lessons and the glossary carry their own text."""
    texts = [last(message.id) + last(message.string) for message in MESSAGES]
    texts += [path.read_text(encoding="utf-8") for path in (tool.PACKAGE / "course").rglob("*.toml")]
    missing = []
    for character in sorted(set("".join(texts))):
        try:
            families(character)
        except SvmVizError as refusal:
            missing.append(str(refusal))
    assert missing == []


def test_messages_follow_the_current_language():
    with speaking("zh"):
        assert (_("Support vectors"), ngettext("machine", "machines", 3)) == ("支持向量", "分类器")
    assert (i18n.language(), _("Support vectors")) == ("en", "Support vectors")
