#include "core/reduction/dyad/updating.h"

#include <set>

#include "core/base/error.h"
#include "core/index/class_search.h"
#include "core/reduction/dyad/class_svm.h"
#include "core/reduction/dyad/evidence/centroids/centroids.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {
namespace {

/// Loading checks only what prediction indexes by; these are about to be counted with.
void require_sane(const ClassStatistics& statistics) {
  const auto is_count = [](double value) { return value >= 1 && value < 0x1p31; };
  const bool is_sane = std::all_of(statistics.terms.values.begin(), statistics.terms.values.end(),
                                   [&](const ClassTerm& term) { return is_count(term.documents); }) &&
                       std::all_of(statistics.of_class.begin(), statistics.of_class.end(),
                                   [&](const ClassTotals& totals) { return is_count(totals.documents); });
  if (!is_sane) fail("the model is damaged: its counts of documents are impossible");
}

/// The sums of old vectors cannot be weighted again, so old terms keep their weights.
Weighting extend_weighting(const ClassIndex& old, const UpdateJob& job) {
  std::vector<float> idf;
  const double documents = old.statistics.documents + static_cast<double>(job.added.size());
  for (const uint32_t frequency : document_frequencies(job.added.rows)) {
    idf.push_back(static_cast<float>(inverse_document_frequency(documents, frequency)));
  }
  return {old.weighting.kind(), job.in_new_columns(old.weighting.idf().span(), std::move(idf))};
}

ClassBlocks merge_statistics(const ClassStatistics& old, const ClassStatistics& added, const UpdateJob& job) {
  const std::vector<uint32_t> old_of = job.old_classes();
  std::vector<double> sizes(added.class_count());
  auto terms = build_rows<ClassTerm>(sizes.size(), job.added.term_count(), 64, [&](size_t label, auto& builder) {
    const bool is_old = old_of[label] != no_id;
    sizes[label] = added.of_class[label].documents + (is_old ? old.of_class[old_of[label]].documents : 0);
    const SparseRow<ClassTerm> before = is_old ? old.terms[old_of[label]] : SparseRow<ClassTerm>();
    const SparseRow<ClassTerm> more = added.terms[label];
    for (size_t in_old = 0, in_new = 0; in_old < before.size() || in_new < more.size();) {
      const uint32_t old_term = in_old < before.size() ? job.column_of_old[before.ids[in_old]] : no_id;
      const uint32_t new_term = in_new < more.size() ? more.ids[in_new] : no_id;
      ClassTerm sum;
      if (old_term <= new_term) sum += before.values[in_old++];
      if (new_term <= old_term) sum += more.values[in_new++];
      builder.add(std::min(old_term, new_term), sum);
    }
  });
  return {std::move(terms), std::move(sizes)};
}

std::vector<float> carry_svm_weights(const UnpackedClasses& old, const Sparse<ClassTerm>& terms, const UpdateJob& job) {
  std::vector<float> weights(terms.ids.size());
  const Sparse<ClassTerm>& before = old.terms;
  for (size_t label = 0; label < before.size(); ++label) {
    if (job.class_of_old[label] == no_id) continue;
    size_t place = terms.offsets[job.class_of_old[label]];
    for (size_t entry = before.offsets[label]; entry < before.offsets[label + 1]; ++entry) {
      while (terms.ids[place] != job.column_of_old[before.ids[entry]]) ++place;
      weights[place] = old.svm_weights[entry];
    }
  }
  return weights;
}

/// The old documents are gone, so a class with new rows trains against the centroids of those rows' rivals.
std::vector<float> extend_svms(const UnpackedClasses& old, const ClassIndex& index, const SparseRows& weighted,
                               const UpdateJob& job) {
  const Sparse<ClassTerm>& terms = index.statistics.terms;
  std::vector<float> weights = carry_svm_weights(old, terms, job);
  const SparseRows centroids = index.statistics.centroids();
  const ClassMembers members(job.added);
  PerThread<ClassSvm> svms([&] { return ClassSvm(terms.columns); });
  PerThread<ClassSearch> searches([&] { return ClassSearch(index); });
  parallel_for(terms.size(), 4, [&](size_t label) {
    const std::span<const uint32_t> rows = members[label];
    if (rows.empty()) return;
    ClassSvm& svm = svms.local();
    svm.begin(terms[label].ids);
    for (const uint32_t row : rows) svm.add(weighted[row], true);
    std::set<uint32_t> rivals;
    for (const uint32_t row : rows.first(std::min(rows.size(), tuning.svms.most_searches))) {
      for (const Scored& near : searches.local().search(weighted[row], job.options.integer("candidates")))
        rivals.insert(near.label);
    }
    for (const uint32_t row : rows) {
      for (const uint32_t own : job.added.labels_of(row)) rivals.erase(own);
    }
    for (const uint32_t rival : rivals)
      svm.add(centroids[rival], false, static_cast<float>(index.statistics.of_class[rival].documents));
    Random random(job.seed, label);
    svm.solve(std::span(weights).subspan(terms.offsets[label], terms[label].size()), random);
  });
  return weights;
}

}  // namespace

DyadParts update_dyad(const DyadParts& old, const UpdateJob& job) {
  const UnpackedClasses before = old.class_terms();
  ClassStatistics statistics = old.index.statistics;
  statistics.terms = before.terms;
  require_sane(statistics);
  const Weighting weighting = extend_weighting(old.index, job);
  const SparseRows weighted = weighting.apply(job.added.rows);
  DyadParts parts = old;
  const ClassBlocks merged = merge_statistics(statistics, ClassStatistics::collect(job.added, weighting), job);
  parts.index = old.index.packed ? packed_index(weighting, merged, old.index.packed->error)
                                 : shortlist_index(weighting, merged.statistics(), old.index.centroids.error());
  for (Evidence& each : parts.evidence) {
    if (each.learned) each.learned = each.learned->updated(job, parts.index);
  }
  if (!before.svm_weights.empty())
    parts.set_svm_weights(svm_weights_of(merged.whole(), extend_svms(before, parts.index, weighted, job)));
  parts.index.drop_what_is_packed();
  return parts;
}

}  // namespace dyad
