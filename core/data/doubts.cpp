#include "core/data/doubts.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "core/base/strings.h"
#include "core/base/unicode.h"
#include "core/data/label_forms.h"

namespace dyad {
namespace {

constexpr size_t npos = std::string_view::npos;

/// What is left of a label after the changes that spreadsheets and typists make.
std::string likeness_of(std::string_view label) {
  std::string plain = without_zero_fraction(label.substr(0, label.find_last_not_of('.') + 1));
  if (std::ranges::all_of(plain, is_digit)) plain.erase(0, plain.find_first_not_of('0'));
  return is_ascii(plain) ? ascii_lower(plain) : in_form(plain, UnicodeForm::folded);
}

template <class IsLabel>
bool looks_like_several(std::string_view label, const IsLabel& is_label) {
  const size_t mark = label.find_first_of(";|");
  if (mark != npos && mark > 0 && mark + 1 < label.size() && label[mark + 1] != ' ') return true;
  if (label.find("> <") != npos || (label.starts_with('[') && label.find(',') != npos)) return true;
  return std::ranges::any_of(std::string_view(";|, "), [&](char separator) {
    return label.find(separator) != npos &&
           std::ranges::all_of(split(label, separator), [&](const std::string& part) { return is_label(trim(part)); });
  });
}

/// Whether feature 0 is a whole number on every row, and differs between all rows that are not copies.
bool feature_zero_is_row_id(const Vocabulary& vocabulary, const SparseRows& rows) {
  if (vocabulary.is_text() || vocabulary.find(0) != 0 || rows.size() < 2) return false;
  std::vector<float> ids;
  for (size_t index = 0; index < rows.size(); ++index) {
    // A row with the id 0 has lost the feature, like every zero.
    const float id = !rows[index].empty() && rows[index].ids[0] == 0 ? rows[index].values[0] : 0;
    if (id != std::floor(id)) return false;
    if (ids.empty() || ids.back() != id) ids.push_back(id);
  }
  std::sort(ids.begin(), ids.end());
  const bool distinct = std::adjacent_find(ids.begin(), ids.end()) == ids.end();
  return distinct && 10 * ids.size() > rows.size() && ids.size() > 1 && ids.back() > 1;
}

/// Whether the first row's label is its own, and it alone has or lacks a digit, a capital or a second row.
bool first_label_stands_out(const Batch& batch, const StringTable& labels, const StringTable& known) {
  const uint32_t first = batch.labels.ids[0];
  std::vector<size_t> rows(labels.size());
  for (const uint32_t label : batch.labels.ids) ++rows[label];
  if (labels.size() < 3 || known.find(labels[first]) != no_id || rows[first] > 1) return false;
  const auto is_alone_in = [&](const auto& trait) {
    for (uint32_t label = 0; label < labels.size(); ++label) {
      if (label != first && trait(label) == trait(first)) return false;
    }
    return true;
  };
  // People mix capitals, so among fewer labels one stands out by chance.
  constexpr size_t least_labels_for_capitals = 5;
  const auto is_lower = [&](uint32_t label) { return labels[label] == ascii_lower(labels[label]); };
  return is_alone_in([&](uint32_t label) { return std::ranges::any_of(labels[label], is_digit); }) ||
         (labels.size() >= least_labels_for_capitals && is_alone_in(is_lower)) ||
         is_alone_in([&](uint32_t label) { return rows[label] > 1; });
}

}  // namespace

std::vector<std::string> doubts_about_labels(const StringTable& labels, const StringTable& known) {
  // Among thousands of names a few hold a separator by chance.
  constexpr double least_share_of_several = 0.05;
  const auto is_label = [&](std::string_view text) { return labels.find(text) != no_id || known.find(text) != no_id; };
  std::unordered_map<std::string, std::string_view> by_likeness;
  for (size_t place = 0; place < known.size() && labels.size() > 0; ++place)
    by_likeness.emplace(likeness_of(known[place]), known[place]);
  std::vector<std::pair<std::string_view, std::string_view>> alike;
  std::vector<std::string_view> several;
  size_t new_labels = 0;
  for (size_t place = 0; place < labels.size(); ++place) {
    const std::string_view label = labels[place];
    if (known.find(label) != no_id) continue;
    ++new_labels;
    const auto [first, is_first] = by_likeness.emplace(likeness_of(label), label);
    if (!is_first) alike.emplace_back(first->second, label);
    if (looks_like_several(label, is_label)) several.push_back(label);
  }
  std::vector<std::string> doubts;
  if (!alike.empty()) {
    doubts.push_back(fmt::format("the labels {} and {} look alike, but are two classes{}", excerpt(alike[0].first),
                                 excerpt(alike[0].second), and_more(alike.size() - 1, "such pair")));
  }
  if (static_cast<double>(several.size()) > least_share_of_several * static_cast<double>(new_labels)) {
    doubts.push_back(fmt::format("the label {} is one class{}; if it is several, give --label-separator",
                                 excerpt(several[0]), and_more(several.size() - 1, "such label")));
  }
  return doubts;
}

std::vector<std::string> doubts_about_rows(const Batch& batch, const Vocabulary& vocabulary, const StringTable& labels,
                                           const StringTable& known) {
  std::vector<std::string> doubts = doubts_about_labels(labels, known);
  const size_t labelled = batch.labels.ids.size();
  if (labelled >= 10 && known.find(labels[batch.labels.ids[0]]) == no_id &&
      static_cast<double>(labels.size()) > 0.95 * static_cast<double>(labelled))
    doubts.emplace_back(
        "nearly every row has a label of its own; is the label in the right column? See --label-column");
  if (first_label_stands_out(batch, labels, known)) {
    doubts.push_back(fmt::format(
        "the first label, {}, is unlike all others; if its line is a header, give --header or name the columns",
        excerpt(labels[batch.labels.ids[0]])));
  }
  if (labelled > batch.size() && labels.size() == 2 && labels[0] == "0" && labels[1] == "1")
    doubts.emplace_back("the labels are 0 and 1; if a row's list says which labels it has, list their names instead");
  if (feature_zero_is_row_id(vocabulary, batch.terms))
    doubts.emplace_back("feature 0 differs on every row; if it is a row id, give --drop-feature-zero");
  return doubts;
}

}  // namespace dyad
