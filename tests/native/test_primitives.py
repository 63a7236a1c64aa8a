"""Each primitive, compiled, against plain Python and numpy."""

import random

import numpy as np
import pytest

from balance._native import bits, fours, lanes, squares
from balance._native.calls import call_at
from balance._native.compiler import EntryPoint, compiled, entry_point, seldom
from balance._native.either import either
from balance._native.squares import Squares
from balance._native.struct import Struct, Table, as_table, copy_bytes, copy_entries, field, rare


class Sets(Struct):
    given: Table = field(Squares, 2)
    made: Table = field(Squares, 8)
    found: Table = field(np.int64, 8)


def use_bits(sets: Sets, members: int, member: int, rank: int) -> None:
    sets.found[0], sets.found[1], sets.found[2] = bits.lowest(members), bits.highest(members), bits.size(members)
    sets.found[3], sets.found[4] = bits.has(members, member), bits.nth(members, rank)


@entry_point("a test of squares")
def use_squares(sets: Sets, square: int, rank: int) -> None:
    one, other, made, found = sets.given[0], sets.given[1], sets.made, sets.found
    made[0], made[1], made[2], made[3] = one & other, one | other, one ^ other, ~one
    made[4], made[5], made[6], made[7] = one << square, one >> square, squares.without_first(one), Squares(rank)
    found[0], found[1], found[2] = squares.first(one), squares.count(one), squares.holds(one, square)
    found[3], found[4] = squares.nth_square(one, rank), squares.window(one, square)
    found[5], found[6] = bool(one & other), not one & other


