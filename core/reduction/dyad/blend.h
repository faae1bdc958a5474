#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/data/label_sets.h"
#include "core/index/top_selector.h"
#include "core/model/confidence.h"
#include "core/storage/model_file.h"

namespace dyad {

/// What each judge says of one candidate.
struct Opinions {
  float network = 0;
  /// The judge that needs no lessons: the cosine with the centroid, or in its place how well a taxonomy's class fits.
  float cosine = 0;
  float svm = 0;
  float log_size = 0;
  /// The two judges that need no lessons where there are vectors: their fit, and the cosine with the class's label.
  float meaning = 0;
  float label = 0;
};

/// Weighs the opinions into the scores of a softmax, or with sets into each label's own log-odds against `outside`.
/// Without held-out rows to fit it on, it is the nearest centroid.
struct Blend {
  float network = 0;
  float cosine = 10;
  float svm = 0;
  float log_size = 0;
  /// The score of "the class is not among the candidates".
  float outside = 2;
  float meaning = 0;
  float label = 0;

  /// What serves with no held-out rows where there are vectors.
  static Blend with_vectors(bool has_taxonomy);
  /// The same for sets, where a score must stand high by itself, and not only above the others.
  Blend for_sets() const;
  bool weighs_vectors() const { return meaning != 0 || label != 0; }

  void save(ModelWriter& writer, const std::string& name) const;
  static Blend load(const ModelReader& reader, const std::string& name);

  float score(const Opinions& of) const {
    return network * of.network + cosine * of.cosine + svm * of.svm + log_size * of.log_size + meaning * of.meaning +
           label * of.label;
  }
};

/// A held-out row and its candidates.
struct HeldOutList {
  uint32_t truth;
  /// The row is its class's only one, so it stands for a row of a class that was never trained.
  bool is_alone;
  std::vector<uint32_t> labels;
  std::vector<Opinions> opinions;
  /// All its labels, if the rows have sets.
  std::span<const uint32_t> set = {};

  bool is_true(uint32_t label) const { return label == truth || has_label(set, label); }
};

enum class Goal { accuracy, macro_f1 };

/// Starts from the likeliest blend; moves the SVMs' weight and the class-size correction where that serves the goal;
/// (not for sets, whose threshold does that) and then scales the scores so that they are probabilities again.
/// It falls back on the judges that need no lessons where they do better, and leans towards them by the share
/// `caution`. With few rows it stays near `prior`.
Blend choose_blend(std::span<const HeldOutList> lists, Goal goal, double caution, const Blend& prior = {});

/// The candidates with their probabilities, best first.
std::vector<Scored> ranking_of(const HeldOutList& list, const Blend& blend);

/// Most probable first.
std::vector<Confidence> answer_held_out(std::span<const HeldOutList> lists, const Blend& blend);

}  // namespace dyad
