#include "core/data/label_forms.h"

#include <cmath>

#include "core/base/strings.h"
#include "core/base/unicode.h"
#include "core/data/dataset.h"

namespace dyad {

std::string without_zero_fraction(std::string_view label) {
  constexpr double most_exact = 0x1p53;
  const auto number = label.find('.') == std::string_view::npos ? std::nullopt : parse_number<double>(label);
  const bool is_whole = number && *number == std::floor(*number) && std::abs(*number) < most_exact;
  return is_whole ? std::to_string(static_cast<int64_t>(*number)) : std::string(label);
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
