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

void end_terms(TermBlock& block) {
  block.row_ends.push_back(block.entries.size());
  if (block.row(block.row_ends.size() - 1).size() > limits::row_terms)
    fail("the row has over {}", count_of(limits::row_terms, "term"));
}

void find_terms(const RecordSource& source, const Options& terms, PerThread<Tokeniser>& tokenisers, TermBlock& block) {
  block.clear_terms();
  const bool drops_zero = terms.flag("drop_feature_zero");
  for (const InputRecord& record : block.records) {
    try {
      if (record.is_copy && source.request().skips_copies) {
        end_terms(block);
      } else if (source.layout().format == Format::libsvm) {
        parse_libsvm_features(record.body, block.entries);
        block.end_features(drops_zero, source.request().why_not_negative);
      } else {
        block.add_text(record.body, tokenisers.local(), source.request().purpose == Purpose::train);
      }
    } catch (const Error& error) {
      fail_at(source.name(), record.line, "{}", error.what());
    }
  }
}

}  // namespace

void TermBlock::add_text(std::string_view body, Tokeniser& tokeniser, bool keeps_names) {
  const size_t start = entries.size();
  tokeniser.add_terms(body, entries, keeps_names ? &names : nullptr);
  merge_entries(start);
  end_terms(*this);
}

void TermBlock::end_features(bool drops_zero, const std::string& why_not_negative) {
  const size_t start = row_ends.empty() ? 0 : row_ends.back();
  counts.repeated_features += merge_entries(start);
  if (drops_zero && entries.size() > start && entries[start].key == 0)
    entries.erase(entries.begin() + static_cast<ptrdiff_t>(start));
  for (const TermEntry& entry : std::span(entries).subspan(start)) {
    if (entry.value < 0 && !why_not_negative.empty()) fail("feature {} is negative; {}", entry.key, why_not_negative);
    if (std::isnan(entry.value)) fail("feature {} is not a finite 32-bit number", entry.key);
    if (std::isinf(entry.value)) fail("feature {} adds up to infinity", entry.key);
  }
  end_terms(*this);
}

StringTable TermBlock::texts() const {
  std::vector<std::string_view> bodies;
  bodies.reserve(records.size());
  for (const InputRecord& record : records) bodies.push_back(record.body);
  return StringTable::of(bodies);
}

SparseRows TermBlock::to_rows(const Vocabulary& vocabulary) const {
  SparseBuilder<float> builder;
  builder.ids.resize(entries.size());
  builder.values.resize(entries.size());
  // About as many searches as the processor can overlap.
  constexpr size_t ahead = 24;
  size_t at = 0;
  size_t known = 0;
  for (const size_t end : row_ends) {
    for (; at < end; ++at) {
      vocabulary.prefetch_bucket(entries[std::min(at + 2 * ahead, entries.size() - 1)].key);
      vocabulary.prefetch_keys(entries[std::min(at + ahead, entries.size() - 1)].key);
      builder.ids[known] = vocabulary.find(entries[at].key);
      builder.values[known] = entries[at].value;
      known += builder.ids[known] != no_id ? 1 : 0;
    }
    builder.offsets.push_back(known);
  }
  builder.ids.resize(known);
  builder.values.resize(known);
  return std::move(builder).build(vocabulary.size());
}

Batch TermBlock::to_batch(const Vocabulary& vocabulary) const {
  const SparseRows known = to_rows(vocabulary);
  std::vector<uint32_t> unknown(known.size());
  for (size_t index = 0; index < known.size(); ++index) unknown[index] = row(index).size() - known[index].size();
  return {.terms = known, .unknown_terms = std::move(unknown)};
}

void BatchJoiner::add(const Batch& part) {
  terms_.add_rows(part.terms);
  unknown_terms_.insert(unknown_terms_.end(), part.unknown_terms.begin(), part.unknown_terms.end());
}

Batch BatchJoiner::build(uint32_t columns) && {
  return {.terms = std::move(terms_).build(columns), .unknown_terms = std::move(unknown_terms_)};
}

size_t TermBlock::merge_entries(size_t start) {
  sorter_.sort(std::span(entries).subspan(start));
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
  std::exception_ptr last_error;
  const auto produce = [&](size_t index) {
    try {
      return source.next_block(slots[index].block);
    } catch (const Error&) {
      last_error = std::current_exception();
      return false;
    }
  };
  observer.note(fmt::format("reading {} as {}", source.name(), source.layout().describe(source.request().purpose)));
  for (const std::string& warning : source.layout().warnings)
    observer.warn(fmt::format("{}: {}", source.name(), warning));
  run_pipeline(slots.size(), produce, transform, consume);
  if (last_error) std::rethrow_exception(last_error);
  for (const std::string& warning : source.finish(counts)) observer.warn(warning);
}

Batch read_batch(RecordSource& source, const Options& terms, const Vocabulary& vocabulary) {
  BatchJoiner all;
  std::vector<std::string> texts;
  read_blocks(source, terms, {}, [&](const TermBlock& block) {
    return [&, rows = block.to_batch(vocabulary)] {
      all.add(rows);
      if (!source.keeps_text()) return;
      for (const InputRecord& record : block.records) texts.emplace_back(record.body);
    };
  });
  Batch batch = std::move(all).build(vocabulary.size());
  batch.texts = StringTable::keeping(std::move(texts));
  return batch;
}

SparseRows read_rows(RecordSource& source, const Options& terms, const Vocabulary& vocabulary) {
  return read_batch(source, terms, vocabulary).terms;
}

}  // namespace dyad
