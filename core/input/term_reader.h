#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/base/hash_sort.h"
#include "core/base/observer.h"
#include "core/data/batch.h"
#include "core/data/vocabulary.h"
#include "core/input/record_source.h"
#include "core/input/term_entry.h"

namespace dyad {

class Tokeniser;

/// A block of records with their terms. Each row's keys ascend and do not repeat.
struct TermBlock : RecordBlock {
  std::vector<size_t> row_ends;
  std::vector<TermEntry> entries;
  std::string names;

  std::span<const TermEntry> row(size_t index) const {
    const size_t begin = index == 0 ? 0 : row_ends[index - 1];
    return {entries.data() + begin, row_ends[index] - begin};
  }

  void clear_terms() {
    row_ends.clear();
    entries.clear();
    names.clear();
  }

  /// Each of these ends a row, and throws an Error that does not yet say where the row is.
  void add_text(std::string_view body, Tokeniser& tokeniser, bool keeps_names);
  /// The row is the entries that were added since the last. See ReadRequest for `why_not_negative`.
  void end_features(bool drops_zero, const std::string& why_not_negative);

  /// The rows in a vocabulary's columns, without the terms that it lacks.
  SparseRows to_rows(const Vocabulary& vocabulary) const;
  /// The same, with how many those were.
  Batch to_batch(const Vocabulary& vocabulary) const;
  /// The records' bodies.
  StringTable texts() const;

 private:
  /// Sorts the entries from `start` on, adds up those of one key and drops zeros. Returns the number of repeats.
  size_t merge_entries(size_t start);

  HashSorter<TermEntry> sorter_;
};

/// Joins what TermBlock::to_batch gives.
class BatchJoiner {
 public:
  void add(const Batch& part);
  Batch build(uint32_t columns) &&;

 private:
  SparseBuilder<float> terms_;
  std::vector<uint32_t> unknown_terms_;
};

/// The part of the work on a block that must happen in file order.
using InOrder = std::function<void()>;

/// Parses a file in parallel. `work` runs on many blocks at once; what it returns runs on one block at a time, in
/// order, while the block is still valid. Of several errors, the one nearest the start of the file is thrown.
void read_blocks(RecordSource& source, const Options& terms, const Observer& observer,
                 const std::function<InOrder(const TermBlock&)>& work);

/// All rows of a file, in the columns of a vocabulary, without their labels.
Batch read_batch(RecordSource& source, const Options& terms, const Vocabulary& vocabulary);
/// Their terms alone.
SparseRows read_rows(RecordSource& source, const Options& terms, const Vocabulary& vocabulary);

}  // namespace dyad
