#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/workbook/allowance.h"

namespace dyad {

/// A link from one part of a package to another.
struct Relation {
  std::string id;
  /// The last word of its type, such as "worksheet".
  std::string kind;
  std::string part;
};

/// The XML parts of an Office file, which is a zip archive.
class Package {
 public:
  Package(std::string_view zip, Allowance allowance);

  /// Those of the package itself for "". None if the part has none.
  std::vector<Relation> relations_of(const std::string& part);

  /// Empty if there is no such part.
  std::string_view peek(const std::string& part) const;
  /// A part can be taken once. Throws if it is absent.
  std::string take(const std::string& part);

 private:
  /// By their names in lower case.
  std::map<std::string, std::string> parts_;
};

}  // namespace dyad
