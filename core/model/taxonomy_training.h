#pragma once

#include "core/model/classifier.h"
#include "core/model/given_sets.h"

// Training on a taxonomy, and on any coded rows with it. Every method gets its names and synonyms as rows.
namespace dyad {

/// Classifier::train_batch, with the taxonomy in `rows.schema.classes` if there is one. Then the batch must have its
/// texts, and may be empty.
Classifier train_with_taxonomy(const Method& method, LabelledBatch rows, const Options& options, uint64_t seed,
                               const Observer& observer = {});

/// Rows in memory, with their labels and one weight each or none.
struct MemoryData {
  MemoryRows rows;
  std::vector<std::string_view> labels;
  std::vector<float> weights;
  ClassTable taxonomy;
  DenseRows vectors = {};
  SetSizes set_sizes = {};
};

Classifier train_from_memory(const Method& method, const TrainingOptions& options, const MemoryData& data,
                             uint64_t seed, const Observer& observer = {});

/// Of `schema` it takes the taxonomy, the term options, the encoder, the columns' names and whether it takes sets.
Classifier train_on_taxonomy(const Method& method, const Schema& schema, const CodedRows& coded, const Options& options,
                             uint64_t seed, const Observer& observer);

/// A row for each name of each class that is an answer. The coded rows are all in the taxonomy.
std::vector<CodedRow> name_rows(const ClassTable& table, const CodedRows& coded);

/// The coded rows, and then those.
LabelledBatch with_names(const CodedRows& coded, const Schema& schema, bool weighs_rows);

/// Without the rows of the `removed` classes and those that `added` gives another label, and with the rows of `added`.
CodedRows corrected(const CodedRows& old, const CodedRows& added, std::vector<std::string> removed,
                    const Options& terms);

/// Each row once for each of its labels. Throws unless the batch has its texts.
CodedRows coded_rows_of(const LabelledBatch& given);

}  // namespace dyad
