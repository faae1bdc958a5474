#pragma once

#include <fmt/core.h>

#include <string>

#include "core/base/random.h"

namespace dyad::testing {

/// fastText's form. A row has one to seven labels, of which the low ones are common, and a word for most of them.
inline std::string tagged_rows(size_t rows, uint64_t seed) {
  constexpr size_t classes = 30;
  Random random(seed);
  std::string content;
  for (size_t row = 0; row < rows; ++row) {
    std::string words = "about";
    for (size_t left = 1 + random.below(7); left > 0; --left) {
      const size_t label = random.below(1 + random.below(classes));
      content += fmt::format("__label__c{} ", label);
      words += fmt::format(" word{}", random.below(4) == 0 ? random.below(classes) : label);
    }
    content += words + "\n";
  }
  return content;
}

}  // namespace dyad::testing
