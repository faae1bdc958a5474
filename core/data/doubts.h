#pragma once

#include <string>
#include <vector>

#include "core/data/batch.h"
#include "core/data/vocabulary.h"

// Warnings of data that can be used, but is probably not what its owner meant. `known` is a model's labels.
namespace dyad {

/// Of new labels that look like another label, or like several labels in one.
std::vector<std::string> doubts_about_labels(const StringTable& labels, const StringTable& known);

/// Those, and the signs of a wrong column, of a header among the rows and of a row id among the features.
std::vector<std::string> doubts_about_rows(const Batch& batch, const Vocabulary& vocabulary, const StringTable& labels,
                                           const StringTable& known);

}  // namespace dyad
