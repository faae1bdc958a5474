#include "core/input/read_options.h"

#include <algorithm>

#include "core/base/error.h"

namespace dyad {

std::vector<OptionSpec> file_option_specs() {
  return {
      OptionSpec::choice("format", {"auto", "libsvm", "tsv", "csv", "fasttext", "jsonl", "lines"},
                         "the file's format; auto looks at its content, and lines takes each whole line as a text"),
      OptionSpec::choice("header", {"auto", "true", "false"}, "the table has a header"),
      OptionSpec::flag("no_header", false, "the table has none"),
      OptionSpec::text("delimiter", "the character between a table's cells, or tab or space"),
      OptionSpec::choice("quotes", {"auto", "csv", "none"}, "a table's cells are quoted as in CSV, or quotes are text"),
      OptionSpec::text("encoding", "the file's encoding, such as windows-1251, if it is not Unicode"),
      OptionSpec::text("sheet", "the workbook's sheet, by name or by number from 1"),
      OptionSpec::text("label_column", "the table's column of labels, by name or by number from 1"),
      OptionSpec::text("text_column",
                       "the table's column of text, or several, as in title,description; with --vectors, none"),
      OptionSpec::text("id_column", "the table's column of row ids, which answers repeat"),
      OptionSpec::text("label_separator", "what stands between several labels in one cell, such as ; or space"),
      OptionSpec::choice("multi_label", {"each", "set", "first", "error"},
                         "a row with several labels: one row for each, one with them all, the first only, or an error"),
  };
}

std::vector<OptionSpec> layout_option_specs() {
  std::vector<OptionSpec> specs = file_option_specs();
  specs.push_back(OptionSpec::flag("empty_sets", false, "a row without a label is one that no label fits, and counts"));
  specs.push_back(OptionSpec::text("vectors", "a .npy file with a vector for each row, from any model"));
  return specs;
}

std::vector<OptionSpec> word_option_specs() {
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
      OptionSpec::choice("symbols", {"keep", "drop"}, "keep makes words of symbols, such as + # $ and emoji")
          .if_not_stored("drop"),
      OptionSpec::flag("drop_feature_zero", false, "ignore LIBSVM feature 0, which is a row id in LSHTC files"),
  };
}

namespace {

std::vector<OptionSpec> encoder_specs_with(const std::vector<std::string>& cases) {
  return {
      OptionSpec::text("encoder",
                       "a pretrained encoder: a folder, or a name such as sentence-transformers/all-MiniLM-L6-v2"),
      OptionSpec::choice("encoder_bits", {"8", "32"}, "the encoder computes in bytes, or at half the speed in floats"),
      OptionSpec::integer("encoder_tokens", 0, 0, 1'000'000,
                          "the most tokens that it reads of a text; 0 for what its files say"),
      OptionSpec::text("encoder_prefix", "the words that it puts before each text, or none; by default its own"),
      OptionSpec::choice("encoder_case", cases, "lower gives it each text in small letters"),
      OptionSpec::real("encoder_inner_share", 0, 0, 1,
                       "the share of its inner layers, which keep more of the wording, in a vector"),
      OptionSpec::text("encoder_checksum",
                       "refuse an encoder with another checksum than this one, which 'dyad info' shows"),
  };
}

}  // namespace

// An encoder that minds case makes little of a text in capitals.
std::vector<OptionSpec> encoder_option_specs() { return encoder_specs_with({"lower", "keep"}); }

std::vector<OptionSpec> embedding_option_specs() { return encoder_specs_with({"keep", "lower"}); }

std::vector<OptionSpec> term_option_specs() {
  std::vector<OptionSpec> specs = word_option_specs();
  std::ranges::move(encoder_option_specs(), std::back_inserter(specs));
  return specs;
}

std::string character_named(const std::string& value) {
  const Settings names = {{"tab", "\t"},  {"\\t", "\t"},  {"newline", "\n"}, {"\\n", "\n"},
                          {"space", " "}, {"comma", ","}, {"semicolon", ";"}};
  return names.contains(value) ? names.at(value) : value;
}

std::optional<bool> ReadRequest::has_header() const {
  const std::string& header = layout.text("header");
  if (header == "true" && layout.flag("no_header")) fail("give --header or --no-header, not both");
  return header == "auto" && !layout.flag("no_header") ? std::nullopt : std::optional(header == "true");
}

std::string ReadRequest::given_columns() const {
  return layout.text("label_column") + layout.text("text_column") + layout.text("id_column");
}

}  // namespace dyad
