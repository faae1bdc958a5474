#include <gtest/gtest.h>

#include <set>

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
    EXPECT_FALSE(packed.are_sorted());
  }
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
    const RoundedRows loaded = RoundedRows::load(saved(folder, rows.transposed()), "part", plain.columns, plain.size());
    return cells_of(rows, false) == expected && cells_of(loaded, true) == expected;
  });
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
