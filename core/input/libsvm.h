#pragma once

#include <string_view>
#include <vector>

#include "core/data/sparse.h"
#include "core/input/term_entry.h"

namespace dyad {

struct LibsvmLine {
  /// Empty, one label, or several with commas between them.
  std::string_view labels;
  std::string_view features;
};

/// Parts a line into its labels and its features, dropping any comment.
LibsvmLine split_libsvm_line(std::string_view line);

/// Removes and returns the first label of a list; "+1" is "1". Empty when there is none left.
std::string_view take_libsvm_label(std::string_view& labels);

/// Appends the features in the order written. Throws an Error that names the bad one.
void parse_libsvm_features(std::string_view features, std::vector<TermEntry>& entries);

/// With its line end. Column j is written as feature j + 1.
std::string libsvm_line(std::string_view label, Row row);

/// 1 if the line reads as LIBSVM, -1 if it reads as something else, 0 if it says nothing.
int libsvm_likeness(std::string_view line);

}  // namespace dyad
