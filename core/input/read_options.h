#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/options.h"
#include "core/data/string_table.h"

namespace dyad {

/// Options that say how one file is laid out: those of the file itself, `empty_sets` and `vectors`.
std::vector<OptionSpec> layout_option_specs();
std::vector<OptionSpec> file_option_specs();

/// Options that say what is made of a row's text: its terms, and its vector from an encoder. A model carries them, so
/// they are given in training only.
std::vector<OptionSpec> term_option_specs();
std::vector<OptionSpec> word_option_specs();
std::vector<OptionSpec> encoder_option_specs();
/// The same, but by default they give the vectors that the encoder's makers define.
std::vector<OptionSpec> embedding_option_specs();

inline bool names_encoder(const Options& terms) { return !terms.text("encoder").empty(); }

/// The value of `delimiter` or `label_separator`, which may be a name such as "tab".
std::string character_named(const std::string& value);

enum class Purpose {
  train,    ///< rows without a label are skipped
  test,     ///< as in training, against a model's terms
  predict,  ///< every row is answered, and labels are optional
};

enum class Content { any, vectors, text };

struct ReadRequest {
  std::string path;
  Options layout{layout_option_specs()};
  Purpose purpose = Purpose::train;
  Content content = Content::any;
  /// The columns of the table that a model was trained on; they are tried before the usual names.
  std::string known_label_column = {};
  std::string known_text_columns = {};
  /// If not empty, a negative value is an error with this explanation.
  std::string why_not_negative = {};
  /// The batch gets the rows' text as well as their terms.
  bool keeps_text = false;
  /// A model's labels, which tell a row from a header and settle a label's spelling.
  StringTable known_labels = {};
  /// The most rows in a block, for work whose memory is far greater than their text.
  size_t block_rows = SIZE_MAX;
  /// For a table of another kind: the names to try, best first, in place of the usual ones.
  std::vector<std::string> label_names = {};
  std::vector<std::string> text_names = {};
  /// See RowSource::take_table.
  bool keeps_table = false;
  /// In prediction. It is a literal.
  std::string_view empty_row_warning = "a row with nothing to read got an empty answer";
  /// A record that is a copy gets no terms, as in training.
  bool skips_copies = false;
  /// What `predict --annotate` put between a cell's labels; it serves where the options give no separator.
  std::string annotated_separator = {};

  bool has_vectors() const { return !layout.text("vectors").empty(); }
  /// The rows are their vectors alone.
  bool has_no_text() const { return has_vectors() && layout.text("text_column") == "none"; }
  /// To end a message that asks for --text-column.
  const char* advice_for_no_text() const {
    return has_vectors() && !has_no_text() ? ". If the rows have no text, give --text-column none" : "";
  }
  /// Nothing unless the options say.
  std::optional<bool> has_header() const;
  /// The values of the options that name columns, run together.
  std::string given_columns() const;

  /// Whether an input of this size is a pipe whose rows must be answered as they come.
  bool is_live(uint64_t size) const { return purpose == Purpose::predict && size == 0 && !keeps_table; }
};

}  // namespace dyad
