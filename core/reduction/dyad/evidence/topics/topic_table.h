#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/storage/model_file.h"

namespace dyad {

inline constexpr size_t topic_width = 64;
using TopicVector = std::array<float, topic_width>;

/// Immutable vectors of the topic space: as they were given, or rounded to a byte a value.
class TopicTable {
 public:
  TopicTable() = default;
  TopicTable(std::vector<TopicVector> vectors, bool rounds);

  size_t size() const { return is_rounded() ? bytes_.size() : exact_.size(); }
  bool is_rounded() const { return !bytes_.empty(); }

  void prefetch(size_t row) const;
  TopicVector operator[](size_t row) const;
  /// Those of several rows at once.
  void copy(std::span<const uint32_t> rows, std::span<TopicVector> vectors) const;
  /// sum += Σ weights[i] vectors[rows[i]]. The weights are spent.
  void add_to(TopicVector& sum, std::span<const uint32_t> rows, std::span<float> weights) const;

  void save(ModelWriter& writer, const std::string& name) const;
  static TopicTable load(const ModelReader& reader, const std::string& name);

 private:
  Array<TopicVector> exact_;
  Array<std::array<int8_t, topic_width>> bytes_;
  /// What one unit of each row stands for.
  Array<float> steps_;
};

}  // namespace dyad
