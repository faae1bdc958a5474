#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/index/kernels.h"
#include "core/storage/model_file.h"

namespace dyad {

/// The weights of the commonest terms in every class, rounded to a byte. Weights are never negative.
class CoarseRows {
 public:
  struct Scale {
    /// The weight that one unit stands for.
    float step;
    /// The variance of the weight over the classes.
    float variance;
  };

  /// A row that a query asks for.
  struct Use {
    uint32_t row;
    uint32_t in_query;
    float weight;
  };

  struct Scratch {
    std::vector<Use> uses;
    /// The places in the query of the terms that the last search left out.
    std::vector<uint32_t> skipped;
    std::vector<kernels::ByteRow> rows;
    std::vector<uint16_t> sums;
  };

  CoarseRows() = default;
  CoarseRows(Array<Scale> scales, Array<uint16_t> pairs) : scales_(std::move(scales)), pairs_(std::move(pairs)) {}

  /// The classes are padded to this many. Class j shares a 16-bit word with class j + stride / 2.
  static size_t stride_for(size_t classes) { return 4 * kernels::padded((classes + 3) / 4); }
  /// Sets a class's byte in a row of stride / 2 words that began as zeros.
  static void set(std::span<uint16_t> row, uint32_t label, float weight, float step);

  /// Overwrites the `stride` scores with the sum of the rows in scratch.uses, but for the least telling of them:
  /// as many as change the scores by a standard deviation of at most `error`.
  void sum(float error, Scratch& scratch, std::span<float> scores) const;

  float weight(uint32_t row, uint32_t label) const;
  size_t size() const { return scales_.size(); }

  void save(ModelWriter& writer, const std::string& name) const;
  static CoarseRows load(const ModelReader& reader, const std::string& name, uint32_t classes);

 private:
  Array<Scale> scales_;
  Array<uint16_t> pairs_;
};

}  // namespace dyad
