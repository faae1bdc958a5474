#pragma once

#include <span>
#include <vector>

#include "core/data/dataset.h"

namespace dyad::pd {

/// The sums u = Σ α x, by class, and the few weights w = soft_threshold(u) that are not 0, by term.
class ThresholdedWeights {
 public:
  ThresholdedWeights(uint32_t terms, uint32_t classes, float threshold)
      : threshold_(threshold), sums_(classes), live_(terms) {}

  float score(uint32_t label, Row row) const;
  /// Overwrites `scores`, one a class.
  void score_all(Row row, std::span<float> scores) const;
  /// u_label += scale row.
  void add(uint32_t label, Row row, float scale);

  /// One row a class.
  SparseRows by_class() const;

 private:
  struct Sum {
    uint32_t term = no_id;
    float value = 0;
    uint32_t place = no_id;  // among the term's live weights
  };
  /// A hash table whose size is a power of two.
  struct Sums {
    std::vector<Sum> slots = std::vector<Sum>(8);
    size_t used = 0;

    size_t slot_of(uint32_t term) const;
    void make_room(size_t more);
  };
  struct Live {
    uint32_t label;
    float weight;
  };

  float weight_of(float sum) const;

  float threshold_;
  std::vector<Sums> sums_;
  std::vector<std::vector<Live>> live_;
};

}  // namespace dyad::pd
