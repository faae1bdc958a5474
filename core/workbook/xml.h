#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace dyad {

/// Names are without their namespaces.
struct XmlElement {
  std::string_view name;
  std::string_view parent;
  std::vector<std::pair<std::string_view, std::string>> attributes;
  /// Its own, without that of its children.
  std::string text;

  /// Empty if there is none.
  std::string_view attribute(std::string_view wanted) const;
};

[[noreturn]] void fail_as_damaged(std::string_view cause);

/// Visits each element as it closes, so children come before their parent. Throws if the XML is malformed.
void for_each_element(std::string xml, const std::function<void(const XmlElement&)>& visit);

}  // namespace dyad
