#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "experiments/json.h"
#include "experiments/trial/workbench.h"

namespace dyad {

/// In a line of answers, it follows those that are the row's set.
inline constexpr std::string_view end_of_set = "__end__";

/// A class is rare with fewer training rows than the first, and common with at least the second.
inline constexpr uint32_t middling_class_rows = 5;
inline constexpr uint32_t common_class_rows = 20;

/// The measures of a predictions file, and its hash. Throws unless it has one line of known classes for each test
/// row. With `resample`, the result also has what the paired bootstrap needs.
Json score_predictions(std::string_view predictions, const PreparedData& data, bool resample);

/// The same predictions as CSV for people: each row's class, its first five answers and its text.
std::string answers_table(std::string_view predictions, const PreparedData& data);

/// A measure's values on the resamples, from a record.
std::vector<double> decode_resamples(std::string_view encoded);

}  // namespace dyad
