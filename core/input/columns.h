#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/input/layout.h"

namespace dyad {

using Names = std::vector<std::string>;

/// "Job Title", "job_title" and "JOB-TITLE" are one name.
bool is_same_name(std::string_view a, std::string_view b);
/// The spelling that all such share.
std::string plain_name(std::string_view name);

/// Whether a row of this label and text reads like a header.
bool are_usual_names(std::string_view label, std::string_view text);

/// How plainly a line names a column's part. The plainest is a name that was given, or is the model's, or the part's.
enum class Naming { none, rare, usual, own };

/// The columns that play one part. There is a doubt if more were found than were asked for.
struct Found {
  std::vector<size_t> columns = {};
  Naming naming = Naming::none;
  bool in_doubt = false;
  /// The table's own labels, where corrected answers take their place.
  std::optional<size_t> passed_over = {};
};

struct Parts {
  Found label;
  Found text;
  Found id;
};

/// The column that is `given`, or else the first of the names that there is.
Found find_column(const Names& columns, const std::string& given, const Names& names);
Parts find_parts(const Names& columns, const ReadRequest& request);

/// The layout with its label, text and id. A doubt is an error that lists the columns.
Layout with_parts(Layout layout, size_t line, const std::string& file, const ReadRequest& request);

std::string list_columns(const Names& columns);

}  // namespace dyad
