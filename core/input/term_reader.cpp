#include "core/input/term_reader.h"

#include <algorithm>
#include <cmath>
#include <exception>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/input/libsvm.h"
#include "core/input/limits.h"
#include "core/input/tokeniser.h"

namespace dyad {
namespace {

void add_features(const InputRecord& record, const RecordSource& source, bool drop_zero, TermBlock& block) {
  std::vector<TermEntry>& entries = block.entries;
  const size_t start = entries.size();
  try {
    parse_libsvm_features(record.body, entries);
  } catch (const Error& error) {
    fail_at(source.name(), record.line, "{}", error.what());
  }
  block.counts.repeated_features += merge_entries(entries, start);
  if (drop_zero && entries.size() > start && entries[start].key == 0) {
    entries.erase(entries.begin() + static_cast<ptrdiff_t>(start));
  }
  const std::string& why_not_negative = source.request().why_not_negative;
  for (const TermEntry& entry : std::span(entries).subspan(start)) {
    if (entry.value < 0 && !why_not_negative.empty()) {
      fail_at(source.name(), record.line, "feature {} is negative; {}", entry.key, why_not_negative);
    }
    if (!std::isfinite(entry.value)) fail_at(source.name(), record.line, "feature {} adds up to infinity", entry.key);
  }
}

void find_terms(const RecordSource& source, const Options& terms, PerThread<Tokeniser>& tokenisers, TermBlock& block) {
  block.clear_terms();
  const bool drop_zero = terms.flag("drop_feature_zero");
  std::string* names = source.request().purpose == Purpose::train ? &block.names : nullptr;
  for (const InputRecord& record : block.records) {
    if (source.layout().format == Format::libsvm) {
      add_features(record, source, drop_zero, block);
    } else {
      const size_t start = block.entries.size();
      tokenisers.local().add_terms(record.body, block.entries, names);
      merge_entries(block.entries, start);
    }
    block.row_ends.push_back(block.entries.size());
    if (block.row(block.row_ends.size() - 1).size() > limits::row_terms)
      fail_at(source.name(), record.line, "the row has over {}", count_of(limits::row_terms, "term"));
  }
}

}  // namespace

SparseRows TermBlock::to_rows(const Vocabulary& vocabulary) const {
  SparseBuilder<float> builder;
  builder.ids.reserve(entries.size());
  builder.values.reserve(entries.size());
  for (size_t index = 0; index < row_ends.size(); ++index) {
    for (const TermEntry& entry : row(index)) {
      if (const uint32_t column = vocabulary.find(entry.key); column != no_id) builder.add(column, entry.value);
    }
    builder.end_row();
  }
  return std::move(builder).build(vocabulary.size());
}

size_t merge_entries(std::vector<TermEntry>& entries, size_t start) {
  const auto begin = entries.begin() + static_cast<ptrdiff_t>(start);
  const auto by_key = [](const TermEntry& a, const TermEntry& b) { return a.key < b.key; };
  if (!std::is_sorted(begin, entries.end(), by_key)) std::sort(begin, entries.end(), by_key);
  size_t repeats = 0;
  size_t kept = start;
  for (size_t next = start; next < entries.size();) {
    TermEntry merged = entries[next];
    for (++next; next < entries.size() && entries[next].key == merged.key; ++next, ++repeats) {
      merged.value += entries[next].value;
    }
    if (merged.value != 0) entries[kept++] = merged;
  }
  entries.resize(kept);
  return repeats;
}

void read_blocks(RecordSource& source, const Options& terms, const Observer& observer,
                 const std::function<InOrder(const TermBlock&)>& work) {
  struct Slot {
    TermBlock block;
    InOrder in_order;
  };
  // With one slot no thread waits on a live pipe while an answer or an error is due.
  std::vector<Slot> slots(source.is_live() ? 1 : 2 * thread_count());
  PerThread<Tokeniser> tokenisers([&] { return Tokeniser(terms); });
  const char* stage = source.request().purpose == Purpose::train ? "reading" : "predicting";
  ReadCounts counts;
  const auto transform = [&](size_t index) {
    Slot& slot = slots[index];
    try {
      source.split(slot.block);
      find_terms(source, terms, tokenisers, slot.block);
      slot.in_order = work(slot.block);
    } catch (const Error&) {
      slot.in_order = [error = std::current_exception()] { std::rethrow_exception(error); };
    }
  };
  const auto consume = [&](size_t index) {
    std::exchange(slots[index].in_order, nullptr)();
    counts += slots[index].block.counts;
    if (!source.is_live()) observer.progress(stage, slots[index].block.position, source.file_size());
  };
  run_pipeline(
      slots.size(), [&](size_t index) { return source.next_block(slots[index].block); }, transform, consume);
  for (const std::string& warning : source.finish(counts)) observer.warn(warning);
}

SparseRows read_rows(RecordSource& source, const Options& terms, const Vocabulary& vocabulary) {
  SparseBuilder<float> all;
  read_blocks(source, terms, {},
              [&](const TermBlock& block) { return [&all, rows = block.to_rows(vocabulary)] { all.add_rows(rows); }; });
  return std::move(all).build(vocabulary.size());
}

}  // namespace dyad
