#include "core/data/label_forms.h"

#include "core/base/strings.h"
#include "core/base/unicode.h"
#include "core/data/dataset.h"

namespace dyad {

std::string without_zero_fraction(std::string_view label) {
  const auto number = label.find('.') == std::string_view::npos ? std::nullopt : parse_number<double>(label);
  return number && is_exactly_whole(*number) ? std::to_string(static_cast<int64_t>(*number)) : std::string(label);
}

std::vector<std::string> spellings_of_number(std::string_view label, const StringTable& known) {
  constexpr size_t most_zeros = 8;
  const bool has_leading_zero = label.starts_with('0') && label.size() > 1 && label[1] != '.';
  if (label.find_first_not_of("0123456789.") != label.npos || !parse_number<double>(label)) return {};
  // No number is written so, and so it is still as it was typed.
  if (known.find(label) != no_id && (has_leading_zero || (label.ends_with('0') && label.find('.') != label.npos)))
    return {std::string(label)};
  const std::string bare = without_zero_fraction(label);
  std::vector<std::string> found;
  for (size_t before = 0; before <= most_zeros; ++before) {
    for (size_t after = 0; after <= most_zeros; ++after) {
      std::string spelling = std::string(before, '0').append(bare);
      spelling.append(after > 0 && bare.find('.') == bare.npos ? "." : "").append(after, '0');
      if (known.find(spelling) != no_id) found.push_back(spelling);
    }
  }
  return found;
}

std::string usual_form(std::string_view label, const StringTable& known, bool is_number) {
  if (known.find(label) != no_id) return std::string(label);
  std::string usual = is_number ? without_zero_fraction(label) : std::string(label);
  if (!is_ascii(usual)) usual = in_form(usual, UnicodeForm::composed);
  if (known.size() == 0) return usual;
  // A model keeps the spelling that it was trained with.
  for (const std::string& form : {usual, in_form(usual, UnicodeForm::decomposed), is_number ? usual + ".0" : usual,
                                  std::string(without_formula_guard(usual))}) {
    if (known.find(form) != no_id) return form;
  }
  return usual;
}

}  // namespace dyad
