#pragma once

#include "core/reduction/dyad/evidence/vectors/vector_store.h"

namespace dyad {

/// A document's vector, ready to be compared with a store's. In a lesson, every result is as it would be had the
/// whitening never seen the left-out row. One for each thread.
class VectorQuery {
 public:
  struct Centroid {
    /// Of the whitened vectors.
    float cosine = 0;
    float length = 0;
    /// The mean, over the class's rows, of the centred vector's product with the query's at unit length.
    float mean_product = 0;
  };

  /// False if the document has no vector, and nothing else may then be asked.
  bool set(const VectorStore& store, const Document& document, const LeftOut& left_out);

  /// The class's, without the training row `without` unless that is no_id.
  Centroid centroid(uint32_t label, uint32_t without);
  /// That centroid at unit length, in `direction_size()` values whose products are cosines. Zeros if it is empty.
  void write_direction(uint32_t label, uint32_t without, std::span<float> direction) const;
  size_t direction_size() const { return ByteVectors::padded(whitened_.size() + 1); }
  float cosine_with_label(uint32_t label) const;
  /// Of the centred vectors.
  float cosine_with_row(uint32_t row) const;

  /// The classes with the nearest centroids, best first, without the left-out rows.
  std::span<const Scored> nearest_classes(size_t most);
  /// Appends the nearest of the store's rows from `begin` to `end` to `found`, best first, but for `skipped`.
  void add_nearest_rows(uint32_t begin, uint32_t end, size_t most, std::span<const uint32_t> skipped,
                        std::vector<Scored>& found);

 private:
  /// `sum` is as long as the query.
  void add_centroid(uint32_t label, uint32_t without, std::span<float> sum) const;
  void leave_out(const Removal& removal);
  /// From the whitened vector's products with the query and with `deviation_`, and its squared length.
  Centroid compare(float with_query, float with_deviation, float squared_length) const;
  Centroid compare(const ByteVectors& vectors, uint32_t number) const;

  const VectorStore* store_ = nullptr;
  const LeftOut* left_out_ = nullptr;
  /// At unit length.
  std::vector<float> centred_;
  std::vector<float> whitened_;
  /// Its product with a whitened vector is that of `centred_` with the centred one.
  std::vector<float> probe_;
  /// Without the left-out row, the product of two whitened vectors a and b grows by (a · this) (b · this).
  std::vector<float> deviation_;
  bool has_deviation_ = false;
  float query_with_deviation_ = 0;
  float query_length_ = 0;
  std::vector<float> remainder_;
  SignSearch among_rows_;
  SignSearch among_classes_;
  std::vector<Scored> classes_;
};

}  // namespace dyad
