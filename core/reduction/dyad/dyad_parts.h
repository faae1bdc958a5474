#pragma once

#include "core/index/class_index.h"
#include "core/index/packing.h"
#include "core/index/unpacking.h"
#include "core/reduction/dyad/blend.h"
#include "core/reduction/dyad/scorer.h"

namespace dyad {

struct ModelSize {
  double rows = 0;
  double classes = 0;
};

inline ModelSize size_of(const ClassIndex& index) {
  return {index.statistics.documents, static_cast<double>(index.class_count())};
}

/// What `dyad` learns.
struct DyadParts {
  ClassIndex index;
  std::vector<Evidence> evidence = {};
  Scorer scorer = {};
  /// The class SVMs' weights, one for each entry of index.statistics.terms; none if the blend does not use them, or if
  /// the index is packed, and has them itself.
  Array<float> svm_weights = {};
  Blend blend = {};
  /// Of the held-out rows, most probable first.
  Array<Confidence> held_out = {};
  /// Those of them that were their class's only row.
  uint64_t lone_held_out = 0;
  /// When the scorer was trained. Updates leave it as it is.
  ModelSize trained_size = {};
  /// Of the held-out rows, if there is a taxonomy.
  Array<JudgedStep> held_out_steps = {};
  /// Where vectors are given, a row may lack one, and the scorer may never have met such a row.
  std::optional<Blend> blend_without_vector = {};
  /// Both only if the rows have sets of labels.
  std::optional<JudgedSets> held_out_sets = {};
  uint32_t extra_candidates = 0;

  void set_svm_weights(const SvmWeights& weights) {
    if (index.packed) return pack_svm_weights(weights, *index.packed);
    svm_weights = {};
    if (!weights) return;
    const Sparse<ClassTerm>& terms = index.statistics.terms;
    ArrayBuilder<float> all(terms.ids.size());
    weights([&](size_t label, Row row) { std::ranges::copy(row.values, all.span().data() + terms.offsets[label]); });
    svm_weights = std::move(all).build();
  }

  /// From a packed index, they are rounded.
  UnpackedClasses class_terms() const {
    return index.packed ? unpack_classes(*index.packed) : UnpackedClasses{index.statistics.terms, svm_weights};
  }

  const Blend& blend_for(const Document& document) const {
    return blend_without_vector && is_zeros(document.vector) ? *blend_without_vector : blend;
  }
};

}  // namespace dyad
