#include "core/input/read_options.h"

namespace dyad {

std::vector<OptionSpec> layout_option_specs() {
  return {
      OptionSpec::choice("format", {"auto", "libsvm", "tsv", "csv", "fasttext", "jsonl"},
                         "the file's format; auto looks at its content"),
      OptionSpec::text("label_column", "the table's column of labels, if it has no usual name"),
      OptionSpec::text("text_column", "the table's column of text, or several, as in title,description"),
      OptionSpec::text("id_column", "the table's column of row ids, which answers repeat"),
      OptionSpec::choice("multi_label", {"each", "first", "error"},
                         "a row with several labels: one row for each, the first only, or an error"),
  };
}

std::vector<OptionSpec> term_option_specs() {
  return {
      OptionSpec::choice("stop_words", {"none", "english"}, "function words to drop from text"),
      OptionSpec::choice("stem",
                         {"none",    "english", "arabic",     "basque",  "catalan",   "danish",     "dutch",
                          "finnish", "french",  "german",     "greek",   "hindi",     "hungarian",  "indonesian",
                          "irish",   "italian", "lithuanian", "nepali",  "norwegian", "portuguese", "romanian",
                          "russian", "serbian", "spanish",    "swedish", "tamil",     "turkish"},
                         "the language of the Snowball stemmer for text"),
      OptionSpec::integer("word_pairs", 0, 0, 1'000'000,
                          "add the pairs of neighbours among this many first words of a text"),
      OptionSpec::integer("gram_words", 0, 0, 1'000'000,
                          "add the character n-grams of this many first words of a text"),
      OptionSpec::integer("gram_length", 5, 1, 16, "the length of those n-grams, or of the longest"),
      OptionSpec::integer("shortest_gram", 0, 0, 16, "add the shorter n-grams too, down to this length; 0 for none"),
      OptionSpec::choice("words", {"unicode", "runs", "none"},
                         "words end at Unicode's breaks, or are runs of two or more letters and digits; with none, "
                         "the terms are the n-grams of the whole text"),
      OptionSpec::choice("normalise", {"fold", "lower", "ascii"},
                         "fold case and compatibility forms; only lower the case; or lower it, take off the accents "
                         "and drop all that is not ASCII"),
      OptionSpec::choice("accents", {"keep", "drop"}, "drop takes the accents off the letters of words and n-grams"),
      OptionSpec::flag("drop_feature_zero", false, "ignore LIBSVM feature 0, which is a row id in LSHTC files"),
  };
}

}  // namespace dyad
