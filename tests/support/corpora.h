#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/random.h"
#include "core/model/classifier.h"

namespace dyad::testing {

/// Synthetic label<TAB>text. A word of a row is one of its class's own five, or with chance `noise` another class's;
/// each row also has two words that all classes share.
std::string topic_rows(size_t classes, size_t rows_per_class, uint64_t seed, double noise = 0);

/// Random counts, with low term numbers commoner than high ones.
Dataset random_dataset(Random& random, uint32_t rows, uint32_t terms, uint32_t classes);

struct Read {
  Corpus corpus;
  std::string warnings;

  /// Each row as "label term:value ...", the terms in alphabetical order.
  std::vector<std::string> rows() const;
};

Read read_text(std::string_view content, const Settings& layout = {}, const Settings& terms = {});

/// As the program does, with the method's own terms. The settings are its options and term options.
Classifier train_on(std::string_view content, std::string_view method, const Settings& options = {});
Classifier train_with(const Method& method, std::string_view content, const Settings& settings = {});

Classifier update_with(const Classifier& old, std::string_view content, const std::vector<std::string>& removed = {});
Classifier saved_and_loaded(const Classifier& classifier, std::span<const Method> methods);

/// The rows of `content` in the classifier's columns.
Batch batch_for(const Classifier& classifier, std::string_view content);
SparseRows rows_for(const Classifier& classifier, std::string_view content);

/// The best label for each row.
std::vector<std::string> answers_for(const Classifier& classifier, std::string_view content);

double accuracy_on(const Classifier& classifier, std::string_view content);

Fact fact_of(const Classifier& classifier, std::string_view name);

/// The folder of real corpora that DYAD_CORPORA names, or empty.
std::string real_corpora();

}  // namespace dyad::testing
