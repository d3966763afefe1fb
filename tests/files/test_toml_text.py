import subprocess
import sys
import tomllib

import pytest

from svmviz.files.toml_text import TooManyKeys, parse_toml

DOTS = "a." * 40 + "a"
LONG_KEYS = {
    "key": f"{DOTS} = 1",
    "no value": DOTS,
    "spaced": "a . " * 40 + "a = 1",
    "quoted": '"a#".' * 20 + "'=b'." * 20 + "c = 1",
    "table": f"[{DOTS}]",
    "list of tables": f"[[{DOTS}]]",
    "inline": f"x = {{ {DOTS} = 1 }}",
    "after quotation marks": f'x = {{ y = """a"""", {DOTS} = 1 }}',
}


@pytest.mark.parametrize("text", LONG_KEYS.values(), ids=LONG_KEYS)
def test_a_long_key_is_refused_with_its_line(text):
    with pytest.raises(TooManyKeys, match="more than 16 parts") as refusal:
        parse_toml(f'first = """two\nlines""" # it\'s a comment\n{text}\n')
    assert refusal.value.line == 3


@pytest.mark.parametrize("line", ["k{}.b.c.d.e.f = 1", "[k{}.b.c.d.e.f]"])
def test_a_great_many_short_keys_are_refused(line):
    with pytest.raises(TooManyKeys, match="50000 keys"):
        parse_toml("\n".join(map(line.format, range(9000))))


def test_dots_in_strings_comments_and_numbers_are_not_counted():
    strings = [f'"{DOTS}\\"{DOTS}"', f"'{DOTS}'", f'"""\n""{DOTS}\\\n{DOTS}"""', f"'''\n''{DOTS}'''"]
    points = "  [0.5, 1.5, 1],\n" * 30_000
    text = f"# {DOTS}\n'{DOTS}' = [{', '.join(strings)}]\npoints = [\n{points}]"
    assert parse_toml(text) == tomllib.loads(text)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
def test_a_style_of_one_long_key_is_refused_under_a_cap_on_memory_and_time():
    script = """
import resource
from svmviz.files.style_file import parse_style
pages = int(open("/proc/self/statm").read().split()[0])
resource.setrlimit(resource.RLIMIT_AS, (pages * resource.getpagesize() + 200_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
parse_style(b"a." * 45_000 + b"a=1", "mine.toml")
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "SvmVizError: mine.toml, line 1: This key has more than 16 parts" in done.stderr
