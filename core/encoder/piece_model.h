#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/data/string_table.h"

namespace dyad {

/// One way to cut text into the pieces of an encoder's vocabulary. Immutable.
class PieceModel {
 public:
  virtual ~PieceModel() = default;

  /// Appends the numbers of the pieces of some UTF-8 text, which is whole words.
  virtual void cut(std::string_view run, std::vector<uint32_t>& tokens) const = 0;
};

/// The pieces, in the order of their bytes, so that all that begin a text are found in one descent.
class Pieces {
 public:
  /// A piece's number is its place.
  explicit Pieces(const std::vector<std::string>& pieces);

  struct Match {
    uint32_t token;
    size_t length;
  };

  /// Those that `text` begins with, shortest first.
  void find_prefixes(std::string_view text, std::vector<Match>& matches) const;

 private:
  StringTable sorted_;
  std::vector<uint32_t> tokens_;
};

}  // namespace dyad
