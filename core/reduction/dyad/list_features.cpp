#include "core/reduction/dyad/list_features.h"

#include <algorithm>
#include <cmath>

#include "core/reduction/dyad/network_kernels.h"

namespace dyad {

void ListFeatureMaker::describe_terms(const Shortlist& list) {
  terms_.clear();
  for (const QueryTerm& term : list.query) {
    const TermTotals& totals = term.totals;
    const auto documents = static_cast<float>(totals.documents);
    const float per_document = 1 / (documents + 1);
    const auto rarity = static_cast<float>(std::clamp(list.length / totals.count, 1.0, 1e15));
    terms_.push_back({term.weight, std::log(static_cast<float>(1 + list.documents) * per_document) + 1, rarity,
                      std::log(1 + rarity), per_document,
                      std::log(static_cast<float>((list.classes + 1) / (totals.classes + 0.5))),
                      static_cast<float>(totals.pairs + 0.3) / (documents * (documents - 1) + 1)});
  }
}

void ListFeatureMaker::describe_classes(const Shortlist& list) {
  // Columns without a candidate hold 1, so that nothing is divided by 0.
  classes_.assign(kernels::class_fact_count * list.width, 1);
  candidate_topics_.resize(topic_width * list.width);
  for (size_t place = 0; place < list.candidates.size(); ++place) {
    const Candidate& candidate = list.candidates[place];
    const ClassTotals& totals = candidate.totals;
    const float topic_length = std::sqrt(dot(candidate.topics, candidate.topics));
    const auto set = [&](kernels::ClassFact fact, double value) {
      classes_[fact * list.width + place] = static_cast<float>(value);
    };
    set(kernels::fact_documents, totals.documents);
    set(kernels::fact_length, std::clamp(totals.length, 1e-30, 1e30));
    set(kernels::fact_per_norm, 1 / std::sqrt(std::max(totals.squared_weight, 1e-6)));
    set(kernels::fact_terms, totals.terms);
    set(kernels::fact_pairs, totals.pairs);
    set(kernels::fact_triples, totals.triples);
    set(kernels::fact_cosine, candidate.cosine);
    set(kernels::fact_topic_length, topic_length);
    // What is shorter is only the rounding left by taking a document out.
    const float scale = topic_length > 1e-2F ? 1 / topic_length : 0;
    for (size_t topic = 0; topic < topic_width; ++topic)
      candidate_topics_[topic * list.width + place] = candidate.topics[topic] * scale;
  }
}

void ListFeatureMaker::relate_topics(const Shortlist& list) {
  TopicVector document{};
  term_topics_.clear();
  for (const QueryTerm& term : list.query) {
    const uint32_t row = topics_.row_of_term[term.term];
    add_scaled(document, term_topics_.emplace_back(row == no_id ? TopicVector{} : topics_.of_term[row]), term.weight);
  }
  normalise(term_topics_.emplace_back(document));
  affinities_.assign(term_topics_.size() * list.width, 0);
  kernels::add_product({term_topics_[0].data(), term_topics_.size(), topic_width, topic_width, 1},
                       candidate_topics_.data(), list.width, affinities_.data());
}

std::span<float> ListFeatureMaker::features_of(const Shortlist& list) {
  const size_t count = list.candidates.size();
  features_.resize(count * list_feature_count);
  if (count == 0) return features_;
  describe_terms(list);
  describe_classes(list);
  relate_topics(list);
  std::array<float, 5> best{};
  for (const Candidate& candidate : list.candidates) {
    float carried = candidate.cosine;
    for (float& held : best) carried = std::min(std::exchange(held, std::max(held, carried)), carried);
  }
  kernels::list_features(
      {count, list.width, terms_, list.shared.data(), classes_.data(), affinities_.data(),
       static_cast<float>(list.classes / list.length), best[0], best[std::min(count, best.size()) - 1]},
      features_.data());
  return features_;
}

}  // namespace dyad
