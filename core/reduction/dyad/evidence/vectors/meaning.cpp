#include "core/reduction/dyad/evidence/vectors/meaning.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/reduction/dyad/evidence/vectors/local_ridge.h"
#include "core/reduction/dyad/evidence/vectors/vector_query.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {
namespace {

/// How near the document is to one candidate.
struct Nearness {
  float centroid = 0;
  float mean_row = 0;
  float nearest_row = 0;
  float nearest_three = 0;
  float soft_nearest = 0;
  float ridge = 0;
  float fit = 0;
  /// Says how alike the class's rows are, and how far they are from the usual.
  float centroid_length = 0;
};

struct Measure {
  const char* name;
  float Nearness::*value;
};

/// Each gives two features: itself, and how far that is ahead of the best other candidate's, or behind it.
constexpr std::array<Measure, 7> measures = {{{meaning_fit_name, &Nearness::fit},
                                              {"meaning_cosine", &Nearness::centroid},
                                              {"meaning_mean_row", &Nearness::mean_row},
                                              {"meaning_nearest_row", &Nearness::nearest_row},
                                              {"meaning_nearest_three", &Nearness::nearest_three},
                                              {"meaning_soft_nearest", &Nearness::soft_nearest},
                                              {"meaning_ridge", &Nearness::ridge}}};

/// Measures every candidate of a shortlist. One for each thread.
class Measurer {
 public:
  std::span<const Nearness> measure(const Shortlist& list, const VectorStore& store) {
    all_.assign(list.candidates.size(), {});
    if (!query_.set(store, list.query->document, list.query->left_out)) return all_;
    near_.clear();
    for (size_t place = 0; place < all_.size(); ++place) measure_class(list.candidates[place], store, all_[place]);
    sort_by_score(near_);
    near_.resize(std::min(near_.size(), tuning.vectors.ridge_rows));
    const std::span<const float> weights = ridge_.weights(store.rows, near_);
    for (size_t row = 0; row < near_.size(); ++row) {
      const auto own = std::ranges::find(list.candidates, store.label_of(near_[row].label), &Candidate::label);
      all_[own - list.candidates.begin()].ridge += weights[row];
    }
    for (Nearness& each : all_) each.fit = each.centroid + tuning.vectors.ridge_in_fit * each.ridge;
    return all_;
  }

 private:
  void measure_class(const Candidate& candidate, const VectorStore& store, Nearness& nearness) {
    const VectorQuery::Centroid centroid = query_.centroid(candidate.label, candidate.without);
    nearness.centroid = centroid.cosine;
    nearness.mean_row = centroid.mean_product;
    nearness.centroid_length = centroid.length / std::sqrt(static_cast<float>(store.whitening.size()));

    const uint32_t skipped = candidate.without == no_id ? no_id : store.place_of_row[candidate.without];
    const size_t first = near_.size();
    query_.add_nearest_rows(store.first_row[candidate.label], store.first_row[candidate.label + 1],
                            tuning.vectors.rows_of_class, {&skipped, skipped == no_id ? 0U : 1U}, near_);
    const std::span<const Scored> own = std::span(near_).subspan(first);
    if (own.empty()) {
      // What is left of its centroid is only rounding.
      nearness = {};
      return;
    }
    nearness.nearest_row = own[0].score;
    const std::span<const Scored> three = own.first(std::min<size_t>(3, own.size()));
    for (const Scored& row : three) nearness.nearest_three += row.score / static_cast<float>(three.size());
    const float sharpness = tuning.vectors.softmax_sharpness;
    float sum = 0;
    for (const Scored& row : own) sum += std::exp(sharpness * (row.score - own[0].score));
    nearness.soft_nearest = own[0].score + std::log(sum) / sharpness;
  }

  VectorQuery query_;
  LocalRidge ridge_;
  /// The nearest rows of each candidate.
  std::vector<Scored> near_;
  std::vector<Nearness> all_;
};

const VectorStore& store_of(const Learned* learned) { return static_cast<const VectorStore&>(*learned); }

/// Fills the row after `values` with each one less the greatest of the others; 0 if there are none.
void add_leads(float* values, const Shortlist& list) {
  const size_t count = list.candidates.size();
  float* leads = values + list.width;
  const size_t best = std::max_element(values, values + count) - values;
  float second = count == 1 ? values[best] : -INFINITY;
  for (size_t place = 0; place < count; ++place) {
    leads[place] = values[place] - values[best];
    if (place != best) second = std::max(second, values[place]);
  }
  leads[best] = values[best] - second;
}

using Values = std::function<std::vector<float>(const Pairing&)>;

/// `values` gives one for each candidate of the pair's list.
void add_with_lead(const std::string& name, const Values& values, std::vector<Feature>& features) {
  features.push_back({name, [values](const Pairing& pair) { return values(pair)[pair.place]; }});
  features.push_back({name + "_lead", [values](const Pairing& pair) {
                        std::vector<float> others = values(pair);
                        const float own = others[pair.place];
                        others.erase(others.begin() + static_cast<ptrdiff_t>(pair.place));
                        return others.empty() ? 0 : own - std::ranges::max(others);
                      }});
}

Values values_of(float Nearness::*value) {
  return [value](const Pairing& pair) {
    Measurer measurer;
    std::vector<float> values;
    for (const Nearness& each : measurer.measure(pair.list, store_of(pair.learned))) values.push_back(each.*value);
    return values;
  };
}

void fill_label_cosines(const Shortlist& list, const VectorStore& store, VectorQuery& query, float* cosines) {
  const bool has_any = store.labels.count() > 0 && query.set(store, list.query->document, list.query->left_out);
  for (const Candidate& candidate : list.candidates)
    *cosines++ = has_any ? query.cosine_with_label(candidate.label) : 0;
}

}  // namespace

FeatureGroup meaning_group() {
  FeatureGroup group{"meaning", {}};
  for (const Measure& measure : measures) add_with_lead(measure.name, values_of(measure.value), group.features);
  group.features.push_back({"meaning_centroid_length", [](const Pairing& pair) {
                              return values_of(&Nearness::centroid_length)(pair)[pair.place];
                            }});
  group.kernel = [measurer = Measurer()](const KernelJob& job) mutable {
    const std::span<const Nearness> all = measurer.measure(job.list, store_of(job.learned));
    float* row = job.features;
    for (const Measure& measure : measures) {
      std::ranges::transform(all, row, measure.value);
      add_leads(row, job.list);
      row += 2 * job.list.width;
    }
    std::ranges::transform(all, row, &Nearness::centroid_length);
  };
  return group;
}

FeatureGroup label_meaning_group() {
  FeatureGroup group{"label_meaning", {}};
  const Values cosines = [](const Pairing& pair) {
    VectorQuery query;
    std::vector<float> values(pair.list.candidates.size());
    fill_label_cosines(pair.list, store_of(pair.learned), query, values.data());
    return values;
  };
  add_with_lead(label_cosine_name, cosines, group.features);
  group.kernel = [query = VectorQuery()](const KernelJob& job) mutable {
    fill_label_cosines(job.list, store_of(job.learned), query, job.features);
    add_leads(job.features, job.list);
  };
  return group;
}

}  // namespace dyad
