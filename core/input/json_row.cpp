#include "core/input/json_row.h"

#include <nlohmann/json.hpp>
#include <set>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/input/limits.h"

namespace dyad {
namespace {

/// Takes the parser's events.
struct Collector {
  std::vector<JsonField> fields = {};
  std::set<std::string> names = {};
  size_t depth = 0;
  std::string fault = "there must be one JSON object on each line";

  bool null() const { return depth > 0; }
  bool boolean(bool value) { return add(value ? "true" : "false"); }
  bool number_integer(int64_t value) { return add(std::to_string(value), true); }
  bool number_unsigned(uint64_t value) { return add(std::to_string(value), true); }
  bool number_float(double /*value*/, const std::string& spelling) { return add(spelling, true); }
  bool string(std::string& value) { return add(std::move(value)); }
  static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
  bool start_object(size_t /*size*/) { return descend(depth > 0); }
  bool start_array(size_t /*size*/) { return depth > 0 && descend(depth > 1); }
  bool end_object() { return end_array(); }
  bool end_array() { return depth-- > 0; }

  bool key(const std::string& name) {
    if (depth > 1) return true;
    if (!names.insert(name).second) return refuse(fmt::format("the key {} is there twice", excerpt(name)));
    fields.push_back({name});
    return true;
  }

  bool parse_error(size_t position, const std::string& token, const std::exception& error) {
    if (std::string_view(error.what()).find("surrogate") != std::string_view::npos)
      fault = "the text was cut in the middle of a character, which left half of a surrogate pair";
    return refuse(fmt::format("bad JSON at byte {}, after {}; {}", position, excerpt(token), fault));
  }

  bool add(std::string value, bool is_number = false) {
    if (depth == 0) return false;
    fields.back().values.push_back(std::move(value));
    fields.back().has_number |= is_number;
    return true;
  }

  bool descend(bool nests) {
    if (nests) fields.back().is_nested = true;
    return ++depth <= limits::nesting || refuse(fmt::format("the JSON is nested over {} deep", limits::nesting));
  }

  bool refuse(std::string cause) {
    fault = std::move(cause);
    return false;
  }
};

/// Python writes NaN and Infinity, which JSON lacks.
std::string with_nulls(std::string_view text) {
  std::string mended;
  while (!text.empty()) {
    mended +=
        replace_all(replace_all(replace_all(take_until(text, '"'), "-Inf", "Inf"), "Infinity", "null"), "NaN", "null");
    size_t close = 0;
    while (close < text.size() && text[close] != '"') close += text[close] == '\\' ? 2 : 1;
    if (!text.empty()) mended.append("\"").append(text.substr(0, close + 1));
    text.remove_prefix(std::min(close + 1, text.size()));
  }
  return mended;
}

}  // namespace

std::vector<JsonField> parse_json_row(std::string_view text, const std::string& file, uint64_t line) {
  Collector collector;
  if (!nlohmann::json::sax_parse(text, &collector) && !nlohmann::json::sax_parse(with_nulls(text), &(collector = {})))
    fail_at(file, line, "{}", collector.fault);
  return std::move(collector.fields);
}

}  // namespace dyad
