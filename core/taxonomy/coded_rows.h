#pragma once

#include <optional>

#include "core/base/observer.h"
#include "core/data/class_table.h"

namespace dyad {

struct CodedRow {
  std::string_view label;
  std::string_view text;
  float weight = 1;
};

/// The rows that people coded, as text. With its taxonomy they are all that a model was trained on. Immutable.
class CodedRows {
 public:
  CodedRows() = default;
  /// `removed` are the codes that are no answers, whatever the taxonomy says.
  CodedRows(std::span<const CodedRow> rows, std::vector<std::string> removed);

  size_t size() const { return texts_.size(); }
  CodedRow operator[](size_t row) const { return {labels_[row], texts_[row], weights_[row]}; }
  const StringTable& removed() const { return removed_; }

  /// Without the rows whose labels the table lacks, which are reported. Throws if it lacks them all.
  CodedRows within(const ClassTable& table, const Observer& observer) const;
  /// Sorted, with equal rows as one of their whole weight.
  CodedRows merged() const;

  void save(ModelWriter& writer) const;
  static std::optional<CodedRows> load(const ModelReader& reader);

 private:
  StringTable labels_;
  StringTable texts_;
  Array<float> weights_;
  StringTable removed_;
};

/// Says that the table lacks the label, and which code is nearest.
std::string describe_outsider(std::string_view label, const ClassTable& table);

}  // namespace dyad
