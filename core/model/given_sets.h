#pragma once

#include <optional>

#include "core/input/memory_rows.h"

// The label sets of rows in memory, or of a block of a file.
namespace dyad {

/// How many of a list of labels each row has, one after the other. Without them, each has one.
using SetSizes = std::optional<std::vector<uint32_t>>;
using LabelLists = std::vector<std::vector<std::string_view>>;

/// Throws if a label is empty, for that stands for the empty set. A label that a row repeats counts once.
LabelLists lists_of(std::span<const std::string_view> labels, const SetSizes& sizes, size_t rows);

/// What labelled_batch_of() gives for one label a row.
LabelledBatch labelled_batch_of(const MemoryRows& rows, std::span<const std::string_view> labels, const SetSizes& sizes,
                                const Options& terms, bool keeps_text, const Observer& observer = {});

/// A block's rows, each once.
struct BlockSets {
  Batch rows;
  LabelLists labels;
  std::vector<std::string_view> bodies;

  /// `batch` has a row for each record.
  BlockSets(const RecordBlock& block, const Batch& batch);
};

}  // namespace dyad
