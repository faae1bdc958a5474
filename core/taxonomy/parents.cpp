#include "core/taxonomy/parents.h"

#include <algorithm>
#include <set>

#include "core/data/label_forms.h"

namespace dyad {
namespace {

/// Real codes are far shorter, and the search grows as the square.
constexpr size_t longest_prefix = 256;

}  // namespace

void resolve_parents(std::span<ClassInfo> classes, std::map<std::string, std::string> code_of_id) {
  for (const ClassInfo& each : classes) code_of_id.try_emplace(each.code, each.code);
  for (ClassInfo& each : classes) {
    // pandas writes a column of numbers that has gaps as 11.0.
    auto found = code_of_id.find(each.parent);
    if (found == code_of_id.end()) found = code_of_id.find(without_zero_fraction(each.parent));
    if (found != code_of_id.end()) each.parent = found->second;
  }
}

void derive_parents(std::span<ClassInfo> classes) {
  std::set<std::string_view> codes;
  for (const ClassInfo& each : classes) codes.insert(each.code);
  // Where there is a 1.2.3, 1.10 follows 1.9 and is no child of 1.1.
  const bool is_dotted =
      std::ranges::any_of(codes, [](std::string_view code) { return std::ranges::count(code, '.') > 1; });
  for (ClassInfo& each : classes) {
    const std::string_view code = each.code;
    const auto is_parent = [&](size_t length) {
      return codes.contains(code.substr(0, length)) && (!is_dotted || code[length] == '.' || code[length - 1] == '.');
    };
    size_t length = std::min(code.size() - 1, longest_prefix);
    while (length > 0 && !is_parent(length)) --length;
    each.parent = code.substr(0, length);
  }
}

}  // namespace dyad
