#include "core/reduction/dyad/feature_kernel.h"

#include <algorithm>
#include <array>
#include <cstring>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/reduction/dyad/feature_kernel.cpp"
#include <hwy/foreach_target.h>
#include "core/reduction/dyad/fast_log_inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace dyad::kernels::HWY_NAMESPACE {

// One lane a candidate. A stored network reads these by position, so the order is part of the model format.
// For a term t of the document x and the class y, with n documents of which d have t:
//   w = v(x)_t    u = centroid(y)_t at unit length    r = y_t / len(y)    a = d / n    b = d / (df_t + 1)
//   m = the mean of v_t over those d documents
//   c = ln((K + 1) / (classes with t + 0.5))    e = the cosine of t and y in the topic space
struct Features {
  // The ten of `ds`.
  Lanes log_counts, log_rarity, idf, r_idf, log_r, log_r_idf, log_r_rarity, shared, distance, bm25;
  // Sums over the shared terms.
  Lanes ww, ww_a, w_b, w_log_r_rarity, w_c_root_a, w_root_ab, w_c_log_d;
  Lanes uu, a, loyalty, w_root_loyalty_u, w_root_b, repeated_b, log_b, c_ab, pairs, triples;
  // The same, with m: they stand in for the nearest document, which matters where texts are very short.
  Lanes w_m, mm, overlap, w_m_b, most_w_m;
  // The same, as shares of what all the candidates have of each term.
  Lanes ww_per_holder, ww_of_peak, ww_of_listed;
  // Extremes over the shared terms.
  Lanes most_b, most_ac, most_ab, most_wu, most_repeated_abc;
  // The document's terms that the class lacks.
  Lanes missing_most_w, missing_most_loyalty, missing_loyalty, missing_w_peak;
  Lanes missing_w_e, missing_ww_ee, missing_most_w_e, missing_least_w_e;
  // The class's terms that the document lacks, by how many of its documents agree on them.
  Lanes absent_pairs, absent_triples;
  // The class.
  Lanes log_size, log_length, centroid_length, terms_per_length, topic_focus;
  // The list and the document.
  Lanes behind_best, ahead_of_fifth, best_cosine, log_rank, log_terms;
  Lanes topic_cosine, best_topic_cosine, topic_rank;
  Lanes one;
};

/// One vector's worth of candidates.
struct Columns {
  const FeatureInputs& in;
  size_t first;

  HWY_INLINE Lanes row(const float* table, size_t index) const {
    return hn::LoadU(Floats(), table + index * in.width + first);
  }
  HWY_INLINE Lanes fact(ClassFact name) const { return row(in.classes, name); }
  HWY_INLINE Lanes counts(size_t term) const { return hn::Max(row(in.shared, 3 * term), all(0)); }
  HWY_INLINE Lanes documents(size_t term) const { return row(in.shared, 3 * term + 1); }
  HWY_INLINE Lanes weights(size_t term) const { return hn::Max(row(in.shared, 3 * term + 2), all(0)); }
  HWY_INLINE Lanes centroid(size_t term) const { return weights(term) * fact(fact_per_norm); }
};

HWY_INLINE void add(Lanes& sum, Lanes a, Lanes b) { sum = hn::MulAdd(a, b, sum); }
HWY_INLINE void lift(Lanes& most, Lanes value) { most = hn::Max(most, value); }

void describe_terms(const FeatureInputs& in) {
  for (size_t index = 0; index < in.terms.size(); ++index) {
    Lanes holders = all(0), listed = all(0), peak = all(1e-9F);
    for (Columns some{in, 0}; some.first < in.candidates; some.first += hn::Lanes(Floats())) {
      holders += hn::Min(some.documents(index), all(1));
      listed += some.documents(index);
      lift(peak, some.centroid(index));
    }
    in.terms[index].holders = hn::GetLane(hn::SumOfLanes(Floats(), holders));
    in.terms[index].listed = hn::GetLane(hn::SumOfLanes(Floats(), listed));
    in.terms[index].peak = hn::GetLane(hn::MaxOfLanes(Floats(), peak));
  }
}

