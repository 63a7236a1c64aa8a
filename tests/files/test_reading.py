import re

import pytest

from balance import InputError
from balance._files.toml import read_toml
from balance._limits import MAX_FILE_BYTES


def read(tmp_path, content):
    path = tmp_path / "a.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_toml(path)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_encodings_and_line_ends(tmp_path, encoding, newline):
    text = '# perché\nname = "città"\ncost\u00a0= 3\n'.replace("\n", newline)
    assert read(tmp_path, text.encode(encoding)) == {"name": "città", "cost": 3}


def test_accents_are_composed(tmp_path):
    assert read(tmp_path, 'name = "cafe\u0301"') == {"name": "caf\u00e9"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("b = \u201cpay\u201d", "curly quotes"),
        ("b = pay", "Put words in quotes"),
        ("b = 0,5", "decimals with a point"),
        ("b: 5", "equals sign"),
        ("a = 2", "once"),
        ("[buildings.café]", "accents in quotes"),
        ("[buildings.town hall]", "spaces in quotes"),
        ('b = "C:\\Users\\me"', "paths with /"),
    ],
)
def test_broken_toml_names_the_line_and_the_cause(tmp_path, line, cause):
    with pytest.raises(InputError, match=rf"a\.toml, line 2: .*{re.escape(cause)}"):
        read(tmp_path, f"a = 1\n{line}\n")


REFUSED = {
    "large": (b"#" * (MAX_FILE_BYTES + 1), "larger than the limit"),
    "nested": ("a = " + "[" * 20 + "]" * 20, "nested deeper"),
    "past Python's stack": ("a = " + "[" * 50_000 + "]" * 50_000, "nested deeper"),
    "endless key": ("a." * 200_000 + "a = 1", "nested deeper"),
    "endless number": ("a = " + "9" * 10_000, "too many digits"),
    "binary": (b"PK\3\4\0\0" + b"x" * 100, "not a text file"),
    "mixed encodings": ("# é\n".encode() + b"# \xe9\n", "line 2: this is not utf-8"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_unusable_files_are_refused(tmp_path, case):
    content, cause = REFUSED[case]
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content)
