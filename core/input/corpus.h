#pragma once

#include <string>

#include "core/base/observer.h"
#include "core/data/dataset.h"
#include "core/data/vocabulary.h"
#include "core/input/read_options.h"

namespace dyad {

/// What the numbers of a Dataset stand for, and how to make more rows like it. Every model carries one.
struct Schema {
  Content content = Content::vectors;
  Options terms{term_option_specs()};
  Vocabulary vocabulary;
  /// Sorted bytewise, so that a lower class number sorts first.
  StringTable labels;
  std::string label_column;
  std::string text_columns;

  void save(ModelWriter& writer) const;
  static Schema load(const ModelReader& reader);
};

struct Corpus {
  Schema schema;
  Dataset data;
};

/// Reads a file of labelled rows, and builds their vocabulary.
Corpus read_corpus(const ReadRequest& request, const Options& terms, const Observer& observer = {});

void save_options(ModelWriter& writer, const std::string& name, const Options& options);
Options load_options(const ModelReader& reader, const std::string& name, std::vector<OptionSpec> specs);

}  // namespace dyad
