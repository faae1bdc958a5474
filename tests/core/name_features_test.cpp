#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "baselines/methods.h"
#include "core/base/strings.h"
#include "core/model/taxonomy_training.h"
#include "core/reduction/dyad/evidence/kinds.h"
#include "core/reduction/dyad/listed_rows.h"
#include "core/reduction/dyad/training.h"
#include "tests/support/evidence.h"

namespace dyad::testing {
namespace {

using Counts = std::map<std::string, double>;

const std::vector<ClassInfo> classes = {{"a", "hot drinks"},
                                        {"b", "green tea", "steamed leaves", "a"},
                                        {"c", "black tea blend", "", "a"},
                                        {"d", "tea cake"}};

Counts grams_of(const std::string& text) {
  Counts grams;
  for (const std::string& word : split(text, ' ')) {
    const std::string marked = fmt::format("<{}>", word);
    for (const size_t length : {3, 4}) {
      for (size_t first = 0; first + length <= marked.size(); ++first) ++grams[marked.substr(first, length)];
    }
  }
  return grams;
}

template <class Has>
double idf_of(const Has& has) {
  return std::log(5.0 / (1 + static_cast<double>(std::ranges::count_if(classes, has, &ClassInfo::name)))) + 1;
}

double cosine_of(const std::string& first, const std::string& second) {
  const auto product = [](const Counts& a, const Counts& b) {
    double sum = 0;
    for (const auto& entry : a) {
      const double idf = idf_of([&](const std::string& name) { return grams_of(name).contains(entry.first); });
      if (b.contains(entry.first)) sum += idf * idf * (1 + std::log(entry.second)) * (1 + std::log(b.at(entry.first)));
    }
    return sum;
  };
  const Counts a = grams_of(first);
  const Counts b = grams_of(second);
  return product(a, b) / std::sqrt(product(a, a) * product(b, b));
}

/// The share of the text's words that `other` spells. No two words here begin with the same six letters.
double covered(const std::string& text, const std::string& other) {
  double found = 0;
  double all = 0;
  for (const std::string& word : split(text, ' ')) {
    const double idf = idf_of([&](const std::string& name) { return std::ranges::count(split(name, ' '), word) > 0; });
    all += idf;
    for (const auto& [gram, count] : grams_of(word))
      found += grams_of(other).contains(gram) ? idf * count / static_cast<double>(2 * word.size() - 1) : 0;
  }
  return found / all;
}

struct Trained {
  const Method& method = find_method(all_methods(), "dyad");
  /// A row can be left out only of exact statistics, which a packed model does not keep.
  TrainingOptions options{method, {{"search", "exact"}}};
  LabelledBatch rows;
  Dataset data;
  Observer observer;
  TrainingJob job;
  DyadParts parts;

  static LabelledBatch rows_with(const std::vector<CodedRow>& coded, const Options& terms) {
    Schema schema;
    schema.terms = terms;
    schema.classes = ClassTable(classes);
    return with_names({coded, {}}, schema, /*weighs_rows=*/false);
  }

  explicit Trained(const std::vector<CodedRow>& coded)
      : rows(rows_with(coded, options.terms)),
        data(rows.flattened().data),
        job{data, options.of_method, 1, observer, rows.batch, &rows.schema},
        parts(train_dyad(job, evidence_with_taxonomy())) {}

  FeatureTable features_for(std::string_view text) const {
    const SparseRows terms = rows_of(std::vector{text}, rows.schema);
    return features_by_class(parts, ShortlistMaker(parts).find({terms[0], text}, 24));
  }
};

TEST(NameFeatures, AreWhatPlainSetsOfGramsGive) {
  const Trained trained(std::vector<CodedRow>{{"b", "greenish teas"}});
  const std::string text = "hot steamed greenish blend blend";
  const auto found = trained.features_for(text).at(0);
  const std::map<std::string, double> expected = {
      {"name_cosine", cosine_of(text, "green tea")},
      {"name_covers_document", covered(text, "green tea")},
      {"name_covered", covered("green tea", text)},
      {"parent_cosine", cosine_of(text, "hot drinks")},
      {"parent_adds", covered(text, "green tea hot drinks") - covered(text, "green tea")},
      {"description_adds", covered(text, "steamed")},
      {"coded_row_cosine", cosine_of(text, "greenish teas")},
      {"coded_row_covered", covered("greenish teas", text)},
      {"sibling_fit", trained.features_for(text).at(1).at("taxonomy_fit")}};
  for (const auto& [name, value] : expected) EXPECT_NEAR(found.at(name), value, 1e-5) << name;
}

TEST(NameFeatures, KnowNothingOfARowThatIsLeftOut) {
  const std::vector<CodedRow> coded = {
      {"b", "japanese sencha tea"}, {"b", "sencha leaf"}, {"c", "assam tea"}, {"d", "tea cake"}};
  const Trained with(coded);
  EXPECT_EQ(coded_rows(with.job), (std::vector<uint32_t>{0, 1, 2}));
  ShortlistMaker shortlists(with.parts);
  const FeatureTable found =
      features_by_class(with.parts, shortlists.find_left_out(with.rows.batch[0], 24, LeavingOut{with.data}, 0));
  const FeatureTable expected = Trained({coded.begin() + 1, coded.end()}).features_for(coded[0].text);
  ASSERT_EQ(found.size(), expected.size());
  for (const auto& [label, features] : expected) {
    for (const std::string& name : feature_names(evidence_with_taxonomy().back()))
      EXPECT_NEAR(found.at(label).at(name), features.at(name), 1e-5) << name;
  }
}

}  // namespace
}  // namespace dyad::testing
