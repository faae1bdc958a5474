#include "core/taxonomy/coded_rows.h"

#include <cmath>
#include <limits>
#include <map>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/data/label_forms.h"

namespace dyad {
namespace {

/// Each takes a pass over all the codes.
constexpr size_t most_reported = 20;

/// What is left of a code after a spreadsheet has taken it for a number, or a typist has left out its marks.
std::string bare_code(std::string_view code) {
  std::string bare = ascii_lower(without_zero_fraction(code));
  std::erase_if(bare, [](char letter) { return letter == '.' || letter == '-' || letter == ' '; });
  return bare.erase(0, bare.find_first_not_of('0'));
}

}  // namespace

std::string describe_outsider(std::string_view label, const ClassTable& table) {
  const std::vector<std::string> codes = table.codes().to_vector();
  const auto alike = std::ranges::find(codes, bare_code(label), bare_code);
  const std::string& nearest = alike != codes.end() ? *alike : nearest_name(label, codes);
  return fmt::format("the taxonomy lacks the code {}; the nearest is {}, {}", excerpt(label), excerpt(nearest),
                     excerpt(table.name_of(nearest)));
}

CodedRows::CodedRows(std::span<const CodedRow> rows, std::vector<std::string> removed) {
  std::vector<std::string_view> labels;
  std::vector<std::string_view> texts;
  std::vector<float> weights;
  for (const CodedRow& row : rows) {
    labels.push_back(row.label);
    texts.push_back(row.text);
    weights.push_back(row.weight);
  }
  labels_ = StringTable::of(labels);
  texts_ = StringTable::of(texts);
  weights_ = std::move(weights);
  std::ranges::sort(removed);
  removed.erase(std::unique(removed.begin(), removed.end()), removed.end());
  removed_ = StringTable::of(removed);
}

CodedRows CodedRows::within(const ClassTable& table, const Observer& observer) const {
  std::vector<CodedRow> kept;
  std::map<std::string_view, size_t> outsiders;
  for (size_t row = 0; row < size(); ++row) {
    if (table.find(labels_[row]) != no_id) {
      kept.push_back((*this)[row]);
    } else {
      ++outsiders[labels_[row]];
    }
  }
  if (kept.empty() && size() > 0) fail("no coded row is in the taxonomy: {}", describe_outsider(labels_[0], table));
  size_t reported = 0;
  for (const auto& [label, rows] : outsiders) {
    if (reported++ < most_reported)
      observer.warn(fmt::format("{} skipped: {}", count_of(rows, "coded row"), describe_outsider(label, table)));
  }
  if (reported > most_reported) {
    observer.warn(fmt::format("in all, {} of {} outside the taxonomy skipped", count_of(size() - kept.size(), "row"),
                              count_of(reported, "code")));
  }
  return {kept, removed_.to_vector()};
}

CodedRows CodedRows::merged() const {
  std::map<std::pair<std::string_view, std::string_view>, double> weights;
  for (size_t row = 0; row < size(); ++row) weights[{labels_[row], texts_[row]}] += weights_[row];
  std::vector<CodedRow> rows;
  rows.reserve(weights.size());
  for (const auto& [row, weight] : weights)
    rows.push_back(
        {row.first, row.second, static_cast<float>(std::min<double>(weight, std::numeric_limits<float>::max()))});
  return {rows, removed_.to_vector()};
}

void CodedRows::save(ModelWriter& writer) const {
  labels_.save(writer, "coded.labels");
  texts_.save(writer, "coded.texts");
  writer.put_array("coded.weights", weights_);
  removed_.save(writer, "coded.removed");
}

std::optional<CodedRows> CodedRows::load(const ModelReader& reader) {
  if (!reader.has("coded.weights")) return std::nullopt;
  CodedRows rows;
  rows.labels_ = StringTable::load(reader, "coded.labels");
  rows.texts_ = StringTable::load(reader, "coded.texts");
  rows.weights_ = reader.array<float>("coded.weights", rows.size());
  rows.removed_ = StringTable::load(reader, "coded.removed");
  reader.require(rows.labels_.size() == rows.size() && reader.has("classes.parents"), "coded");
  return rows;
}

}  // namespace dyad
