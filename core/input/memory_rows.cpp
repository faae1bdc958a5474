#include "core/input/memory_rows.h"

#include <cmath>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/input/corpus_builder.h"
#include "core/input/limits.h"
#include "core/input/tokeniser.h"

namespace dyad {
namespace {

size_t size_of(const MemoryRows& rows) {
  return std::visit([](const auto& held) { return held.size(); }, rows);
}

Content content_of(const MemoryRows& rows) {
  return std::holds_alternative<SparseRows>(rows) ? Content::vectors : Content::text;
}

void add_features(Row row, size_t index, bool drop_zero, std::vector<TermEntry>& entries) {
  for (size_t entry = 0; entry < row.size(); ++entry) {
    if (!std::isfinite(row.values[entry]))
      fail("row {}: feature {} is not a finite 32-bit number", index, row.ids[entry]);
    if (row.ids[entry] > 0 || !drop_zero) entries.push_back({row.ids[entry], row.values[entry]});
  }
}

/// As read_blocks. With no labels, no names are kept.
void for_each_block(const MemoryRows& rows, std::span<const std::string_view> labels, const Options& terms,
                    const Observer& observer, const std::function<InOrder(const TermBlock&)>& work) {
  constexpr size_t block_rows = 512;
  const size_t size = size_of(rows);
  const auto* vectors = std::get_if<SparseRows>(&rows);
  if (vectors != nullptr && !is_valid_pattern(vectors->offsets.span(), vectors->ids.span(), vectors->columns))
    fail("the sparse rows are malformed");
  const bool drop_zero = terms.flag("drop_feature_zero");
  std::vector<std::pair<TermBlock, InOrder>> slots(2 * thread_count());
  PerThread<Tokeniser> tokenisers([&] { return Tokeniser(terms); });
  Progress progress(observer, "finding terms", size);
  size_t next = 0;
  const auto plan = [&](size_t slot) {
    return (slots[slot].first.first_line = std::exchange(next, next + block_rows)) < size;
  };
  const auto fill = [&](size_t slot) {
    TermBlock& block = slots[slot].first;
    block.records.clear();
    block.clear_terms();
    for (size_t row = block.first_line; row < std::min<size_t>(size, block.first_line + block_rows); ++row) {
      const size_t start = block.entries.size();
      if (vectors != nullptr) add_features((*vectors)[row], row, drop_zero, block.entries);
      if (vectors == nullptr)
        tokenisers.local().add_terms(std::get<0>(rows)[row], block.entries, labels.empty() ? nullptr : &block.names);
      merge_entries(block.entries, start);
      if (block.entries.size() - start > limits::row_terms)
        fail("row {} has over {}", row, count_of(limits::row_terms, "term"));
      block.row_ends.push_back(block.entries.size());
      block.records.push_back({row, labels.empty() ? "" : labels[row], {}, {}});
    }
    slots[slot].second = work(block);
  };
  run_pipeline(slots.size(), plan, fill, [&](size_t slot) {
    slots[slot].second();
    progress.advance(slots[slot].first.records.size());
  });
}

}  // namespace

Corpus corpus_of(const MemoryRows& rows, std::span<const std::string_view> labels, const Options& terms,
                 const Observer& observer) {
  if (labels.empty() || labels.size() != size_of(rows))
    fail("there are {} for {}", count_of(labels.size(), "label"), count_of(size_of(rows), "row"));
  if (const auto empty = std::find(labels.begin(), labels.end(), ""); empty != labels.end())
    fail("row {} has an empty label", empty - labels.begin());
  CorpusBuilder builder("the rows");
  for_each_block(rows, labels, terms, observer, [&](const TermBlock& block) { return [&] { builder.add(block); }; });
  return std::move(builder).build(content_of(rows), terms);
}

SparseRows rows_of(const MemoryRows& rows, const Schema& schema, const Observer& observer) {
  if (content_of(rows) != schema.content)
    fail("the model was trained on {}",
         schema.content == Content::text ? "text, but these rows are numbers" : "numbers, but these rows are text");
  SparseBuilder<float> all;
  for_each_block(rows, {}, schema.terms, observer, [&](const TermBlock& block) {
    return [&all, some = block.to_rows(schema.vocabulary)] { all.add_rows(some); };
  });
  return std::move(all).build(schema.vocabulary.size());
}

}  // namespace dyad
