#include "core/input/libsvm.h"

#include <cmath>
#include <limits>

#include "core/base/error.h"
#include "core/base/strings.h"

namespace dyad {
namespace {

/// The slow path, for all but "digits:digits".
void parse_unusual_feature(std::string_view token, std::vector<TermEntry>& entries) {
  if (token.starts_with("qid:")) return;
  if (token.find(':') == std::string_view::npos) fail("expected a LIBSVM feature, INDEX:VALUE, not {}", excerpt(token));
  std::string_view rest = token;
  const auto index = parse_number<uint64_t>(take_until(rest, ':'));
  if (!index) fail("the index of feature {} is not a whole number from 0 to 2^64 - 1", excerpt(token));
  const auto value = parse_number<double>(rest);
  if (!value) fail("the value of feature {} is {}", excerpt(token), rest.empty() ? "missing" : "not a number");
  if (!(std::abs(*value) <= std::numeric_limits<float>::max())) {
    fail("the value of feature {} is not a finite 32-bit number", excerpt(token));
  }
  entries.push_back({*index, static_cast<float>(*value)});
}

/// Reads up to 18 digits, which cannot overflow. False if there is none.
bool scan_digits(const char*& at, const char* end, uint64_t& number) {
  const char* start = at;
  for (; at < end && is_digit(*at) && at - start < 18; ++at) number = number * 10 + (*at - '0');
  return at > start;
}

}  // namespace

LibsvmLine split_libsvm_line(std::string_view line) {
  // A '#' inside a label, as in "C#", begins no comment.
  line = trim(line);
  if (line.starts_with('#')) return {};
  std::string_view rest = line;
  size_t label_bytes = 0;
  for (bool expects_label = true;;) {
    const std::string_view token = take_token(rest);
    if (token.empty() || token.front() == '#' || token.find(':') != std::string_view::npos) break;
    if (!expects_label && token.front() != ',') break;
    label_bytes = line.size() - rest.size();
    expects_label = token.back() == ',';
  }
  rest = line.substr(label_bytes);
  return {line.substr(0, label_bytes), trim(rest.substr(0, rest.find('#')))};
}

std::string_view take_libsvm_label(std::string_view& labels) {
  std::string_view label;
  while (label.empty() && !labels.empty()) label = trim(take_until(labels, ','));
  if (label.size() > 1 && label[0] == '+' && is_digit(label[1])) label.remove_prefix(1);
  return label;
}

void parse_libsvm_features(std::string_view features, std::vector<TermEntry>& entries) {
  const char* end = features.data() + features.size();
  for (const char* at = features.data(); at < end;) {
    if (is_blank(*at)) {
      ++at;
      continue;
    }
    const char* start = at;
    uint64_t index = 0;
    uint64_t count = 0;
    if (scan_digits(at, end, index) && at < end && *at == ':' && scan_digits(++at, end, count) &&
        (at == end || is_blank(*at))) {
      entries.push_back({index, static_cast<float>(static_cast<int64_t>(count))});
      continue;
    }
    while (at < end && !is_blank(*at)) ++at;
    parse_unusual_feature({start, at}, entries);
  }
}

std::string libsvm_line(std::string_view label, Row row) {
  std::string line(label);
  for (size_t entry = 0; entry < row.size(); ++entry)
    line += fmt::format(" {}:{}", row.ids[entry] + 1, row.values[entry]);
  return line += '\n';
}

int libsvm_likeness(std::string_view line) {
  auto [labels, features] = split_libsvm_line(line);
  if (features.empty()) return labels.find_first_not_of("0123456789+-., ") == std::string_view::npos ? 0 : -1;
  int likeness = 0;
  for (auto token = take_token(features); !token.empty(); token = take_token(features)) {
    likeness += token.find(':') != std::string_view::npos && (is_digit(token[0]) || token.starts_with("qid:")) ? 1 : -1;
  }
  return likeness > 0 ? 1 : -1;
}

}  // namespace dyad
