#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/options.h"

namespace dyad {

/// A TOML value that knows its file and line, so that every complaint about it can name them.
struct TomlNode {
  enum class Kind { text, integer, real, flag, list, table };

  Kind kind = Kind::table;
  std::string file;
  uint64_t line = 1;
  std::string key;
  std::string scalar;
  /// In the order written.
  std::vector<TomlNode> children;

  static TomlNode parse(std::string_view content, const std::string& file);
  /// In any encoding that a data file may have.
  static TomlNode read(const std::string& path);

  [[noreturn]] void fail(std::string_view cause) const;
  /// Runs a check of this value, and adds the place to any error.
  void check(const std::function<void()>& action) const;

  void allow_only(const std::vector<std::string>& keys) const;
  const TomlNode* find(std::string_view name) const;
  const TomlNode& at(std::string_view name) const;
  std::string text_or(std::string_view name, const std::string& otherwise) const;

  const std::string& text() const;
  /// Any single value, as an option would be written.
  const std::string& spelling() const;
  int64_t integer(int64_t minimum, int64_t maximum) const;
  double real(double minimum, double maximum) const;
  bool flag() const;
  const std::vector<TomlNode>& list() const;
  const std::vector<TomlNode>& table() const;
  std::vector<std::string> texts() const;
  /// A table of values that `options` accepts.
  Settings settings(const Options& options) const;
};

}  // namespace dyad
