#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/base/array.h"
#include "core/data/number_types.h"

namespace dyad {

/// A matrix of a weights file. A vector is a matrix of one row.
struct Tensor {
  Array<char> bytes;
  NumberType type = NumberType::float32;
  size_t rows = 0;
  size_t columns = 0;

  /// Fills the first `columns` values.
  void read_row(size_t row, std::span<float> values) const {
    read_numbers(bytes.data() + row * columns * size_of(type), type, values.first(columns));
  }
};

/// The named tensors of a .safetensors file.
class Safetensors {
 public:
  /// `file` is for messages.
  Safetensors(const Array<char>& bytes, std::string file);

  /// Throws unless it is there, with this shape and finite numbers.
  const Tensor& matrix(const std::string& name, size_t rows, size_t columns) const;
  /// With zeros after it, up to `padded` values.
  std::vector<float> vector(const std::string& name, size_t size, size_t padded) const;

 private:
  std::string file_;
  std::map<std::string, Tensor> tensors_;
};

}  // namespace dyad
