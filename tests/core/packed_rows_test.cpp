#include <gtest/gtest.h>

#include <set>

#include "core/base/hash_sort.h"
#include "core/data/coded_array.h"
#include "core/data/ranked_bits.h"
#include "core/reduction/dyad/evidence/rows/rounded_rows.h"
#include "tests/support/corpora.h"
#include "tests/support/files.h"
#include "tests/support/property.h"

namespace dyad::testing {
namespace {

template <class Part>
ModelReader saved(const Folder& folder, const Part& part) {
  AtomicFile file(folder / "model");
  ModelWriter writer(file);
  part.save(writer, "part");
  writer.commit();
  return ModelReader(folder / "model");
}

std::vector<uint64_t> unpacked(const PackedNumbers& packed) {
  std::vector<uint64_t> numbers(packed.size());
  for (size_t place = 0; place < numbers.size(); ++place) numbers[place] = packed[place];
  return numbers;
}

using Cells = std::set<std::tuple<size_t, size_t, float>>;

Cells cells_of(const RoundedRows& rows, bool swaps) {
  Cells cells;
  for (size_t row = 0; row < rows.size(); ++row) {
    for (size_t place = 0; place < rows[row].size(); ++place) {
      const size_t id = rows[row][place].id();
      cells.emplace(swaps ? id : row, swaps ? row : id, rows[row][place].weight());
    }
  }
  return cells;
}

TEST(PackedNumbers, OfEveryWidthComeBackFromAFile) {
  const Folder folder;
  Random random(1);
  EXPECT_EQ(PackedNumbers::load(saved(folder, PackedNumbers::of(std::vector<uint64_t>())), "part").size(), 0U);
  for (size_t bits = 1; bits <= 64; ++bits) {
    const uint64_t greatest = ~uint64_t{0} >> (64 - bits);
    const std::vector<uint64_t> numbers = {random.next() & greatest, greatest, 0, random.next() & greatest};
    const PackedNumbers packed = PackedNumbers::load(saved(folder, PackedNumbers::of(numbers)), "part");
    EXPECT_EQ(unpacked(packed), numbers);
    EXPECT_EQ(packed.between(1, 2).bytes().size(), (bits + 7) / 8);
    EXPECT_FALSE(packed.are_below(greatest));
  }
}

TEST(PackedNumbers, AreOffsetsOnlyIfTheyAscendFromZeroToTheEnd) {
  const auto cut = [](const std::vector<uint64_t>& numbers) { return PackedNumbers::of(numbers).are_offsets(3, 5); };
  EXPECT_TRUE(cut({0, 2, 2, 5}));
  EXPECT_FALSE(cut({0, 3, 2, 5}) || cut({1, 2, 2, 5}) || cut({0, 2, 2, 4}) || cut({0, 2, 5}));
}

TEST(RankedBits, NumberTheChosenIdsInOrder) {
  const Folder folder;
  for_all([&](Random& random, uint32_t size) {
    std::vector<uint32_t> numbers(size_t{2} * size), ids;
    for (uint32_t id = 0; id < numbers.size(); ++id) {
      numbers[id] = random.below(3) == 0 ? ids.size() : no_id;
      if (numbers[id] != no_id) ids.push_back(id);
    }
    const RankedBits made = RankedBits::of(numbers.size(), [&](size_t id) { return numbers[id] != no_id; });
    const RankedBits bits = RankedBits::load(saved(folder, made), "part", numbers.size());
    uint32_t id = 0;
    return bits.ids() == ids && bits.count() == ids.size() &&
           std::ranges::all_of(numbers, [&](uint32_t number) { return bits.find(id++) == number; });
  });
  const ModelReader reader = saved(folder, RankedBits::of(10, [](size_t id) { return id == 9; }));
  EXPECT_HAS(error_of([&] { RankedBits::load(reader, "part", 9); }), "damaged");
}

TEST(CodedArray, KeepsEachDistinctItemOnce) {
  const Folder folder;
  const std::vector<uint64_t> items = {7, 9, 7, 7, 0, 9};
  const ModelReader reader = saved(folder, CodedArray<uint64_t>(items));
  const auto coded = CodedArray<uint64_t>::load(reader, "part", items.size());
  for (size_t place = 0; place < items.size(); ++place) EXPECT_EQ(coded[place], items[place]);
  EXPECT_EQ(reader.array<uint64_t>("part.distinct").size(), 3U);
}

TEST(StringTable, ASelectionOutlivesItsTableAndIsSavedFlat) {
  const Folder folder;
  const std::vector<std::string> strings = {"", "a", "a string too long to lie within its own object", "é"};
  const std::vector<std::string> expected = {strings[0], strings[2], strings[3]};
  for (const bool copies : {true, false}) {
    const StringTable chosen = (copies ? StringTable::of(strings) : StringTable::keeping(strings))
                                   .select(std::array{3U, 2U, 0U})
                                   .select(std::array{2U, 1U, 0U});
    EXPECT_EQ(chosen.to_vector(), expected);
    EXPECT_EQ(chosen.find("é"), 2U);
    EXPECT_EQ(chosen.find("a"), no_id);
    EXPECT_EQ(StringTable::load(saved(folder, chosen), "part").to_vector(), expected);
  }
}

TEST(ColdStrings, ComeBackFromAFileInEitherForm) {
  const Folder folder;
  // More than one frame holds.
  std::vector<std::string> strings(70'000);
  for (size_t index = 1; index + 1 < strings.size(); ++index) strings[index] = "é " + std::to_string(index);
  const StringTable table = StringTable::of(strings);
  const ColdStrings packed = ColdStrings::load(saved(folder, ColdStrings(table)), "part");
  for (const ColdStrings& loaded :
       {ColdStrings::load(saved(folder, table), "part"), ColdStrings::load(saved(folder, packed), "part")}) {
    ASSERT_EQ(loaded.size(), strings.size());
    for (size_t index = 0; index < strings.size(); ++index) ASSERT_EQ(loaded[index], strings[index]);
  }
}

/// Hashes of all kinds, small numbers, or numbers that crowd together far from 0.
uint64_t draw_key(Random& random, uint32_t sort) {
  if (sort % 3 == 0) return random.next();
  return random.below(300) + (sort % 3 == 1 ? 0 : UINT64_MAX - 299);
}

TEST(Vocabulary, FindsWhatABinarySearchFinds) {
  for_all([](Random& random, uint32_t size) {
    std::set<uint64_t> distinct;
    for (uint32_t draw = 0; draw < 3 * size; ++draw) distinct.insert(draw_key(random, size));
    const std::vector<uint64_t> keys(distinct.begin(), distinct.end());
    const Vocabulary vocabulary(keys, {});
    std::vector<uint64_t> sought = {0, UINT64_MAX, random.next()};
    for (const uint64_t key : keys) sought.insert(sought.end(), {key - 1, key, key + 1});
    return std::ranges::all_of(sought, [&](uint64_t key) {
      return vocabulary.find(key) ==
             (distinct.contains(key) ? std::ranges::lower_bound(keys, key) - keys.begin() : no_id);
    });
  });
}

TEST(HashSorter, SortsAnyKeys) {
  struct Item {
    uint64_t key;
  };
  HashSorter<Item> sorter;
  for_all([&](Random& random, uint32_t size) {
    std::vector<uint64_t> keys(size_t{3} * size);
    std::vector<Item> items(keys.size());
    for (size_t place = 0; place < keys.size(); ++place) items[place].key = keys[place] = draw_key(random, size);
    sorter.sort(items);
    std::ranges::sort(keys);
    return std::ranges::equal(items, keys, {}, &Item::key);
  });
}

TEST(RoundedRows, KeepAWeightToWithinItsStep) {
  EXPECT_EQ(RoundedEntry::of(7, 0).weight(), 0);
  EXPECT_FLOAT_EQ(RoundedEntry::of(7, 1).weight(), 1);
  for (int thousandths = 1; thousandths <= 1000; ++thousandths) {
    const float weight = static_cast<float>(thousandths) / 1000;
    const RoundedEntry entry = RoundedEntry::of(no_id - 1, weight);
    EXPECT_EQ(entry.id(), no_id - 1);
    EXPECT_NEAR(std::sqrt(entry.weight()), std::sqrt(weight), 0.501 / 255);
  }
}

TEST(RoundedRows, TransposeAndComeBackFromAFile) {
  const Folder folder;
  for_all([&](Random& random, uint32_t size) {
    const SparseRows plain = random_dataset(random, 3 + 4 * size, 5 + 4 * size, 3).rows;
    Cells expected;
    for (size_t row = 0; row < plain.size(); ++row) {
      for (const uint32_t id : plain[row].ids)
        expected.emplace(row, id, RoundedEntry::of(id, 1.0F / (1 + id)).weight());
    }
    const auto size_of = [&](size_t row) { return plain[row].size(); };
    const RoundedRows rows = RoundedRows::build(plain.size(), plain.columns, size_of, [&](size_t row, const auto& add) {
      for (const uint32_t id : plain[row].ids) add(RoundedEntry::of(id, 1.0F / (1 + id)));
    });
    const RoundedRows loaded =
        RoundedRows::load(saved(folder, rows.transposed(no_id, 0)), "part", plain.columns, plain.size());
    return cells_of(rows, false) == expected && cells_of(loaded, true) == expected;
  });
}

TEST(RoundedRows, KeepOnlyTheHeaviestOfALongColumn) {
  const std::vector<float> weights = {0.2F, 0.5F, 0.9F, 0.5F, 0.5F, 0.1F};
  // Only the first four rows have the second column.
  const auto size_of = [](size_t row) { return row < 4 ? 2 : 1; };
  const RoundedRows rows = RoundedRows::build(weights.size(), 2, size_of, [&](size_t row, const auto& add) {
    for (int column = 0; column < size_of(row); ++column) add(RoundedEntry::of(column, weights[row]));
  });
  std::array<std::vector<size_t>, 2> kept;
  for (const auto& [column, row, weight] : cells_of(rows.transposed(4, 3), false)) kept[column].push_back(row);
  EXPECT_EQ(kept[0], (std::vector<size_t>{1, 2, 3}));
  EXPECT_EQ(kept[1], (std::vector<size_t>{0, 1, 2, 3}));
}

TEST(RoundedRows, WithAnIdPastTheLastColumnAreRefused) {
  const Folder folder;
  const RoundedRows rows = RoundedRows::build(
      1, 10, [](size_t /*row*/) { return 1; }, [](size_t /*row*/, const auto& add) { add(RoundedEntry::of(9, 0)); });
  const ModelReader reader = saved(folder, rows);
  EXPECT_EQ(error_of([&] { RoundedRows::load(reader, "part", 1, 10); }), "no error");
  EXPECT_HAS(error_of([&] { RoundedRows::load(reader, "part", 1, 9); }), "part");
  EXPECT_HAS(error_of([&] { RoundedRows::load(reader, "part", 2, 10); }), "part");
}

}  // namespace
}  // namespace dyad::testing
