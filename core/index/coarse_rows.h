#pragma once

#include <algorithm>
#include <cmath>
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

  /// Of a term's weights.
  struct Summary {
    uint32_t classes = 0;
    float greatest = 0;
    float sum = 0;
    float squares = 0;

    void add(float weight) {
      *this = {classes + 1, std::max(greatest, weight), sum + weight, squares + weight * weight};
    }
    Scale scale(uint32_t class_count) const;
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
    std::vector<uint64_t> order;
  };

  CoarseRows() = default;
  CoarseRows(Array<Scale> scales, Array<uint16_t> pairs) : scales_(std::move(scales)), pairs_(std::move(pairs)) {}

  /// A term gets a row if one class in this many has it.
  static constexpr size_t common_share = 24;

  /// The classes are padded to this many. Class j shares a 16-bit word with class j + stride / 2.
  static size_t stride_for(size_t classes) { return 4 * kernels::padded((classes + 3) / 4); }
  /// Sets a class's byte in a row of stride / 2 words that began as zeros.
  static void set(std::span<uint16_t> row, size_t label, float weight, float step) {
    const auto units = static_cast<uint16_t>(std::lrint(std::clamp(weight / step, 1.0F, 255.0F)));
    const bool is_high = label >= row.size();
    row[is_high ? label - row.size() : label] |= is_high ? units << 8 : units;
  }

  /// So that a query of common words alone still finds classes. They also tell apart the classes that share its rare
  /// terms, which is worth a point of accuracy on the synthetic WIKI-100K shape.
  static constexpr size_t fewest_rows = 4;

  /// Drops the least telling of scratch.uses, which ascend: as many as change the scores by a standard deviation of at
  /// most `error`, and leave `fewest_rows`.
  void leave_out(float error, Scratch& scratch) const;
  /// Overwrites the `stride` scores with the sum of the rows in scratch.uses.
  void sum(Scratch& scratch, std::span<float> scores) const;
  /// The same in whole numbers, of which `units` make 1.
  void sum(Scratch& scratch, float units, std::span<uint16_t> sums) const;

  float weight(uint32_t row, uint32_t label) const;
  size_t size() const { return scales_.size(); }

  void save(ModelWriter& writer, const std::string& name) const;
  static CoarseRows load(const ModelReader& reader, const std::string& name, uint32_t classes);

 private:
  Array<Scale> scales_;
  Array<uint16_t> pairs_;
};

}  // namespace dyad
