import os
import subprocess

import pytest

from balance._files.commands import command_line


def test_words_that_a_shell_would_read_get_double_quotes():
    words = ["a/b.toml", "--players=2,3", "my rules.toml", "permits.costs[4]=2..5", "turns.mean<=80%", r"C:\a b\c"]
    assert command_line(words) == (
        r'a/b.toml --players=2,3 "my rules.toml" "permits.costs[4]=2..5" "turns.mean<=80%" "C:\a b\c"'
    )


def test_toml_strings_get_single_quotes_within():
    assert command_line(["--vary", 'bank.shortage="skip","pay"']) == """--vary "bank.shortage='skip','pay'\""""


@pytest.mark.skipif(os.name != "posix", reason="asks sh")
def test_a_shell_reads_any_word_back():
    words = ["", "a b", "it's", 'a"b', "$HOME", "`id`", "a\\", "a\\\\b", "a\\b", "*", "~", "#", "a;b", "é", "{a,b}"]
    printed = subprocess.run(["sh", "-c", f"printf '%s\\n' {command_line(words)}"], capture_output=True, text=True)
    assert printed.stdout.splitlines() == words
