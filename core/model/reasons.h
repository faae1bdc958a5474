#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/input/tokeniser.h"
#include "core/model/classifier.h"

namespace dyad {

struct Reason {
  /// A word of the row, or a feature's number.
  std::string term;
  /// Of all that speaks for the class.
  double share;
};

/// Says which of a row's own words speak for a class. A word stands for its stem, its n-grams and half of its pairs.
/// One for each thread.
class Explainer {
 public:
  /// Throws if the classifier, which must outlive this, has no weight for each term.
  explicit Explainer(const Classifier& classifier);

  /// The row must outlive the calls of reasons_for(). Without text, each term stands for itself.
  void set_row(Row terms, std::string_view text);
  /// Strongest first.
  std::vector<Reason> reasons_for(uint32_t label, size_t most) const;

 private:
  std::vector<uint32_t> terms_of(std::string_view text);
  void find_words(std::string_view text);

  const Classifier& classifier_;
  Model::TermWeight weight_of_;
  Tokeniser tokeniser_;
  std::vector<float> storage_;
  Row weighted_;
  /// The words that gave each term.
  std::map<uint32_t, std::vector<std::string>> words_of_term_;
};

/// The same for a row whose text is not at hand, in the model's own terms.
std::vector<Reason> reasons_for(const Classifier& classifier, Row row, uint32_t label, size_t most);

}  // namespace dyad
