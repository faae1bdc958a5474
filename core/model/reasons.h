#pragma once

#include <string>
#include <vector>

#include "core/model/classifier.h"

namespace dyad {

struct Reason {
  std::string term;
  /// Of all that speaks for the class among the terms of the kinds shown.
  double share;
};

/// The row's terms that speak most for a class. Character n-grams are shown only where no word or pair does.
std::vector<Reason> reasons_for(const Classifier& classifier, Row row, uint32_t label, size_t most);

}  // namespace dyad
