#pragma once

#include <string>
#include <vector>

#include "core/model/classifier.h"
#include "core/model/given_sets.h"

namespace dyad {

/// Throws unless the classifier's method can be updated.
void require_updatable(const Classifier& classifier);

/// A classifier without the `removed` classes and with the rows, classes and terms of `added`, which may be empty.
/// A class that is both removed and in `added` starts afresh. It needs none of the old training rows.
/// A class table in `added` replaces the old one, and its names are added as rows. A model that keeps its coded rows is
/// trained again.
Classifier update_batch(const Classifier& old, const LabelledBatch& added, const std::vector<std::string>& removed,
                        const Observer& observer = {});
Classifier update(const Classifier& old, const Corpus& added, const std::vector<std::string>& removed);

/// The same for rows in memory, with their labels, and one weight each or none.
Classifier update_from_memory(const Classifier& old, const MemoryRows& rows, std::span<const std::string_view> labels,
                              const std::vector<std::string>& removed, const Observer& observer = {},
                              std::vector<float> weights = {}, const ClassTable& taxonomy = {},
                              const DenseRows& vectors = {}, const SetSizes& set_sizes = {});

}  // namespace dyad
