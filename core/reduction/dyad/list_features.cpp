#include "core/reduction/dyad/list_features.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/reduction/dyad/network_kernels.h"
#include "core/reduction/log_sum.h"

namespace dyad {

// A stored network reads these by position, so the order is part of the model format.
// For a term t of the document x and the class y, with n documents of which d have t:
//   w = v(x)_t    u = centroid(y)_t at unit length    r = y_t / len(y)    a = d / n    b = d / (df_t + 1)
//   c = ln((K + 1) / (classes with t + 0.5))    e = the cosine of t and y in the topic space
struct ListFeatureMaker::Features {
  // The ten of `ds`.
  float log_counts, log_rarity, idf, r_idf, log_r, log_r_idf, log_r_rarity, shared, distance, bm25;
  // Sums over the shared terms.
  float ww, ww_a, w_b, w_log_r_rarity, w_c_root_a, w_root_ab, ww_repeated, w_c_log_d;
  float uu, a, loyalty, w_root_loyalty_u, w_root_b, repeated_b, log_b, ww_aa, c_ab, pairs, triples;
  // The same, as shares of what all the candidates have of each term.
  float ww_per_holder, ww_of_peak, ww_of_listed;
  // Extremes over the shared terms.
  float most_b, most_ac, most_ab, most_w, most_wu, most_repeated_abc, least_a;
  // The document's terms that the class lacks.
  float missing_most_w, missing_most_loyalty, missing_loyalty, missing_w_peak;
  float missing_w_e, missing_ww_ee, missing_most_w_e, missing_least_w_e;
  // The class's terms that the document lacks, by how many of its documents agree on them.
  float absent_pairs, absent_triples;
  // The class.
  float log_size, log_length, centroid_length, terms_per_length, topic_focus;
  // The list and the document.
  float behind_best, ahead_of_fifth, best_cosine, log_rank, log_terms, log_candidates;
  float topic_cosine, best_topic_cosine, topic_rank;
  float one;
};

namespace {

float log1p_of_count(float count) {
  static const std::array<float, 64> table = [] {
    std::array<float, 64> logs{};
    for (size_t index = 0; index < logs.size(); ++index) logs[index] = std::log1p(static_cast<float>(index));
    return logs;
  }();
  return count < table.size() ? table[static_cast<size_t>(count)] : std::log(1 + count);
}

float per_norm(const ClassTotals& totals) {
  return static_cast<float>(1 / std::sqrt(std::max(totals.squared_weight, 1e-6)));
}

}  // namespace

void ListFeatureMaker::describe_terms(const Shortlist& list) {
  terms_.clear();
  for (const QueryTerm& term : list.query) {
    const TermTotals& totals = term.totals;
    const double documents = totals.documents;
    const auto rarity = static_cast<float>(std::clamp(list.length / totals.count, 1.0, 1e15));
    terms_.push_back({term.weight, static_cast<float>(inverse_document_frequency(list.documents, documents)), rarity,
                      std::log(1 + rarity), static_cast<float>(1 / (documents + 1)),
                      std::log(static_cast<float>((list.classes + 1) / (totals.classes + 0.5))),
                      static_cast<float>((totals.pairs + 0.3) / (documents * (documents - 1) + 1))});
  }
  for (const Candidate& candidate : list.candidates) {
    const float scale = per_norm(candidate.totals);
    for (const SharedTerm& shared : list.shared_with(candidate)) {
      Term& term = terms_[shared.place.in_query];
      ++term.holders;
      term.listed += shared.in_class.documents;
      term.peak = std::max(term.peak, shared.in_class.weight * scale);
    }
  }
}

void ListFeatureMaker::relate_topics(const Shortlist& list) {
  const size_t count = list.candidates.size();
  width_ = (count + 31) / 32 * 32;
  candidate_topics_.assign(topic_width * width_, 0);
  topic_lengths_.clear();
  for (size_t place = 0; place < count; ++place) {
    const TopicVector& sum = list.topics[place];
    topic_lengths_.push_back(std::sqrt(dot(sum, sum)));
    // What is shorter is only the rounding left by taking a document out.
    const float scale = topic_lengths_.back() > 1e-2F ? 1 / topic_lengths_.back() : 0;
    for (size_t topic = 0; topic < topic_width; ++topic) candidate_topics_[topic * width_ + place] = sum[topic] * scale;
  }
  TopicVector document{};
  term_topics_.clear();
  for (const QueryTerm& term : list.query) {
    const uint32_t row = topics_.row_of_term[term.term];
    add_scaled(document, term_topics_.emplace_back(row == no_id ? TopicVector{} : topics_.of_term[row]), term.weight);
  }
  normalise(term_topics_.emplace_back(document));
  affinities_.assign(term_topics_.size() * width_, 0);
  kernels::add_product({term_topics_[0].data(), term_topics_.size(), topic_width, topic_width, 1},
                       candidate_topics_.data(), width_, affinities_.data());
  topic_cosines_.assign(&affinities_[list.query.size() * width_], &affinities_[list.query.size() * width_] + count);
}

void ListFeatureMaker::add_shared_terms(const Shortlist& list, uint32_t place, Features& f) {
  const Candidate& candidate = list.candidates[place];
  const ClassTotals& totals = candidate.totals;
  const auto per_length = static_cast<float>(1 / std::max(totals.length, 1e-30));
  const auto per_row = static_cast<float>(1 / totals.documents);
  const float scale = per_norm(totals);
  const auto saturation = static_cast<float>(0.25 + 0.75 * totals.length * list.classes / list.length);
  LogSum counts, shares, idf_shares, precisions;
  f.least_a = 1;
  for (const SharedTerm& shared : list.shared_with(candidate)) {
    Term& term = terms_[shared.place.in_query];
    term.last_holder = place;
    const float w = term.weight, ww = w * w, c = term.class_idf;
    const float count = std::max(shared.in_class.count, 0.0F), d = shared.in_class.documents;
    const float u = std::max(shared.in_class.weight, 0.0F) * scale, r = std::min(count * per_length, 1.0F);
    const float a = d * per_row, b = d * term.per_document, repeated_a = a - per_row;
    const float root_a = std::sqrt(a), root_b = std::sqrt(b), log_r_rarity = std::log(1 + r * term.rarity);
    counts.add_log1p(count);
    shares.add_log1p(r);
    idf_shares.add_log1p(r * term.idf);
    precisions.add_log1p(100 * b);
    f.log_rarity += term.log_rarity, f.idf += term.idf, f.r_idf += r * term.idf, f.log_r_rarity += log_r_rarity;
    f.bm25 += term.idf * 2 * (count / (count + saturation));
    f.ww += ww, f.ww_a += ww * a, f.w_b += w * b, f.w_log_r_rarity += w * log_r_rarity;
    f.w_c_root_a += w * c * root_a, f.w_root_ab += w * root_a * root_b, f.ww_repeated += d >= 2 ? ww : 0;
    f.w_c_log_d += w * c * log1p_of_count(d), f.uu += u * u, f.a += a, f.loyalty += term.loyalty;
    f.w_root_loyalty_u += w * std::sqrt(term.loyalty * u), f.w_root_b += w * root_b,
        f.repeated_b += b - term.per_document;
    f.ww_aa += ww * a * a, f.c_ab += c * a * b, f.pairs += a * repeated_a,
        f.triples += a * repeated_a * (repeated_a - per_row);
    f.ww_per_holder += ww / term.holders, f.ww_of_peak += ww * u / term.peak, f.ww_of_listed += ww * d / term.listed;
    f.most_b = std::max(f.most_b, b), f.most_ac = std::max(f.most_ac, a * c), f.most_ab = std::max(f.most_ab, a * b);
    f.most_w = std::max(f.most_w, w), f.most_wu = std::max(f.most_wu, w * u), f.least_a = std::min(f.least_a, a);
    f.most_repeated_abc = std::max(f.most_repeated_abc, repeated_a * b * c);
  }
  f.log_counts = static_cast<float>(counts.value());
  f.log_r = static_cast<float>(shares.value());
  f.log_r_idf = static_cast<float>(idf_shares.value());
  f.log_b = static_cast<float>(precisions.value());
  f.shared = static_cast<float>(candidate.end - candidate.begin);
  f.least_a *= 10;
  f.absent_pairs = static_cast<float>(totals.pairs) * per_row * per_row - f.pairs;
  f.absent_triples = static_cast<float>(totals.triples) * per_row * per_row * per_row - f.triples;
  f.centroid_length = per_row / scale;
  f.terms_per_length = static_cast<float>(totals.terms) * per_length;
  f.topic_focus = topic_lengths_[place] * per_row;
}

void ListFeatureMaker::add_missing_terms(uint32_t place, Features& f) const {
  for (size_t index = 0; index < terms_.size(); ++index) {
    const Term& term = terms_[index];
    // A factor, not a branch, which would be mispredicted half the time.
    const float is_missing = term.last_holder == place ? 0 : 1;
    const float w = term.weight * is_missing, loyalty = term.loyalty * is_missing;
    const float w_e = w * affinities_[index * width_ + place];
    f.missing_most_w = std::max(f.missing_most_w, w),
    f.missing_most_loyalty = std::max(f.missing_most_loyalty, loyalty);
    f.missing_loyalty += loyalty, f.missing_w_peak += w * term.peak;
    f.missing_w_e += w_e, f.missing_ww_ee += w_e * std::abs(w_e);
    f.missing_most_w_e = std::max(f.missing_most_w_e, w_e), f.missing_least_w_e = std::min(f.missing_least_w_e, w_e);
  }
}

void ListFeatureMaker::add_context(const Shortlist& list, uint32_t place, Features& f) const {
  const std::vector<Candidate>& candidates = list.candidates;
  const Candidate& candidate = candidates[place];
  f.distance = 1 - candidate.cosine;
  f.log_size = std::log(static_cast<float>(candidate.totals.documents));
  f.log_length = static_cast<float>(std::log(1 + std::max(candidate.totals.length, 0.0)));
  f.best_cosine = candidates[0].cosine;
  f.behind_best = candidate.cosine - f.best_cosine;
  f.ahead_of_fifth = candidate.cosine - candidates[std::min<size_t>(4, candidates.size() - 1)].cosine;
  f.log_rank = log1p_of_count(static_cast<float>(place));
  f.log_terms = log1p_of_count(static_cast<float>(list.query.size()));
  f.log_candidates = log1p_of_count(static_cast<float>(candidates.size()));
  f.best_topic_cosine = f.topic_cosine = topic_cosines_[place];
  for (const float other : topic_cosines_) {
    f.best_topic_cosine = std::max(f.best_topic_cosine, other);
    f.topic_rank += std::clamp(10 * (other - f.topic_cosine), 0.0F, 1.0F);
  }
  f.one = 1;
}

std::span<float> ListFeatureMaker::features_of(const Shortlist& list) {
  static_assert(sizeof(Features) == list_feature_count * sizeof(float));
  features_.resize(list.candidates.size() * list_feature_count);
  if (features_.empty()) return features_;
  describe_terms(list);
  relate_topics(list);
  for (uint32_t place = 0; place < list.candidates.size(); ++place) {
    Features features{};
    add_shared_terms(list, place, features);
    add_missing_terms(place, features);
    add_context(list, place, features);
    std::memcpy(&features_[place * list_feature_count], &features, sizeof features);
  }
  return features_;
}

}  // namespace dyad
