#pragma once

#include "core/index/class_search.h"
#include "core/reduction/dyad/opinions.h"
#include "core/reduction/dyad/shortlist_maker.h"

namespace dyad {

struct VectorStore;

/// Ranks the classes for one document after another. One for each thread.
class Ranker {
 public:
  explicit Ranker(const DyadParts& parts);

  /// At least `width` classes with their probabilities, best first; or none, if the document has no known term and no
  /// candidate. Valid until the next call.
  std::span<const Scored> rank(const Document& document, size_t candidates, size_t width);

  /// The training rows that the candidates rest on. Valid until the next call.
  std::span<const Neighbour> neighbours_of(const Document& document) {
    return shortlists_.find(document, 1).neighbours;
  }

 private:
  std::span<const Scored> rank_by_blend(const Document& document, size_t candidates, size_t width);
  void add_other_classes(const Query& query, size_t width, float outside);

  const DyadParts& parts_;
  /// Null unless vectors were given, and some class has none.
  const VectorStore* partial_store_ = nullptr;
  ShortlistMaker shortlists_;
  OpinionMaker opinions_;
  ClassSearch search_;
  std::vector<Scored> ranking_;
  std::vector<float> chances_;
  std::vector<Scored> by_words_;
};

}  // namespace dyad
