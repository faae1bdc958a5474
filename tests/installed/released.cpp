// A program as users of release 0.1.0 wrote it. It must keep building and working, so lines may only be added.
#include <baselines/methods.h>
#include <core/base/error.h>
#include <core/input/corpus.h>
#include <core/input/memory_rows.h>
#include <core/model/classifier.h>
#include <core/model/update.h>

#include <iostream>

namespace {

using Texts = std::vector<std::string_view>;

/// A user's own method, which always answers the first class.
struct First : dyad::Model {
  dyad::Weighting none;

  void predict(const dyad::SparseRows& rows, const dyad::Options& /*options*/,
               dyad::Predictions& found) const override {
    for (size_t row = 0; row < rows.size(); ++row) found[row][0] = {0, 1};
  }
  void save(dyad::ModelWriter& /*writer*/) const override {}
  const dyad::Weighting& weighting() const override { return none; }
};

std::unique_ptr<dyad::Model> train_first(const dyad::TrainingJob& /*job*/) { return std::make_unique<First>(); }

std::string_view answer(const dyad::Classifier& classifier, std::string_view text) {
  return classifier.label_of(classifier.predict(dyad::rows_of(Texts{text}, classifier.schema), 1)[0][0].label);
}

void use_files(const dyad::Classifier& trained) {
  dyad::AtomicFile file("released.dyad");
  trained.save(file);
  dyad::write_file("released.tsv", "ale\tpale malt\n");
  const dyad::Classifier loaded = dyad::Classifier::load("released.dyad", dyad::all_methods());
  const dyad::Corpus added = dyad::read_corpus({"released.tsv"}, loaded.schema.terms);
  const dyad::Classifier updated = dyad::update(dyad::update(loaded, added, {}), {}, {"tea"});
  updated.read("released.tsv", dyad::Options(dyad::layout_option_specs()), dyad::Purpose::predict, {},
               [&](const dyad::RecordBlock& /*block*/, const dyad::SparseRows& rows) -> dyad::InOrder {
                 return [label = updated.label_of(updated.predict(rows, 1)[0][0].label)] { std::cout << label << ' '; };
               });
}

}  // namespace

int main() {
  const dyad::Method& method = dyad::find_method(dyad::all_methods(), "dyad");
  const dyad::Options terms(dyad::term_option_specs(), method.default_terms);
  const dyad::Corpus corpus = dyad::corpus_of(Texts{"green leaf", "dark roast"}, Texts{"tea", "coffee"}, terms);
  const auto classifier = dyad::Classifier::train(method, corpus, dyad::Options(method.options), 1);
  dyad::with_threads(1, [&] { std::cout << answer(classifier, "a leaf") << ' '; });
  use_files(classifier);
  const dyad::Method own{"first", "", {}, false, train_first, nullptr};
  std::cout << answer(dyad::Classifier::train(own, corpus, {}, 1), "a leaf") << ' ';
  try {
    dyad::find_method(dyad::all_methods(), "none");
  } catch (const dyad::Error&) {
    std::cout << "refused\n";
  }
}
