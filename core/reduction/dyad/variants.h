#pragma once

#include "core/model/model.h"

namespace dyad {

inline bool has_text(const TrainingJob& job) { return job.schema != nullptr && job.batch.texts.size() > 0; }

/// Training rows as someone else might type them.
class Variants {
 public:
  enum class Change { none, drop_word, add_word, cut_ending, drop_letter };

  struct Order {
    uint32_t row;
    Change change;
  };

  Variants() = default;
  /// Without text, a row can only lose a term or gain one of another row's. A vector that was given stays as it is.
  Variants(const TrainingJob& job, std::span<const Order> orders, uint64_t seed);

  Document operator[](size_t order) const { return batch_[order]; }

 private:
  Batch batch_;
};

}  // namespace dyad
