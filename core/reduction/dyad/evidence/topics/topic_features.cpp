#include "core/reduction/dyad/evidence/topics/topic_features.h"

#include <algorithm>
#include <cmath>

#include "core/reduction/dyad/evidence/topics/affinities.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/reduction/dyad/evidence/topics/topic_features.cpp"
#include <hwy/foreach_target.h>
#include "core/reduction/dyad/features/lanes_inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace dyad::kernels::HWY_NAMESPACE {

void topic_features(const KernelJob& job, const Affinities& affinities) {
  const size_t terms = affinities.placed().size();
  const float* cosines = affinities.cosines.data();
  const std::span document_cosines(cosines + terms * job.list.width, job.list.candidates.size());
  for (Block block(job); block.load();) {
    Lanes missing = all(0);
    Lanes missing_squared = all(0);
    Lanes best_missing = all(0);
    Lanes worst_missing = all(0);
    for (size_t row = 0; row < terms; ++row) {
      const size_t index = affinities.placed()[row];
      const Lanes affinity = block.if_missing(index, job.columns.terms[index].weight) * block.row(cosines, row);
      missing += affinity;
      add(missing_squared, affinity, hn::Abs(affinity));
      lift(best_missing, affinity);
      worst_missing = hn::Min(worst_missing, affinity);
    }
    const Lanes cosine = block.row(cosines, terms);
    Lanes best = cosine;
    Lanes ahead = all(0);
    for (const float other : document_cosines) {
      lift(best, all(other));
      ahead += hn::Clamp(all(tuning.features.topic_rank_sharpness) * (all(other) - cosine), all(0), all(1));
    }
    const Lanes focus = block.row(affinities.lengths.data(), 0) * block.per_row();
    block.store(missing, missing_squared, best_missing, worst_missing, focus, cosine, best, ahead);
  }
}

}  // namespace dyad::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dyad {
namespace kernels {

HWY_EXPORT(topic_features);
void topic_features(const KernelJob& job, const Affinities& affinities) {
  HWY_DYNAMIC_DISPATCH(topic_features)(job, affinities);
}

}  // namespace kernels

namespace {

const TopicSpace& space_of(const Learned* learned) { return static_cast<const TopicSpace&>(*learned); }

TopicVector class_sum(const Pairing& pair) {
  const TopicSpace& topics = space_of(pair.learned);
  TopicVector sum = topics.of_class[pair.candidate().label];
  TopicSpace::Placed placed;
  add_scaled(sum, topics.of_document(pair.candidate().removed, placed), -1);
  return sum;
}

/// `vector` has unit length, or none.
double cosine_with_class(const Pairing& pair, const TopicVector& vector) {
  const TopicVector sum = class_sum(pair);
  const double length = std::sqrt(dot(sum, sum));
  return length > tuning.features.least_topic_length ? dot(vector, sum) / length : 0;
}

double topic_cosine(const Pairing& pair) {
  TopicSpace::Placed placed;
  return cosine_with_class(pair, space_of(pair.learned).of_document(pair.query().weighted, placed));
}

/// A term's weight times its cosine with the class.
double affinity(const Pairing& pair, const PairedTerm& term) {
  const TopicSpace& topics = space_of(pair.learned);
  const uint32_t row = topics.row_of_term.find(pair.query().weighted.ids[term.index]);
  return row == no_id ? 0 : term.weight * cosine_with_class(pair, topics.of_term[row]);
}

}  // namespace

FeatureGroup topics_group() {
  std::vector<Feature> features = {
      // A term that the class lacks does little harm if it is of the class's subject.
      {"missing_affinity",
       [](const Pairing& pair) {
         return pair.sum_missing([&](const PairedTerm& term) { return affinity(pair, term); });
       }},
      // The same, with the clear cases counting most, each with its sign.
      {"missing_squared_affinity",
       [](const Pairing& pair) {
         return pair.sum_missing(
             [&](const PairedTerm& term) { return affinity(pair, term) * std::abs(affinity(pair, term)); });
       }},
      // It may be another word for one that the class has.
      {"best_missing_affinity",
       [](const Pairing& pair) {
         return pair.best_missing([&](const PairedTerm& term) { return affinity(pair, term); });
       }},
      // Or be of quite another subject.
      {"worst_missing_affinity",
       [](const Pairing& pair) {
         return -pair.best_missing([&](const PairedTerm& term) { return -affinity(pair, term); });
       }},
      // 1 if the class's rows are all of one subject, so that the other features here can be trusted.
      {"topic_focus",
       [](const Pairing& pair) {
         const TopicVector sum = class_sum(pair);
         return std::sqrt(dot(sum, sum)) / pair.candidate().totals.documents;
       }},
      // A match that needs no shared term.
      {"topic_cosine", topic_cosine},
      // What that is to be compared with.
      {"best_topic_cosine",
       [](const Pairing& pair) {
         double best = topic_cosine(pair);
         for (const Pairing& other : pair.all()) best = std::max(best, topic_cosine(other));
         return best;
       }},
      // The candidates that are nearer. A small lead counts in part.
      {"topic_rank",
       [](const Pairing& pair) {
         double ahead = 0;
         for (const Pairing& other : pair.all())
           ahead +=
               std::clamp(tuning.features.topic_rank_sharpness * (topic_cosine(other) - topic_cosine(pair)), 0.0, 1.0);
         return ahead;
       }},
  };
  auto kernel = [affinities = Affinities()](const KernelJob& job) mutable {
    affinities.find(space_of(job.learned), job.list);
    kernels::topic_features(job, affinities);
  };
  return {"topics", std::move(features), std::move(kernel)};
}

}  // namespace dyad
#endif
