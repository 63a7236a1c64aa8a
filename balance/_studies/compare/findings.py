"""A comparison in plain sentences."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from balance._game.scenario import Change
from balance._results.result import Finding
from balance._results.text import amount, figure, joined, listing, played_by, say
from balance._studies.compare.asking import Answer
from balance._studies.compare.robust import agreement
from balance._studies.compare.summary import Summary, opinions_of
from balance._studies.compare.verdicts import MOVED, Comparison, Judged
from balance._studies.metric_choice import HEADLINE, described, is_usage
from balance._studies.opinion.wording import Opinions, only_theirs, weakest, weighed

_HIGHLIGHTS, _MAX_OUTCOMES, _MAX_UNSEEN = 5, 3, 2
_OUTCOMES = (*HEADLINE, "colour_gap", "shortage.rate", "idle.rate")
_NOUNS = {"turns.mean": "game length", "seat_gap": "the gap between seats", "unfinished.rate": "unfinished games"}


def highlights(comparison: Comparison) -> list[Judged]:
    """The few differences that matter: how games turn out, then what players choose, then the rest."""
    moved = sorted((one for one in comparison.judged.values() if one.verdict in MOVED), key=lambda one: -one.size)
    # With another number of players, every win rate moves with the fair share.
    reseated = any(name.startswith("win_rate.seat.") for name in (*comparison.only_a, *comparison.only_b))
    rates = [one for one in moved if one.metric.name.startswith("win_rate.")]
    outcomes = [one for one in moved if one.metric.name in _OUTCOMES] + ([] if reseated else rates[:1])
    outcomes.sort(key=lambda one: one.metric.name not in HEADLINE)
    usage = sorted((one for one in moved if is_usage(one.metric.name)), key=_weight, reverse=True)
    usage.sort(key=lambda one: one.metric.name not in comparison.direct)
    leading = (outcomes[:_MAX_OUTCOMES] + usage)[:_HIGHLIGHTS]
    return leading + [one for one in moved if one not in leading and one not in rates][: max(2 - len(leading), 0)]


def _weight(one: Judged) -> float:
    """Between the absolute and the relative change, so that neither the common nor the rare crowds out the other."""
    return float(abs(one.change.value) / (one.change.a + one.change.b) ** 0.5)


def findings(
    summary: Summary, comparison: Comparison, repeats: Mapping[str, Comparison] | None, experts: Answer | None
) -> list[Finding]:
    leading, opinions = highlights(comparison), opinions_of(summary)
    doubted = {name for name, one in opinions.items() if one["agreement"] == "disputed"}
    # What stands takes the places of what is disputed.
    standing = highlights(
        comparison._replace(judged={n: one for n, one in comparison.judged.items() if n not in doubted})
    )
    disputed = [one for one in leading if one.metric.name in doubted]
    disputed += [
        comparison.judged[name] for name in HEADLINE if name in doubted and comparison.judged[name] not in disputed
    ]
    new = list(_only_experts(comparison, experts, opinions, [one.metric.name for one in disputed])) if experts else []
    room = _HIGHLIGHTS - min(len(disputed) + len(new), _HIGHLIGHTS - 2)
    ranked = [
        weighed(_difference(one), opinions.get(one.metric.name), described(one.metric).meaning)
        for one in (*standing[:room], *disputed[:_MAX_OUTCOMES])
    ]
    found = [Finding(f"{_rule_changes(summary)} {_tally(summary, comparison)}"), *ranked, *new]
    if repeats is not None:
        found[1:1] = [Finding(text, "robust") for text in _robustness(leading, repeats)]
    return [*found, *_remarks(summary, comparison)]


def _only_experts(own: Comparison, experts: Answer, opinions: Opinions, told: Collection[str]) -> Iterator[Finding]:
    unseen = {
        name: experts.comparison.judged[name]
        for name in experts.changes
        if own.judged[name].verdict != experts.comparison.judged[name].verdict and name not in told
        if opinions[name]["agreement"] != "confirmed" and (name in _OUTCOMES or is_usage(name))
    }
    for one in highlights(experts.comparison._replace(judged=unseen))[:_MAX_UNSEEN]:
        fast = figure(own.judged[one.metric.name].estimate, one.metric.unit, change=True)
        yield only_theirs(_difference(one), fast, opinions[one.metric.name]["agreement"])


def _rule_changes(summary: Summary) -> str:
    other = summary["other"]
    changed = [str(Change(**change)) for change in other["changes"]]
    text = f"The change: {listing(changed, 6)}." if changed else "The rules are the same on both sides."
    if not other["same_bots"]:
        text += f" The bots differ: side b is played by {played_by(other['bots'])} with other scripts or seats."
    return text


def _tally(summary: Summary, comparison: Comparison) -> str:
    games = f"{summary['games']:,} games a side with {played_by(summary['bots'])}"
    if summary["identical"]:
        return f"There is no difference at all in {games}."
    counts = Counter(one.verdict for one in comparison.judged.values())
    on_moves = Counter(
        one["agreement"] for n, one in opinions_of(summary).items() if comparison.judged[n].verdict in MOVED
    )
    views = (
        f" Of those that move, the experts confirm {on_moves['confirmed']} and dispute {on_moves['disputed']}."
        * bool(on_moves)
    )
    return (
        f"In {games}, {counts['higher'] + counts['lower']} of {len(comparison.judged)} metrics move, "
        f"{counts['same']} stay the same and {counts['undecided']} are undecided.{views}"
    )


def _difference(one: Judged) -> Finding:
    (a, b, value, _, _), name, unit = one.change, one.metric.name, one.metric.unit
    move = (
        f"{described(one.metric).meaning}: {'up' if value > 0 else 'down'} from {amount(a, unit)} to {amount(b, unit)}"
    )
    change = figure(one.change[2:], unit, change=True)
    return Finding(say(f"{move}, a change of ", change, "."), "uses" if is_usage(name) else "highlights", name, change)


def _robustness(leading: list[Judged], repeats: Mapping[str, Comparison]) -> Iterator[str]:
    agreed, own = agreement(repeats), next(iter(repeats.values()))
    # What only other bots show is a finding too.
    candidates = [*(one.metric.name for one in leading), *HEADLINE, *filter(is_usage, agreed)]
    names = [name for name in dict.fromkeys(candidates) if name in agreed]
    holding = [f"{name} ({own.judged[name].verdict})" for name in names if agreed[name] == "holds"]
    everyone = f"all {len(repeats)} line-ups ({', '.join(repeats)})"
    yield f"Holds for {everyone}: {listing(holding, 6)}." if holding else f"No main finding holds for {everyone}."
    depending = [f"{name} is {_camps(name, repeats)}" for name in names if agreed[name] == "depends"]
    if depending:
        more = f" So do {len(depending) - 2} more of the main metrics." * (len(depending) > 2)
        yield f"Depends on the bot: {'. Likewise, '.join(depending[:2])}.{more}"
    if unsettled := [one.metric.name for one in leading if agreed.get(one.metric.name) == "undecided"]:
        yield f"No bot contradicts {listing(unsettled, 6)}, but some are undecided."


def _camps(name: str, repeats: Mapping[str, Comparison]) -> str:
    camps: dict[str, list[str]] = {}
    for bots, repeat in repeats.items():
        if name in repeat.judged and (verdict := repeat.judged[name].verdict) != "undecided":
            camps.setdefault("the same" if verdict == "same" else verdict, []).append(bots)
    if len(camps) < 2:  # they differ in size alone
        sizes = sorted((one.judged[name].change.value, bots) for bots, one in repeats.items() if name in one.judged)
        unit = next(iter(repeats.values())).judged[name].metric.unit
        ends = (f"{'+' * (size > 0)}{amount(size, unit)} with {bots}" for size, bots in (sizes[0], sizes[-1]))
        return f"changed by anything from {' to '.join(ends)}"
    return "; ".join(f"{verdict} with {listing(bots)}" for verdict, bots in camps.items())


def _remarks(summary: Summary, comparison: Comparison) -> Iterator[Finding]:
    opinions, on_new = opinions_of(summary), summary["second_opinion"]["only_b"] if "second_opinion" in summary else {}
    for name, estimate in comparison.only_b.items():
        if is_usage(name):
            uses = figure(estimate, "times per game")
            yield weighed(
                Finding(say(f"New on side b: {name}, ", uses, "."), None, name, uses),
                on_new.get(name),
                f"New on side b: {name}",
            )
    if gone := list(filter(is_usage, comparison.only_a)):
        yield Finding(f"Gone on side b: {listing(gone, 6)}.")
    if example := summary["example"]:
        yield Finding(
            f"The change turned game {example['game']}: {_ending(example['a'])} before it, and "
            f"{_ending(example['b'])} after it. The two part in turn {example['turn']}. In the results folder, read "
            f"them with `{example['a']['trace']}` and `{example['b']['trace']}`."
        )
    for verdict, opening in (("same", "No change that matters in"), ("undecided", "More games might settle")):
        steady = {
            name: say(f"{_NOUNS[name]}, ", figure(one.estimate, one.metric.unit, change=True))
            for name in HEADLINE
            if (one := comparison.judged.get(name)) and one.verdict == verdict and one.change.a + one.change.b
            if name not in opinions or opinions[name]["agreement"] != "disputed"
        }
        if steady and not summary["identical"]:
            agreement = weakest(opinions[name]["agreement"] for name in steady if name in opinions)
            yield Finding(say(f"{opening} ", joined("; ", steady.values()), "."), agreement=agreement)
    if (precision := summary.get("precision")) and not precision["met"]:
        wanted = f"±{100 * precision['half_width']:g} points"
        yield Finding(f"The win-rate differences are not known to {wanted}. See --max-games.")


def _ending(ending: Mapping[str, Any]) -> str:
    return f"{ending['winner']} won in turn {ending['turns']}" if ending["winner"] else "nobody won"
