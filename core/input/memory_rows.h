#pragma once

#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "core/input/corpus.h"

namespace dyad {

/// Rows that are in memory already: UTF-8 texts, or vectors whose column j is LIBSVM's feature j.
using MemoryRows = std::variant<std::vector<std::string_view>, SparseRows>;

size_t size_of(const MemoryRows& rows);

/// What read_labelled_batch gives for the same rows in a file. There is one label a row, and none is empty.
LabelledBatch labelled_batch_of(const MemoryRows& rows, std::span<const std::string_view> labels, const Options& terms,
                                bool keeps_text, const Observer& observer = {});

/// The same as read_corpus gives it.
Corpus corpus_of(const MemoryRows& rows, std::span<const std::string_view> labels, const Options& terms,
                 const Observer& observer = {});

/// The rows in a model's columns, without the terms that it lacks.
SparseRows rows_of(const MemoryRows& rows, const Schema& schema, const Observer& observer = {});
/// The same, with how many those were.
Batch known_terms_of(const MemoryRows& rows, const Schema& schema, const Observer& observer = {});

}  // namespace dyad
