#pragma once

#include "core/data/cold_strings.h"
#include "core/index/byte_vectors.h"
#include "core/index/whitening.h"
#include "core/reduction/dyad/evidence.h"

namespace dyad {

/// The dense vectors of the training rows and of their classes.
struct VectorStore final : Learned {
  Whitening whitening;
  /// Centred, class after class. `first_row` has where each class's begin, and last their number.
  ByteVectors rows;
  Array<uint32_t> first_row;
  /// Only if the model takes sets. Each row then stands once, in any order, and `first_row` gives only the classes'
  /// sizes.
  LabelSets sets;
  /// The beginning of each row's text, for people to read. Empty if no row has text.
  ColdStrings texts;
  /// Whitened: the mean of each class's rows, and its label read as a text. There may be none of the latter.
  ByteVectors centroids;
  ByteVectors labels;

  /// Only in training: the place among `rows` of each training row, and `rows` whitened.
  std::vector<uint32_t> place_of_row;
  ByteVectors whitened_rows;

  uint32_t size_of(uint32_t label) const { return first_row[label + 1] - first_row[label]; }
  /// The class has rows, and none of them has a vector.
  bool lacks_vectors(uint32_t label) const { return size_of(label) > 0 && centroids.length(label) == 0; }
  /// Of a set, the first.
  uint32_t label_of(uint32_t row) const;
  bool has_sets() const { return !sets.offsets.empty(); }
  std::span<const uint32_t> set_of(size_t row) const { return has_sets() ? sets[row] : std::span<const uint32_t>(); }
  std::string_view text_of(size_t row) const { return texts.size() == 0 ? "" : texts[row]; }

  static VectorStore learn(const LearningJob& job);
  static VectorStore load(const StoredModel& stored);
  void save(ModelWriter& writer) const override;
  /// The whitening stays as it is. An old row gives way to a new one with the same vector, which is its correction.
  std::shared_ptr<const Learned> updated(const UpdateJob& job, const ClassIndex& index) const override;
};

/// The words of a label such as "card_arrival"; empty for a code, which would mean nothing to an encoder.
std::string words_of_label(std::string_view label);

}  // namespace dyad
