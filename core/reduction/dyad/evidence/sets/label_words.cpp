#include "core/reduction/dyad/evidence/sets/label_words.h"

#include <algorithm>
#include <array>

#include "core/input/memory_rows.h"
#include "core/reduction/dyad/evidence/vectors/vector_store.h"

namespace dyad {
namespace {

constexpr const char* kind_name = "label_words";
/// Prediction reads them. A text names few labels, and a lower cosine is a chance n-gram.
constexpr size_t most_proposals = 6;
constexpr float least_cosine = 0.1F;

struct LabelWords final : Learned {
  /// Each label read as a text, as v(x). A code has no terms.
  SparseRows terms;
  InvertedIndex by_term;
  uint32_t first_gram = 0;

  LabelWords(SparseRows of_labels, uint32_t grams_from)
      : terms(std::move(of_labels)), by_term(terms), first_gram(grams_from) {}

  static std::shared_ptr<const Learned> of(const Schema* schema, const Options& options, const ClassIndex& index) {
    // A taxonomy's labels are codes, and its names are rows.
    if (schema == nullptr || schema->content != Content::text || schema->classes.size() > 0 ||
        std::ranges::count(options.list("without_features"), kind_name) > 0) {
      return std::make_shared<LabelWords>(
          SparseRows{std::vector<uint64_t>(index.class_count() + 1), {}, {}, index.term_count()}, 0);
    }
    std::vector<std::string> words = schema->labels.to_vector();
    for (std::string& label : words) label = words_of_label(label);
    const SparseRows counts = rows_of(std::vector<std::string_view>(words.begin(), words.end()), *schema);
    return std::make_shared<LabelWords>(index.weighting.apply(counts), schema->vocabulary.first_gram());
  }

  void save(ModelWriter& writer) const override {
    terms.save(writer, "label_words.terms");
    writer.put_value("label_words.first_gram", first_gram);
  }

  std::shared_ptr<const Learned> updated(const UpdateJob& job, const ClassIndex& index) const override {
    // The scorer knows what a label's words are worth only if it learned from some.
    return of(terms.ids.empty() ? nullptr : job.schema, job.options, index);
  }
};

const LabelWords& words_of(const Learned* learned) { return static_cast<const LabelWords&>(*learned); }

class NamedSource final : public CandidateSource {
 public:
  explicit NamedSource(const LabelWords& words) : words_(words) {}

  void propose(const Query& query, size_t count, std::vector<Proposal>& proposals) override {
    if (words_.terms.ids.empty()) return;
    for (const Scored& named : words_.by_term.search(query.weighted, std::min(count, most_proposals), search_)) {
      if (named.score >= least_cosine) proposals.push_back({named.label});
    }
  }

 private:
  const LabelWords& words_;
  SearchScratch search_;
};

/// The share of the label's squared length that the document has, in its n-grams or in its other terms.
double share_named(const Pairing& pair, bool in_grams) {
  const LabelWords& words = words_of(pair.learned);
  const Row label = words.terms[pair.candidate().label];
  double whole = 0;
  double named = 0;
  for (size_t entry = 0; entry < label.size(); ++entry) {
    if ((label.ids[entry] >= words.first_gram) != in_grams) continue;
    const double square = label.values[entry] * label.values[entry];
    whole += square;
    named += std::ranges::binary_search(pair.query().weighted.ids, label.ids[entry]) ? square : 0;
  }
  return whole > 0 ? named / whole : 0;
}

/// Over the terms that the document shares with the label: `value(its place in the query, its weight in the label)`.
template <class Value>
double sum_named(const Pairing& pair, const Value& value) {
  const Row label = words_of(pair.learned).terms[pair.candidate().label];
  const std::span<const uint32_t> ids = pair.query().weighted.ids;
  double sum = 0;
  for (size_t entry = 0; entry < label.size(); ++entry) {
    const auto found = std::ranges::lower_bound(ids, label.ids[entry]);
    if (found != ids.end() && *found == label.ids[entry]) sum += value(found - ids.begin(), label.values[entry]);
  }
  return sum;
}

double cosine_with_label(const Pairing& pair) {
  return sum_named(pair, [&](size_t term, double weight) { return weight * pair.query().weighted.values[term]; });
}

double support_of_name(const Pairing& pair) {
  return sum_named(pair, [&](size_t term, double weight) {
    return weight * weight * pair.list.term_of(pair.place, term).documents / pair.candidate().totals.documents;
  });
}

double purity_of_name(const Pairing& pair) {
  return sum_named(pair, [&](size_t term, double weight) {
    return weight * weight * pair.list.term_of(pair.place, term).documents / (pair.query().totals[term].documents + 1);
  });
}

}  // namespace

EvidenceKind label_word_evidence() {
  const std::vector<Feature> features = {
      {"label_words_named", [](const Pairing& pair) { return share_named(pair, /*in_grams=*/false); }},
      {"label_grams_named", [](const Pairing& pair) { return share_named(pair, /*in_grams=*/true); }},
      {"label_term_cosine", cosine_with_label},
      // Whether the class's own rows name it so, and whether those that do are the class's.
      {"label_name_support", support_of_name},
      {"label_name_purity", purity_of_name},
  };
  return {
      .name = kind_name,
      .groups = {{kind_name, features}},
      .make_source = [](const ClassIndex& /*index*/, const Learned* learned) -> std::unique_ptr<CandidateSource> {
        return std::make_unique<NamedSource>(words_of(learned));
      },
      .learn =
          [](const LearningJob& job) { return LabelWords::of(job.training.schema, job.training.options, job.index); },
      .load = [](const StoredModel& stored) -> std::shared_ptr<const Learned> {
        return std::make_shared<LabelWords>(
            SparseRows::load(stored.reader, "label_words.terms", stored.class_count, stored.term_count),
            stored.reader.value<uint32_t>("label_words.first_gram"));
      },
      .most_proposals = most_proposals};
}

}  // namespace dyad
