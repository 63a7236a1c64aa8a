"""What the studies' pages say, and what their plots show."""

import html
import re
import shutil

import pytest

import balance
from balance._metrics.catalogue import targets_of
from balance._metrics.intervals import Estimate
from balance._report import fonts
from balance._report.canvas import WIDTH
from balance._report.shell import draw
from balance._studies.packages import module_of
from balance._studies.sweep.shapes import Curve, Shape, shape_of


def words_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def played(saved):
    return words_of(re.search(r"<dl>.*?</dl>", saved.html, re.DOTALL)[0])


def plot_words(saved, name):
    return html.unescape(re.search(rf'id="plot-{name}">\s*<img alt="([^"]*)"', saved.html)[1])


def test_a_comparison_tells_both_sides_as_they_were(study):
    saved = study("stalls")
    stalled = saved.result.summary["other"]["unfinished"]
    assert stalled > 100
    assert f"Today: 300, none unfinished With the change: 300, {stalled} (" in played(saved)
    assert "A game is unfinished after 60 turns instead of 400" in played(saved)
    assert "shorter" not in saved.result.findings[0]  # only because the long games are left out
    assert "shed (new)" in plot_words(saved, "built")
    assert "<h1>What if a church tile costs 3 gold instead of 7?</h1>" in study("compare").html


@pytest.mark.parametrize(("name", "counts"), [("grid", "2 and 3"), ("tune", "2 and 4"), ("players", "2 and 3")])
def test_a_study_over_several_player_counts_names_them_all(study, name, counts):
    assert f"Players {counts} " in played(study(name))


def test_a_token_goes_by_its_value_everywhere(study):
    text = study("house rules").html + " ".join(study("house rules").result.findings)
    assert "5-permit" in text and "0-permit" not in text


def test_a_pick_is_told_by_seat_and_player_count(study):
    table = words_of(re.search(r"<table.*?</table>", study("tune").html, re.DOTALL)[0])
    assert table.endswith("seat 2 start.gold[1] 3 → 9 3 → 9 Starting gold, seat 4 start.gold[3] no such seat 3 → 9")


@pytest.mark.parametrize("name", ["batch", "players"])
def test_a_page_links_to_those_of_its_parts(study, name):
    links = set(re.findall(r'href="([^"#]+/report.html)"', study(name).html))
    assert len(links) == 2 and all((study(name).folder / link).is_file() for link in links)


def test_a_failed_target_opens_a_plot_in_which_it_fails(study):
    finding = next(one for one in study("check").result._findings if "its target is" in one.text)
    assert re.search(r"Game length: at most 30 turns .* fail", plot_words(study("check"), finding.plot))


def test_a_sweep_marks_today_and_a_run_of_one_bot_has_no_plot_of_bots(study):
    assert "today: 7" in plot_words(study("sweep"), "turns.mean")
    assert "plot-win_rate_bot" not in study("run").html


@pytest.mark.parametrize(
    ("ys", "shape"),
    [
        ([10, 20, 30, 40, 50], Shape("rises", is_straight=True)),
        ([50, 30, 11, 10, 10], Shape("falls", level_from=2)),
        ([10, 10, 10, 30, 50], Shape("rises", level_until=2)),
        ([10, 30, 50, 30, 20], Shape("peak")),
        ([30, 10, 20, 30, 50], Shape("dip")),
        ([10, 50, 10, 50, 10], Shape("uneven")),
        ([10, 11, 9, 11, 10], Shape("flat")),  # within the noise
    ],
)
def test_the_shape_of_a_curve(ys, shape):
    assert shape_of(Curve([1, 2, 3, 4, 5], [Estimate(y, y - 1, y + 1) for y in ys], 0.5)) == shape


def test_a_sweep_says_where_a_target_is_met():
    rules = balance.load("standard", {'targets."turns.mean".max': 55})
    found = balance.sweep(rules, {"game.target_cubes": [4, 5, 6, 10]}, games=100).findings
    assert found[0].startswith("Games get longer as we raise the cubes to win")
    assert "meets its target of at most 55 turns with the cubes to win at 4 to 6, but not as it is today" in found[1]


def test_every_metric_has_a_label_without_keys():
    for metric in targets_of(balance.load("three-buildings"), ["balanced"]).values():
        assert metric.label[0] == metric.label[0].upper() and not re.search(r"[_{]|\w\.\w", metric.label), metric.name


def test_no_text_of_a_plot_is_wider_than_the_plot(crowded):
    plots = [plot for part in module_of(crowded.result.summary, "page").sections(crowded.result) for plot in part.plots]
    written = [one for plot in plots for one in draw(plot).written]
    assert all(one.left >= 0 and one.right <= WIDTH for one in written)
    assert {"<script>", "塔"} <= {one.text for one in written}


def test_a_name_in_chinese_is_drawn_or_gets_a_notice(crowded, tmp_path, monkeypatch):
    if fonts.font_file("塔"):
        assert fonts.stencil("塔", 13, False).tobytes() != fonts.stencil("城", 13, False).tobytes()  # not two boxes
        assert "font-notice" not in crowded.html
    monkeypatch.setattr(fonts, "_system_fonts", list)
    monkeypatch.setattr(fonts, "_font_with", fonts._font_with.__wrapped__)  # without its memory of them
    balance.report(shutil.copytree(crowded.folder, tmp_path / "copy"))
    assert "font-notice" in (tmp_path / "copy" / "report.html").read_text("utf-8")
