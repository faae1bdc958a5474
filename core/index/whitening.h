#pragma once

#include "core/data/batch.h"

namespace dyad {

/// Takes dense vectors to a space in which a class's rows vary alike in every direction, so that the directions that
/// tell classes apart count most. With W the covariance within classes, shrunk towards the identity, and L Lᵀ = W, a
/// vector x becomes L⁻¹ (x / |x| - mean). Zeros, which stand for no vector, stay zeros. Immutable.
class Whitening {
 public:
  Whitening() = default;
  /// Each label of the batch is a row.
  static Whitening fit(const Batch& batch, uint32_t class_count);

  size_t size() const { return mean_.size(); }
  /// x / |x| - mean. False, and zeros, if the vector is zeros.
  bool centre(std::span<const float> vector, std::span<float> centred) const;
  /// Multiplies a centred vector by L⁻¹.
  void whiten(std::span<float> centred) const;

  /// Lᵀ centred. Its product with any whitened vector is that of `centred` with the same before it was whitened.
  void probe_for(std::span<const float> centred, std::span<float> probe) const;

  /// W holds d dᵀ times this for a training row that is d from the mean of its class of so many rows. 0 for none.
  double share_of_row(double class_rows) const;

  void save(ModelWriter& writer, const std::string& name) const;
  static Whitening load(const ModelReader& reader, const std::string& name, size_t size);

 private:
  Array<float> mean_;
  /// L, column by column.
  Array<float> root_;
  /// The rows, less one for each class.
  double freedom_ = 0;
};

}  // namespace dyad
