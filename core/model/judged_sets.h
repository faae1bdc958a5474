#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/index/top_selector.h"
#include "core/model/confidence.h"
#include "core/storage/model_file.h"

namespace dyad {

/// A row's labels beside the probabilities that it was given, best first.
struct RankedSet {
  /// A label that the model lacks is no_id.
  std::vector<uint32_t> truths;
  std::vector<Scored> ranking;
};

/// What rows with known labels say of a model's probability for each label.
struct JudgedSets {
  /// The most probable of the labels that they were given, in that order.
  Array<Confidence> labels;
  struct Best {
    /// A row's first label and those from this probability on gave the best F1.
    double threshold = 0.5;
    double f1 = 0;
    /// 1 if that is the mean of the classes' F1, and 0 if it is over all labels.
    uint32_t is_macro = 0;
    /// 1 if some row had no label. The first label then needs the threshold too.
    uint32_t may_be_empty = 0;
  } best = {};

  static JudgedSets of(std::span<const RankedSet> rows, uint32_t class_count, bool for_macro_f1);

  void save(ModelWriter& writer, const std::string& name) const;
  static std::optional<JudgedSets> load(const ModelReader& reader, const std::string& name);
};

}  // namespace dyad
