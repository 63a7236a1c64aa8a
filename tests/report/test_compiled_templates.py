import jinja2
import pytest

from balance._report.compiled_templates import CompiledTemplates


@pytest.fixture
def render(tmp_path, monkeypatch):
    """As a new process would. It gives the text, and whether it had to compile."""
    monkeypatch.setenv("BALANCE_CACHE_DIR", str(tmp_path / "cache"))

    def call(source="<p>{{ name }}", **settings):
        compiles = []

        class Counting(jinja2.Environment):
            def compile(self, *arguments, **keywords):
                compiles.append(arguments)
                return super().compile(*arguments, **keywords)

        environment = Counting(loader=jinja2.DictLoader({"a": source}), bytecode_cache=CompiledTemplates(), **settings)
        return environment.get_template("a").render(name="<b>"), bool(compiles)

    return call


def test_a_template_is_compiled_again_only_for_other_source_or_settings(render):
    assert [render(), render()] == [("<p><b>", True), ("<p><b>", False)]
    assert render(autoescape=True) == ("<p>&lt;b&gt;", True)
    assert render("<li>{{ name }}") == ("<li><b>", True)
    assert render() == ("<p><b>", False)


def test_a_damaged_entry_is_replaced(render, tmp_path):
    render()
    (entry,) = (tmp_path / "cache").iterdir()
    entry.write_bytes(entry.read_bytes().replace(b"<p>", b"<q>"))
    assert [render(), render()] == [("<p><b>", True), ("<p><b>", False)]


def test_a_cache_that_cannot_be_written_only_costs_the_compile(render, tmp_path):
    (tmp_path / "cache").write_text("a file in the folder's place")
    assert [render(), render()] == [("<p><b>", True)] * 2