def samples(width):
    """Sorted members, with both ends alone and the full set among them."""
    chance = random.Random(width)
    drawn = [sorted(chance.sample(range(width), chance.choice([1, 2, 9, width // 2]))) for _ in range(200)]
    for members in [[0], [width - 1], list(range(width)), *drawn]:
        yield members, sum(1 << member for member in members), chance.randrange(width), chance.randrange(len(members))


@pytest.mark.parametrize("has_bmi2", ["as the processor has", False])
def test_bits(has_bmi2, monkeypatch, tmp_path):
    monkeypatch.setenv("BALANCE_CACHE_DIR", str(tmp_path))
    if not has_bmi2:
        monkeypatch.setattr("balance._native.lowering.bits.processor_has", lambda _: False)
    use, sets = EntryPoint(use_bits, "a test of bits"), Sets()
    for members, number, member, rank in samples(63):
        use(sets, number, member, rank)
        assert sets.found[:5].tolist() == [members[0], members[-1], len(members), member in members, members[rank]]


def test_squares():
    sets, everything, other = Sets(), 2**128 - 1, 0
    for members, one, square, rank in samples(128):
        sets.given[:] = squares.pack(one), squares.pack(other)
        use_squares(sets, square, rank)
        made = [one & other, one | other, one ^ other, ~one, one << square, one >> square, one - 2 ** members[0], rank]
        assert list(map(squares.unpack, sets.made)) == [value & everything for value in made]
        assert sets.found[:4].tolist() == [members[0], len(members), square in members, members[rank]]
        assert int(sets.found[4]) % 2**64 == (one >> square) % 2**64
        assert sets.found[5:7].tolist() == [one & other != 0, one & other == 0]
        other = one


class Vectors(Struct):
    left: Table = field(np.int16, 20)
    right: Table = field(np.int16, 16)
    made: Table = field(np.int16, 14, 16)
    found: Table = field(np.int64, 7)


@entry_point("a test of lanes")
def use_lanes(vectors: Vectors, start: int, number: int, chosen: int) -> None:
    left, right, made, found = (
        lanes.load(vectors.left, start),
        lanes.load(vectors.right, 0),
        vectors.made,
        vectors.found,
    )
    lanes.store(made[0], 0, left + right)
    lanes.store(made[1], 0, left - number)
    lanes.store(made[2], 0, left * right)
    lanes.store(made[3], 0, left & right)
    lanes.store(made[4], 0, left >> 3)
    lanes.store(made[5], 0, lanes.larger(left, right))
    lanes.store(made[6], 0, lanes.smaller(left, number))
    lanes.store(made[7], 0, lanes.excess(left & 0x7FFF, right & 0x7FFF))
    lanes.store(made[8], 0, lanes.capped_sum(left, right))
    lanes.store(made[9], 0, lanes.spread(number))
    lanes.store(made[10], 0, lanes.where(lanes.flags_of(chosen), left, right))
    lanes.store(made[11], 0, lanes.where(left > right, number, right))
    lanes.store(made[12], 0, lanes.where(left > right, 1, -1))
    lanes.store(made[13], 0, left | right)
    found[0], found[1] = lanes.bits_of(left > right), lanes.bits_of(left >= right)
    found[2], found[3] = lanes.bits_of(left < number), lanes.bits_of(left <= number)
    found[4] = lanes.bits_of((left > right) & (left < number))
    found[5], found[6] = lanes.largest(left), lanes.in_lane(right, chosen & 15)


def test_lanes():
    vectors, chance, places = Vectors(), np.random.default_rng(1), 1 << np.arange(16)
    for attempt in range(200):
        values = [-32768, -1, 0, 1, 32767] if attempt % 2 else np.arange(-32768, 32768)  # ties and ends, or any
        vectors.left, vectors.right = chance.choice(values, 20), chance.choice(values, 16)
        start, number, chosen = attempt % 5, int(chance.choice(values)), int(chance.integers(2**16))
        use_lanes(vectors, start, number, chosen)
        left, right = vectors.left[start : start + 16].astype(int), vectors.right.astype(int)
        made = [
            *(left + right, left - number, left * right, left & right, left >> 3),
            *(np.maximum(left, right), np.minimum(left, number), np.maximum((left & 0x7FFF) - (right & 0x7FFF), 0)),
            *(np.clip(left + right, -32768, 32767), np.full(16, number), np.where(chosen & places, left, right)),
            *(np.where(left > right, number, right), np.where(left > right, 1, -1), left | right),
        ]
        assert vectors.made.tolist() == np.array(made).astype(np.int16).tolist()
        flags = [left > right, left >= right, left < number, left <= number, (left > right) & (left < number)]
        assert vectors.found.tolist() == [*(places @ flag for flag in flags), left.max(), right[chosen & 15]]


class Strips(Struct):
    given: Table = field(np.int16, 40)
    made: Table = field(np.int16, 40)
    seats: Table = field(np.int16, 2, 4)
    spread: Table = field(np.int16, 16)
    found: Table = field(np.int64, 6)


@entry_point("a test of strips")
def use_strips(strips: Strips, number: int, chosen: int) -> None:
    given, found = lanes.load_strip(strips.given, 3), strips.found
    lanes.store(strips.made, 1, lanes.where(lanes.strip_flags(chosen), given + number, lanes.spread_strip(-1)))
    found[0], found[1], found[2] = lanes.bits_of(given > number), lanes.largest(given), lanes.in_lane(given, 5)
    fours.set_four(strips.seats[1], 2 * fours.all_four(strips.seats[0]))
    found[3], found[4] = fours.sum_of_four(fours.all_four(strips.seats[0])), either(chosen % 2 == 1, number, -5)
    lanes.store(strips.spread, 0, fours.lanes_of_four(fours.all_four(strips.seats[0])))


def test_strips_fours_and_either():
    strips, chance, places = Strips(), np.random.default_rng(2), 1 << np.arange(lanes.STRIP)
    for _ in range(50):
        strips.given, strips.seats[0] = chance.integers(-999, 999, 40), chance.integers(16_000, size=4)
        number, chosen = int(chance.integers(-999, 999)), int(chance.integers(2**40))
        use_strips(strips, number, chosen)
        given, seats = strips.given[3 : 3 + lanes.STRIP], strips.seats[0].tolist()
        made = np.where(chosen & places, given + number, -1)
        assert strips.made.tolist() == [0, *made, *[0] * (39 - lanes.STRIP)]
        assert strips.found[:3].tolist() == [places @ (given > number), given.max(), given[5]]
        assert strips.seats[1].tolist() == [2 * seat for seat in seats]
        assert strips.spread.tolist() == [*seats, *[0] * 12]
        assert strips.found[3:5].tolist() == [sum(seats), number if chosen % 2 else -5]


class Bytes(Struct):
    given: Table = field(np.uint8, 40)
    made: Table = field(np.uint8, 40)
    offsets: Table = field(np.int16, 16)
    read: Table = field(np.int16, 2, 16)
    copied: Table = field(np.int16, 16)


@entry_point("a test of bytes")
def use_bytes(table: Bytes) -> None:
    lanes.store(table.read[0], 0, lanes.load(table.given, 3))
    lanes.store(table.read[1], 0, lanes.gather(table.given, 5, table.offsets, 0))
    lanes.store(table.made, 1, lanes.load_strip(table.given, 2) - 100)
    copy_entries(table.copied, table.read[0], 5)


def test_bytes_are_read_as_lanes_without_a_sign():
    table, given = Bytes(), list(range(255, 135, -3))
    table.given, table.offsets = given, [9, 10, -5, -4, 0, 1, 30, 31, 2, 3, 2, 3, 34, -1, 7, 7]
    use_bytes(table)
    assert table.read.tolist() == [given[3:19], [given[5 + offset] for offset in table.offsets]]
    assert table.made.tolist() == [0, *(one - 100 for one in given[2 : 2 + lanes.STRIP]), *[0] * (39 - lanes.STRIP)]
    assert table.copied.tolist() == given[3:8] + [0] * 11


def test_lanes_that_reach_past_their_table_are_caught():
    with pytest.raises(IndexError, match=r"Vectors\.left"):
        use_lanes(Vectors(), 5, 0, 0)


class Pair(Struct):
    first: int = field(np.int32)
    second: int = field(np.int32)


class Record(Struct):
    byte: int = field(np.uint8)
    signed: int = field(np.int8)
    grid: Table = field(np.int16, 3, 5)
    pair: Pair = field(Pair)
    pairs: list[Pair] = field(Pair, 2)
    wide: int = field(np.int64)


@entry_point("a test of structs")
def use_record(record: Record, row: int, column: int) -> int:
    read = record.byte + record.signed
    record.byte, record.wide = 257, -(2**40)
    record.grid[row, column] += 7
    record.grid[0][1] = record.pair.second
    copy_bytes(record.pairs[1], record.pair, 4)
    as_table(record.pairs[0])[1] = 9
    return read


def test_python_and_compiled_code_see_the_same_fields():
    record = Record()
    record.byte, record.signed, record.pair.first, record.pair.second, record.grid[2, 4] = 200, -100, 5, -6, 1
    untouched = record.copy()
    assert use_record(record, 2, 4) == 100
    assert (record.byte, record.signed, record.wide) == (1, -100, -(2**40))
    assert record.grid.tolist() == [[0, -6, 0, 0, 0], [0] * 5, [0, 0, 0, 0, 8]]
    assert [(pair.first, pair.second) for pair in record.pairs] == [(0, 9), (5, 0)]
    assert (untouched.byte, untouched.grid.sum(), record.address % 64) == (200, 1, 0)


@pytest.mark.parametrize("place", [(3, 0), (0, 5), (-1, 0)])
def test_an_index_outside_a_table_is_caught(place):
    with pytest.raises(IndexError, match=r"Record\.grid"):
        use_record(Record(), *place)


def test_the_wrong_struct_is_refused():
    with pytest.raises(TypeError, match="needs a Record, not Pair"):
        use_record(Pair(), 0, 0)


@entry_point("a test's guest")
def guest(one: Pair, two: Pair, three: Pair, record: Record) -> int:
    return one.first - 10 * two.first + 100 * record.grid[three.first, 0]


@entry_point("a test's host")
def host(address: int, record: Record, third: int) -> int:
    return call_at(address, record.pairs[0], record.pairs[1], third, record)


def test_a_call_by_address_passes_structs_results_and_errors():
    record, third = Record(), Pair()
    record.pairs[0].first, record.pairs[1].first, third.first, record.grid[2, 0] = 1, 2, 2, -3
    assert host(guest.address, record, third.address) == -319
    third.first = 3
    with pytest.raises(IndexError):
        host(guest.address, record, third.address)


@compiled
def whole(number: int) -> int:
    return number


def halved(number: int) -> int:
    return whole(number / 2)


def test_a_float_is_not_cut_down_to_an_int():
    with pytest.raises(Exception, match="whole"):
        EntryPoint(halved, "a test")(3)


class Option(Struct):
    usual: int = field(np.int16)
    odd: int = rare(np.int16)


class Options(Struct):
    each: list[Option] = field(Option, 3)


@seldom
def read_option(option: Option) -> int:
    return 10 * option.usual + option.odd


@entry_point("a test of rare fields")
def read_last(options: Options) -> int:
    return read_option(options.each[2])


@entry_point("a test of plain code", plain=True)
def read_last_plainly(options: Options) -> int:
    return read_option(options.each[2])


def test_plain_code_reads_rare_fields_as_zero_and_python_knows_when_it_may():
    options = Options()
    options.each[2].usual = 4
    assert (options.is_plain(), read_last(options), read_last_plainly(options)) == (True, 40, 40)
    options.each[2].odd = 2
    assert (options.is_plain(), read_last(options), read_last_plainly(options)) == (False, 42, 40)
