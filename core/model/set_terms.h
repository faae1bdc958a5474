#pragma once

#include "core/base/options.h"

namespace dyad {

/// The settings that were given, and those that sets of labels change among a method's `default_terms`.
/// Each label of a set may hang on another word, so a method that takes n-grams takes those of more words.
inline Settings with_set_terms(const Settings& default_terms, Settings given) {
  constexpr int64_t gram_words = 32;
  const auto usual = default_terms.find("gram_words");
  if (usual != default_terms.end() && std::stoll(usual->second) < gram_words)
    given.try_emplace(usual->first, std::to_string(gram_words));
  return given;
}

}  // namespace dyad
