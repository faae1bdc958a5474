#include <baselines/methods.h>
#include <core/input/memory_rows.h>
#include <core/model/classifier.h>

#include <iostream>

int main() {
  using Texts = std::vector<std::string_view>;
  const dyad::Method& method = dyad::find_method(dyad::all_methods(), "dyad");
  const dyad::Options terms(dyad::term_option_specs(), method.default_terms);
  const dyad::Corpus corpus = dyad::corpus_of(Texts{"green leaf", "dark roast"}, Texts{"tea", "coffee"}, terms);
  const auto classifier = dyad::Classifier::train(method, corpus, dyad::Options(method.options), 1);
  const dyad::Predictions answers = classifier.predict(dyad::rows_of(Texts{"a dark brew"}, classifier.schema), 1);
  std::cout << classifier.label_of(answers[0][0].label) << '\n';
}