void add_shared_terms(const Columns& some, Features& HWY_RESTRICT f) {
  const Lanes per_length = all(1) / some.fact(fact_length), per_row = all(1) / some.fact(fact_documents);
  const Lanes saturation = all(0.25F) + some.fact(fact_length) * all(0.75F * some.in.per_mean_length);

  for (size_t index = 0; index < some.in.terms.size(); ++index) {
    const Lanes d = some.documents(index);
    const auto is_shared = d > all(0);
    if (hn::AllFalse(Floats(), is_shared)) continue;
    const TermFacts& term = some.in.terms[index];
    const Lanes has = hn::IfThenElseZero(is_shared, all(1)), count = some.counts(index), u = some.centroid(index);
    const Lanes w = all(term.weight), ww = w * w, c = all(term.class_idf), idf = all(term.idf);
    const Lanes r = hn::Min(count * per_length, all(1)), a = d * per_row, b = d * all(term.per_document);
    const Lanes repeated_a = a - per_row, root_a = hn::Sqrt(a), w_root_b = w * hn::Sqrt(b);
    const Lanes log_r_rarity = log1p(r * all(term.rarity));
    f.log_counts += log1p(count), f.log_r += log1p(r), f.log_r_idf += log1p(r * idf), f.log_b += log1p(all(100) * b);
    f.log_r_rarity += log_r_rarity, f.shared += has, f.a += a, f.w_root_b += w_root_b;
    add(f.log_rarity, has, all(term.log_rarity)), add(f.idf, has, idf), add(f.r_idf, r, idf);
    add(f.bm25, idf + idf, count / (count + saturation));
    add(f.ww, has, ww), add(f.ww_a, ww, a), add(f.w_b, w, b), add(f.w_log_r_rarity, w, log_r_rarity);
    add(f.w_c_root_a, w * c, root_a), add(f.w_root_ab, w_root_b, root_a), add(f.w_c_log_d, w * c, log1p(d));
    const Lanes m = some.weights(index) / hn::Max(d, all(1)), lesser = hn::Min(w, m);
    add(f.w_m, w, m), add(f.mm, m, m), add(f.overlap, lesser, lesser), add(f.w_m_b, w * m, b), lift(f.most_w_m, w * m);
    add(f.uu, u, u), add(f.loyalty, has, all(term.loyalty)),
        add(f.w_root_loyalty_u, w, hn::Sqrt(all(term.loyalty) * u));
    add(f.repeated_b, d - has, all(term.per_document)), add(f.c_ab, c, a * b);
    add(f.pairs, a, repeated_a), add(f.triples, a * repeated_a, repeated_a - per_row);
    add(f.ww_per_holder, ww * has, all(1 / term.holders)), add(f.ww_of_peak, ww * u, all(1 / term.peak));
    add(f.ww_of_listed, ww * d, all(1 / term.listed));
    lift(f.most_b, b), lift(f.most_ac, a * c), lift(f.most_ab, a * b), lift(f.most_wu, w * u);
    lift(f.most_repeated_abc, repeated_a * b * c);
  }

  f.absent_pairs = some.fact(fact_pairs) * per_row * per_row - f.pairs;
  f.absent_triples = some.fact(fact_triples) * per_row * per_row * per_row - f.triples;
  f.centroid_length = per_row / some.fact(fact_per_norm);
  f.terms_per_length = some.fact(fact_terms) * per_length;
  f.topic_focus = some.fact(fact_topic_length) * per_row;
}

void add_missing_terms(const Columns& some, Features& HWY_RESTRICT f) {
  for (size_t index = 0; index < some.in.terms.size(); ++index) {
    const TermFacts& term = some.in.terms[index];
    const auto is_shared = some.documents(index) > all(0);
    const Lanes w = hn::IfThenZeroElse(is_shared, all(term.weight)),
                loyalty = hn::IfThenZeroElse(is_shared, all(term.loyalty));
    const Lanes w_e = w * some.row(some.in.affinities, index);
    f.missing_loyalty += loyalty, f.missing_w_e += w_e;
    add(f.missing_w_peak, w, all(term.peak)), add(f.missing_ww_ee, w_e, hn::Abs(w_e));
    lift(f.missing_most_w, w), lift(f.missing_most_loyalty, loyalty), lift(f.missing_most_w_e, w_e);
    f.missing_least_w_e = hn::Min(f.missing_least_w_e, w_e);
  }
}

void add_context(const Columns& some, Features& HWY_RESTRICT f) {
  const FeatureInputs& in = some.in;
  const Lanes cosine = some.fact(fact_cosine);
  f.distance = all(1) - cosine;
  f.log_size = log1p(some.fact(fact_documents) - all(1));
  f.log_length = log1p(some.fact(fact_length));
  f.best_cosine = all(in.best_cosine);
  f.behind_best = cosine - f.best_cosine;
  f.ahead_of_fifth = cosine - all(in.fifth_cosine);
  f.log_terms = log1p(all(static_cast<float>(in.terms.size())));

  f.best_topic_cosine = f.topic_cosine = some.row(in.affinities, in.terms.size());
  // Near ties count in part, so that rounding cannot tell a left-out class from the others.
  Lanes rank = all(-0.5F);
  for (size_t other = 0; other < in.candidates; ++other) {
    const Lanes topic_cosine = all(in.affinities[in.terms.size() * in.width + other]);
    lift(f.best_topic_cosine, topic_cosine);
    f.topic_rank += hn::Clamp(all(10) * (topic_cosine - f.topic_cosine), all(0), all(1));
    rank += hn::Clamp(hn::MulAdd(all(100), all(in.classes[fact_cosine * in.width + other]) - cosine, all(0.5F)), all(0),
                      all(1));
  }
  f.log_rank = log1p(rank);
  f.one = all(1);
}

void list_features(const FeatureInputs& inputs, float* features) {
  constexpr size_t lanes = sizeof(Lanes) / sizeof(float);
  static_assert(sizeof(Features) == list_feature_count * sizeof(Lanes));
  describe_terms(inputs);
  for (Columns some{inputs, 0}; some.first < inputs.candidates; some.first += lanes) {
    Features f{};
    add_shared_terms(some, f);
    add_missing_terms(some, f);
    add_context(some, f);
    std::array<float, list_feature_count * lanes> values;
    std::memcpy(values.data(), &f, sizeof f);
    for (size_t lane = 0; lane < std::min(lanes, inputs.candidates - some.first); ++lane) {
      for (size_t feature = 0; feature < list_feature_count; ++feature) *features++ = values[feature * lanes + lane];
    }
  }
}

}  // namespace dyad::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dyad::kernels {

HWY_EXPORT(list_features);

void list_features(const FeatureInputs& inputs, float* features) {
  HWY_DYNAMIC_DISPATCH(list_features)(inputs, features);
}

}  // namespace dyad::kernels
#endif
