#pragma once

#include "core/reduction/dyad/evidence.h"
#include "core/reduction/dyad/evidence/taxonomy/speller.h"

namespace dyad {

/// A taxonomy's names and descriptions and its coded rows, each kind apart, ready to be matched.
struct NameStore final : Learned {
  struct Class {
    /// Its rows of `names`: the name and then the synonyms.
    uint32_t first_name;
    uint32_t name_count;
    /// The row of its parent's name, or no_id. It also tells siblings.
    uint32_t parent_name;
    uint32_t has_children;
  };

  Lexicon lexicon;
  Array<Class> classes;
  Sparse<SpeltTerm> names;
  /// The stems of each class's description, by their idf among the descriptions and at unit length.
  SparseRows descriptions;
  /// One for each training row; empty for those that are names.
  Sparse<SpeltTerm> rows;
  /// Of each class's name and of its description.
  InvertedIndex by_name;
  InvertedIndex by_description;

  static NameStore learn(const TrainingJob& job);
  static NameStore load(const StoredModel& stored);
  void save(ModelWriter& writer) const override;
  /// Throws, for a model with a taxonomy is trained again.
  std::shared_ptr<const Learned> updated(const UpdateJob& job, const ClassIndex& index) const override;
};

}  // namespace dyad
