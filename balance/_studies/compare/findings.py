"""A comparison in plain sentences."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from balance._metrics.declaration import Agreement
from balance._results.result import Finding, Weighed
from balance._results.text import Words, amount, figure, joined, listing, played_by, say, sentence, unit_words
from balance._studies.compare.asking import Answer
from balance._studies.compare.robust import agreement
from balance._studies.compare.summary import Summary, opinions_of, plot_of
from balance._studies.compare.verdicts import MOVED, Comparison, Judged
from balance._studies.metric_choice import HEADLINE, is_usage
from balance._studies.naming import Names
from balance._studies.opinion.wording import Opinions, only_theirs, span, their_range, weakest, weighed

_HIGHLIGHTS, _MAX_OUTCOMES, _MAX_UNSEEN, _IN_THE_ANSWER = 5, 3, 2, 3
_MANY_STALLS = 0.05
_OUTCOMES = (*HEADLINE, "colour_gap", "shortage.rate", "idle.rate")
_WAYS = {"higher": "up", "lower": "down", "same": "unchanged"}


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
    summary: Summary,
    comparison: Comparison,
    repeats: Mapping[str, Comparison] | None,
    experts: Answer | None,
    names: Names,
) -> list[Finding]:
    leading, opinions = highlights(comparison), opinions_of(summary)
    doubted = {name for name, one in opinions.items() if one["agreement"] == "disputed"}
    # What stands takes the places of what is disputed.
    standing = highlights(comparison._replace(judged={n: j for n, j in comparison.judged.items() if n not in doubted}))
    disputed = [one for one in leading if one.metric.name in doubted]
    disputed += [comparison.judged[n] for n in HEADLINE if n in doubted and comparison.judged[n] not in disputed]
    disputed = disputed[:_MAX_OUTCOMES]
    unseen = _only_experts(comparison, experts, opinions, [one.metric.name for one in disputed]) if experts else []
    if disputed or unseen:  # they say more than a minor measure that only fills a place
        standing = [one for one in standing if _is_major(one.metric.name)]
    standing = standing[: _HIGHLIGHTS - min(len(disputed) + len(unseen), _HIGHLIGHTS - 2)]

    found = [_answer(summary, comparison, names, standing, [*disputed, *unseen]), *_new_things(summary, names)]
    if _has_stalls(summary):
        text = "Many games are unfinished. Game length and win rates count only the others, so they may mislead."
        found.append(Finding(text, "unfinished.rate"))
    found += [Finding(text, "robust") for text in _robustness(leading, repeats, names)] if repeats is not None else []
    for one in (*standing, *disputed):
        opinion = opinions.get(one.metric.name)
        found.append(weighed(_difference(one, names), opinion, "", opinion and _stronger(one, opinion, names)))
    for one in unseen:
        fast = figure(comparison.judged[one.metric.name].estimate, names.unit(one.metric.name), change=True)
        found.append(only_theirs(_difference(one, names), fast, opinions[one.metric.name]))
    return [*found, *_remarks(summary, comparison, names)]


def _is_major(name: str) -> bool:
    return name in _OUTCOMES or name.startswith("win_rate.") or is_usage(name)


def _only_experts(own: Comparison, experts: Answer, opinions: Opinions, told: Collection[str]) -> list[Judged]:
    unseen = {
        name: experts.comparison.judged[name]
        for name in experts.changes
        if own.judged[name].verdict != experts.comparison.judged[name].verdict and name not in told
        if opinions[name]["agreement"] != "confirmed" and (name in _OUTCOMES or is_usage(name))
    }
    return highlights(experts.comparison._replace(judged=unseen))[:_MAX_UNSEEN]


def _answer(
    summary: Summary, comparison: Comparison, names: Names, standing: Sequence[Judged], others: Sequence[Judged]
) -> Finding:
    """What stands, and then what stronger play surely gives where the fast bots differ."""
    opinions, bots = opinions_of(summary), played_by(summary["bots"])
    unchanged = f"all {summary['games']:,} games with {bots} go exactly as before."
    if summary["identical"] and not others:
        return Finding(f"Nothing changes: {unchanged}")

    def clause(one: Judged, change: Sequence[float | None]) -> str:
        told = names.moves(one.metric.name, (change[0] or 0) > 0)
        turns = amount(abs(change[0] or 0), "", figure(change), most=1)
        is_sized = one.metric.name == "turns.mean" and (
            "turns.mean" not in opinions or opinions["turns.mean"]["agreement"] != "open"
        )
        return told.replace("get ", f"get {turns} turns ") if is_sized else told

    # A length that leaves out many stalls is no answer.
    standing = [one for one in standing if one.metric.name != "turns.mean" or not _has_stalls(summary)]
    shared = [one for one in standing if _same_way(one, opinions.get(one.metric.name))]
    standing = (shared or standing)[:_IN_THE_ANSWER]
    theirs = [one for one in others if _surely_moves(one, opinions[one.metric.name])][: _IN_THE_ANSWER - 1]
    views: list[Agreement | None] = [
        opinions[one.metric.name]["agreement"] for one in standing if one.metric.name in opinions
    ]
    parts: list[Words] = []
    if standing:
        by = f", with {bots}" if not opinions else "" if shared else ", for the fast bots"
        parts.append(sentence(listing([clause(one, one.estimate) for one in standing]), by))
        parts += ["The experts agree on the direction."] * (bool(shared) and weakest(views) == "open")
    if theirs:
        clauses = [clause(one, span(opinions[one.metric.name])) for one in theirs]
        parts.append(sentence("with stronger play, ", listing(clauses)))
    if not parts:
        is_settled = all(comparison.judged[name].verdict == "same" for name in HEADLINE if name in comparison.judged)
        unsure = "" if is_settled else " More games might show something."
        lead = "that stronger play confirms" if others else f"with {bots}"
        parts.append(f"No change that matters is shown {lead}.{unsure}")
    parts += [f"The fast bots show nothing: {unchanged}"] * summary["identical"]
    return Finding(joined(" ", parts), agreement=weakest(views))


def _same_way(one: Judged, opinion: Weighed | None) -> bool:
    if opinion is None:
        return False
    is_sure = _surely_moves(one, opinion) and (opinion["value"] or 0) * one.change.value > 0
    return is_sure or opinion["agreement"] == "confirmed"


def _has_stalls(summary: Summary) -> bool:
    sides = (summary["unfinished"] / summary["games"], summary["other"]["unfinished"] / summary["other"]["games"])
    return max(sides) > _MANY_STALLS


def _surely_moves(one: Judged, opinion: Weighed) -> bool:
    """For every one of the experts."""
    value, low, high = (number or 0 for number in span(opinion))
    return low * high > 0 and abs(value) > one.tolerance


def _difference(one: Judged, names: Names) -> Finding:
    name, unit = one.metric.name, names.unit(one.metric.name)
    change = figure(one.estimate, unit, change=True)
    sides = f"{amount(one.change.b, unit, change)}{unit_words(unit)} instead of {amount(one.change.a, unit, change)}"
    words = sentence(f"{names.moves(name, one.change.value > 0)}: {sides}, a difference of ", change)
    return Finding(words, plot_of(name), name, change)


def _stronger(one: Judged, opinion: Weighed, names: Names) -> Words:
    name = one.metric.name
    theirs = figure(opinion, names.unit(name), change=True)
    if _surely_moves(one, opinion):
        return sentence(f"with stronger play, {names.moves(name, (theirs.value or 0) > 0)}: a difference of ", theirs)
    # Their pooled interval may lie clear of 0 while the networks disagree, and would then read as a change.
    each = their_range(opinion, theirs)
    return sentence(f"{names.label(name)}: stronger play shows no clear change, as the four experts give {each}")


def _new_things(summary: Summary, names: Names) -> Iterator[Finding]:
    on_new = summary["second_opinion"]["only_b"] if "second_opinion" in summary else {}
    for name in filter(is_usage, summary["only_b"]):
        uses, opinion = figure(summary["only_b"][name], "times"), on_new.get(name)
        deed = f"the new {names.thing(name)} is {'built' if name.startswith('built.') else 'placed'} "
        stronger = opinion and sentence(f"with stronger play, {deed}", figure(opinion, "times"), " a game")
        yield weighed(Finding(sentence(deed, uses, " a game"), plot_of(name), name, uses), opinion, "", stronger)


def _robustness(leading: list[Judged], repeats: Mapping[str, Comparison], names: Names) -> Iterator[Words]:
    agreed, own = agreement(repeats), next(iter(repeats.values()))

    def claim(name: str) -> str:
        if (verdict := own.judged[name].verdict) == "same":
            return f"no change in {names.noun(name)}"
        return names.moves(name, verdict == "higher")

    # What only other bots show is a finding too.
    candidates = [*(one.metric.name for one in leading), *HEADLINE, *filter(is_usage, agreed)]
    metrics = [name for name in dict.fromkeys(candidates) if name in agreed]
    holding = [claim(name) for name in metrics if agreed[name] == "holds"]
    everyone = f"all {len(repeats)} line-ups of bots"
    yield f"This holds for {everyone}: {listing(holding, 4)}." if holding else f"No main finding holds for {everyone}."
    if depending := [name for name in metrics if agreed[name] == "depends"]:
        told = (f"{names.label(name)}: {_camps(name, repeats, names.unit(name))}." for name in depending[:2])
        more = f" So do {len(depending) - 2} more of the main measures." * (len(depending) > 2)
        yield f"Some answers depend on the bot. {' '.join(told)}{more}"
    if unsettled := [claim(one.metric.name) for one in leading if agreed.get(one.metric.name) == "undecided"]:
        yield f"No bot contradicts this, but some leave it undecided: {listing(unsettled, 4)}."


def _camps(name: str, repeats: Mapping[str, Comparison], unit: str) -> str:
    camps: dict[str, list[str]] = {}
    for bots, repeat in repeats.items():
        if name in repeat.judged and (verdict := repeat.judged[name].verdict) != "undecided":
            camps.setdefault(_WAYS[verdict], []).append(bots)
    if len(camps) < 2:  # they differ in size alone
        sizes = sorted((one.judged[name].estimate, bots) for bots, one in repeats.items() if name in one.judged)
        ends = (f"{figure(size, unit, change=True).bare} with {bots}" for size, bots in (sizes[0], sizes[-1]))
        return f"anything from {' to '.join(ends)}"
    return "; ".join(f"{way} with {listing(bots)}" for way, bots in camps.items())


def _remarks(summary: Summary, comparison: Comparison, names: Names) -> Iterator[Finding]:
    opinions = opinions_of(summary)
    if gone := [f"the {names.thing(name)}" for name in filter(is_usage, comparison.only_a)]:
        yield Finding(f"Gone with the change: {listing(gone, 6)}.")
    for verdict, opening in (("same", "No change that matters in"), ("undecided", "More games might settle")):
        steady = {
            name: say(f"{names.noun(name)}, ", figure(one.estimate, names.unit(name), change=True))
            for name in HEADLINE
            if (one := comparison.judged.get(name)) and one.verdict == verdict and one.change.a + one.change.b
            if name not in opinions or opinions[name]["agreement"] != "disputed"
        }
        if steady and not summary["identical"]:
            view = weakest(opinions[name]["agreement"] for name in steady if name in opinions)
            yield Finding(say(f"{opening} ", joined("; ", steady.values()), "."), next(iter(steady)), agreement=view)
    if (precision := summary.get("precision")) and not precision["met"]:
        wanted = f"±{100 * precision['half_width']:g} points"
        yield Finding(f"The differences in win rates are not known to {wanted}. Raise `--max-games` to go on.")
