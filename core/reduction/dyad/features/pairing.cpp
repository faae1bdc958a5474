#include "core/reduction/dyad/features/pairing.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/reduction/dyad/features/columns.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {
namespace {

/// The values of the terms that are shared, or of those that are not, after a 0.
std::vector<double> values_of(const Pairing& pairing, bool shared, const Pairing::OfTerm& value) {
  std::vector<double> values = {0};
  for (size_t index = 0; index < pairing.query().size(); ++index) {
    const PairedTerm term = pairing.term(index);
    if (term.is_shared == shared) values.push_back(value(term));
  }
  return values;
}

double sum_of(const std::vector<double>& values) { return std::accumulate(values.begin(), values.end(), 0.0); }

}  // namespace

double Pairing::class_length() const { return std::clamp(candidate().totals.length, least_length, greatest_length); }

PairedTerm Pairing::term(size_t index) const {
  const TermTotals& overall = query().totals[index];
  const ClassTotals& totals = candidate().totals;
  const ClassTerm own = list.term_of(place, index);
  const double rows_with_term = overall.documents;
  const double count = std::max(own.count, 0.0F);
  const double weight_sum = std::max(own.weight, 0.0F);
  return {
      .index = index,
      .is_shared = own.documents > 0,
      .weight = query().weighted.values[index],
      .idf = inverse_document_frequency(query().documents, rows_with_term),
      .rarity = std::clamp(query().length / overall.count, 1.0, greatest_rarity),
      .specificity = std::log((query().classes + 1) / (overall.classes + tuning.features.added_classes)),
      .loyalty = (overall.pairs + tuning.features.prior_loyalty) / (rows_with_term * (rows_with_term - 1) + 1),
      .count = count,
      .rows = own.documents,
      .frequency = std::min(count / class_length(), 1.0),
      .support = own.documents / totals.documents,
      .repeated_support = std::max(own.documents - 1.0, 0.0) / totals.documents,
      .purity = own.documents / (rows_with_term + 1),
      .centroid = weight_sum / totals.norm(),
      .typical = weight_sum / std::max(own.documents, 1.0F),
  };
}

std::vector<Pairing> Pairing::all() const {
  std::vector<Pairing> pairings;
  pairings.reserve(list.candidates.size());
  for (size_t other = 0; other < list.candidates.size(); ++other) pairings.push_back({list, other, learned});
  return pairings;
}

double Pairing::sum_shared(const OfTerm& value) const { return sum_of(values_of(*this, true, value)); }
double Pairing::best_shared(const OfTerm& value) const { return std::ranges::max(values_of(*this, true, value)); }
double Pairing::sum_missing(const OfTerm& value) const { return sum_of(values_of(*this, false, value)); }
double Pairing::best_missing(const OfTerm& value) const { return std::ranges::max(values_of(*this, false, value)); }

double Pairing::sum_over_list(const PairedTerm& term, const OfTerm& value) const {
  double sum = 0;
  for (const Pairing& other : all()) sum += value(other.term(term.index));
  return sum;
}

double Pairing::peak(const PairedTerm& term) const {
  double peak = least_peak;
  for (const Pairing& other : all()) peak = std::max(peak, other.term(term.index).centroid);
  return peak;
}

std::function<double(const Pairing&)> sum_shared(Pairing::OfTerm value) {
  return [value = std::move(value)](const Pairing& pairing) { return pairing.sum_shared(value); };
}

std::function<double(const Pairing&)> best_shared(Pairing::OfTerm value) {
  return [value = std::move(value)](const Pairing& pairing) { return pairing.best_shared(value); };
}

}  // namespace dyad
