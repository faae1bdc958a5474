#pragma once

#include <functional>

#include "core/base/array.h"
#include "core/index/top_selector.h"
#include "core/storage/model_file.h"

namespace dyad {

/// Dense vectors in a byte a value, each on its own scale, and their signs in a bit a value. Immutable.
class ByteVectors {
 public:
  /// Fills the vector of a number, which is zeros at first. Many threads call it.
  using Fill = std::function<void(size_t, std::span<float>)>;

  ByteVectors() = default;
  ByteVectors(size_t count, size_t size, const Fill& fill);

  /// The floats that stand beside a vector of this size are padded with zeros to so many.
  static size_t padded(size_t size);

  size_t count() const { return scales_.size(); }
  size_t padded_size() const { return padded_; }
  float length(size_t vector) const { return scales_[vector].length; }
  std::span<const int8_t> bytes(size_t vector) const { return bytes_.span().subspan(vector * padded_, padded_); }

  float dot(size_t vector, const float* other) const;
  /// Adds the vector times `factor` to `sum`.
  void add_to(size_t vector, float factor, std::span<float> sum) const;

  void save(ModelWriter& writer, const std::string& name) const;
  static ByteVectors load(const ModelReader& reader, const std::string& name, size_t size);

 private:
  friend class SignSearch;

  struct Scale {
    float step;
    float length;
  };

  size_t padded_ = 0;
  Array<int8_t> bytes_;
  Array<Scale> scales_;
  Array<uint64_t> signs_;
};

/// Finds the vectors that may be nearest to a query, by how many of their signs agree with its own. Between whitened
/// vectors that follows the angle closely, and reads an eighth of the bytes. One for each thread.
class SignSearch {
 public:
  /// The query is padded.
  void set_query(std::span<const float> query);

  /// At most `most` of the vectors from `begin` to `end`. Valid until the next call.
  std::span<const uint32_t> find(const ByteVectors& vectors, size_t begin, size_t end, size_t most);

 private:
  std::vector<uint64_t> signs_;
  std::vector<float> agreements_;
  TopSelector selector_;
  std::vector<uint32_t> found_;
};

}  // namespace dyad
