#include "core/input/memory_rows.h"

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/input/corpus_builder.h"
#include "core/input/tokeniser.h"

namespace dyad {
namespace {

Content content_of(const MemoryRows& rows) {
  return std::holds_alternative<SparseRows>(rows) ? Content::vectors : Content::text;
}

void add_features(Row row, std::vector<TermEntry>& entries) {
  for (size_t entry = 0; entry < row.size(); ++entry) entries.push_back({row.ids[entry], row.values[entry]});
}

/// As read_blocks. With no labels, no names are kept.
void for_each_block(const MemoryRows& rows, std::span<const std::string_view> labels, const Options& terms,
                    const Observer& observer, const std::function<InOrder(const TermBlock&)>& work) {
  constexpr size_t block_rows = 512;
  const size_t size = size_of(rows);
  const auto* vectors = std::get_if<SparseRows>(&rows);
  if (vectors != nullptr && !is_valid_pattern(vectors->offsets.span(), vectors->ids.span(), vectors->columns))
    fail("the sparse rows are malformed");
  const bool drops_zero = terms.flag("drop_feature_zero");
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
      const std::string_view text = vectors == nullptr ? std::get<0>(rows)[row] : "";
      block.records.push_back({row, labels.empty() ? "" : labels[row], text, {}});
      try {
        if (vectors == nullptr) {
          block.add_text(text, tokenisers.local(), !labels.empty());
        } else {
          add_features((*vectors)[row], block.entries);
          block.end_features(drops_zero, {});
        }
      } catch (const Error& error) {
        fail("row {}: {}", row, error.what());
      }
    }
    slots[slot].second = work(block);
  };
  run_pipeline(slots.size(), plan, fill, [&](size_t slot) {
    slots[slot].second();
    progress.advance(slots[slot].first.records.size());
  });
}

}  // namespace

size_t size_of(const MemoryRows& rows) {
  return std::visit([](const auto& held) { return held.size(); }, rows);
}

LabelledBatch labelled_batch_of(const MemoryRows& rows, std::span<const std::string_view> labels, const Options& terms,
                                bool keeps_text, const Observer& observer) {
  if (size_of(rows) == 0) fail("there are no rows");
  if (labels.size() != size_of(rows))
    fail("each row needs one label, not {} for {}", count_of(labels.size(), "label"), count_of(size_of(rows), "row"));
  if (const auto empty = std::find(labels.begin(), labels.end(), ""); empty != labels.end())
    fail("row {} has an empty label", empty - labels.begin());
  CorpusBuilder builder("the rows", (keeps_text || names_encoder(terms)) && content_of(rows) == Content::text);
  for_each_block(rows, labels, terms, observer, [&](const TermBlock& block) { return [&] { builder.add(block); }; });
  return std::move(builder).build(content_of(rows), terms);
}

Corpus corpus_of(const MemoryRows& rows, std::span<const std::string_view> labels, const Options& terms,
                 const Observer& observer) {
  return labelled_batch_of(rows, labels, terms, /*keeps_text=*/false, observer).flattened();
}

SparseRows rows_of(const MemoryRows& rows, const Schema& schema, const Observer& observer) {
  return known_terms_of(rows, schema, observer).terms;
}

Batch known_terms_of(const MemoryRows& rows, const Schema& schema, const Observer& observer) {
  schema.require_content(content_of(rows));
  BatchJoiner all;
  for_each_block(rows, {}, schema.terms, observer, [&](const TermBlock& block) {
    return [&all, some = block.to_batch(schema.vocabulary)] { all.add(some); };
  });
  return std::move(all).build(schema.vocabulary.size());
}

}  // namespace dyad
