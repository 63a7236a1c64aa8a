import errno

import pytest
from hypothesis import given
from hypothesis import strategies as st

from balance import OutputError
from balance._files.output import atomic_path, csv_plain, csv_safe, prepare_folder, write_text


def test_a_write_replaces_the_file_and_leaves_nothing_else(tmp_path):
    target = tmp_path / "new" / "a.txt"
    write_text(target, "old")
    write_text(target, "città\n")
    assert target.read_bytes() == "città\n".encode()
    assert list(target.parent.iterdir()) == [target]


def test_a_written_file_has_ordinary_permissions(tmp_path):
    write_text(tmp_path / "a", "")
    (tmp_path / "b").write_text("")
    assert (tmp_path / "a").stat().st_mode == (tmp_path / "b").stat().st_mode


@pytest.mark.parametrize(
    ("raised", "seen"),
    [(OSError(errno.ENOSPC, "No space left on device"), OutputError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_failed_write_keeps_the_earlier_file(tmp_path, raised, seen):
    target = tmp_path / "a.txt"
    target.write_text("old")
    with pytest.raises(seen), atomic_path(target) as temporary:
        temporary.write_text("half")
        raise raised
    assert target.read_text() == "old"
    assert list(tmp_path.iterdir()) == [target]


def test_a_folder_is_not_replaced(tmp_path):
    with pytest.raises(OutputError, match="is a folder"):
        write_text(tmp_path, "text")


def test_a_prepared_folder_exists_and_is_empty(tmp_path):
    assert list(prepare_folder(tmp_path / "a" / "b").iterdir()) == []


@pytest.mark.parametrize("folder", ["file", "file/inside"])
def test_a_file_in_the_way_of_a_folder_is_reported(tmp_path, folder):
    (tmp_path / "file").write_text("")
    with pytest.raises(OutputError, match="a file is in the way"):
        prepare_folder(tmp_path / folder)


@given(st.text("'=+-@ \ta1"))
def test_safe_text_is_no_formula_and_reads_back(text):
    assert not csv_safe(text).lstrip(" ").startswith(("=", "+", "-", "@", "\t"))
    assert csv_plain(csv_safe(text)) == text
