#include "core/index/class_blocks.h"

#include <gtest/gtest.h>

#include <map>

#include "tests/support/corpora.h"
#include "tests/support/files.h"
#include "tests/support/property.h"

namespace dyad::testing {
namespace {

using Table = std::map<std::pair<uint32_t, uint32_t>, std::array<float, 3>>;

void add_to(Table& table, uint32_t first, const Sparse<ClassTerm>& block) {
  for (uint32_t row = 0; row < block.size(); ++row) {
    for (size_t entry = 0; entry < block[row].size(); ++entry)
      table[{first + row, block[row].ids[entry]}] = std::bit_cast<Table::mapped_type>(block[row].values[entry]);
  }
}

Table summed_plainly(const Dataset& data, const Weighting& weighting) {
  Table table;
  std::vector<float> storage;
  for (uint32_t row = 0; row < data.size(); ++row) {
    const Row weighted = weighting.apply(data.rows[row], storage);
    for (size_t entry = 0; entry < weighted.size(); ++entry) {
      auto& [count, documents, weight] = table[{data.labels[row], weighted.ids[entry]}];
      count += data.rows[row].values[entry];
      ++documents;
      weight += weighted.values[entry];
    }
  }
  return table;
}

TEST(ClassBlocks, OfAnySizeHoldThePlainSums) {
  for_all([](Random& random, uint32_t size) {
    const Dataset data = random_dataset(random, 3 + 5 * size, 30, 1 + size);
    const Weighting weighting = Weighting::fit(Weighting::Kind::log_tfidf, data.rows);
    const Table expected = summed_plainly(data, weighting);
    const size_t most = random.below(2 * expected.size() + 1);
    const ClassBlocks blocks(data, weighting, most);
    Table in_blocks, whole, selected, wanted;
    bool are_small = true;
    blocks.for_each([&](uint32_t first, const Sparse<ClassTerm>& block) {
      add_to(in_blocks, first, block);
      are_small = are_small && (block.ids.size() <= most || block.size() == 1);
    });
    add_to(whole, 0, blocks.whole());
    std::vector<std::vector<uint32_t>> asked(data.class_count);
    for (size_t draw = 0; draw < expected.size(); ++draw) {
      const std::pair<uint32_t, uint32_t> cell(random.below(data.class_count), random.below(data.term_count()));
      asked[cell.first].push_back(cell.second);
      if (expected.contains(cell)) wanted[cell] = expected.at(cell);
    }
    add_to(selected, 0, blocks.select(asked));
    return are_small && in_blocks == expected && whole == expected && selected == wanted;
  });
}

/// Synthetic rows of many terms. Some have two labels, and some come again under another.
std::string long_rows(bool has_even_classes) {
  Random random(1);
  std::string lines;
  for (size_t row = 0; row < 600; ++row) {
    const uint64_t label = has_even_classes ? row % 100 : random.below(1 + random.below(150));
    std::string text;
    for (int word = 0; word < 60; ++word) text += fmt::format(" word{}", label * 20 + random.below(300));
    const bool has_two = !has_even_classes && row % 5 == 0;
    lines += fmt::format("c{}{}\t{}\n", label, has_two ? ";more" : "", text);
    if (!has_even_classes && row % 7 == 0) lines += fmt::format("c{}\t{}\n", label + 1, text);
  }
  return lines;
}

TEST(ClassBlocks, ChangeNoByteOfAModel) {
  const Folder folder;
  folder.write("uneven", long_rows(false));
  folder.write("even", long_rows(true));
  for (const char* data : {"uneven", "uneven --label-separator ';' --multi-label set", "even"}) {
    const std::string train = fmt::format("dyad train {} --set passes=1 --set examples=300 -o", data);
    // The table is then several blocks.
    const Output output = folder.run(fmt::format("{0} whole && DYAD_MEMORY_LIMIT=8M {0} cut && cmp whole cut", train));
    EXPECT_EQ(output.status, 0) << data << output.out << output.err;
  }
}

}  // namespace
}  // namespace dyad::testing
