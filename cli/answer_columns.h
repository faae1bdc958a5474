#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "core/workbook/sheet.h"
#include "dyad/answer.h"

namespace dyad::cli {

/// The columns that `predict --annotate` adds. The cells do not yet know their places.
struct AnswerColumns {
  /// The first keeps a code that is typed into a cell from becoming a number or a date.
  static constexpr std::array formats = {"@", "0.000"};

  size_t guesses;
  bool with_names;
  bool with_coarse;
  bool has_probabilities;
  /// See set_separator().
  std::string separator = {};

  std::vector<SheetCell> header() const;
  /// `first_format` is where `formats` stand among those of the sheet.
  std::vector<SheetCell> cells_of(const Answer& answer, uint32_t first_format) const;
};

bool is_answer_column(std::string_view name);

}  // namespace dyad::cli
