#pragma once

#include "core/data/key_numbering.h"
#include "core/input/corpus.h"
#include "core/input/term_reader.h"

namespace dyad {

/// Numbers terms and labels as they come, and puts them in order at the end.
class CorpusBuilder {
 public:
  uint64_t empty_rows = 0;
  uint64_t first_empty_line = 0;

  /// `source` is for messages.
  CorpusBuilder(std::string source, bool keeps_text) : source_(std::move(source)), keeps_text_(keeps_text) {}

  void add(const TermBlock& block);
  LabelledBatch build(Content content, const Options& terms) &&;

 private:
  /// The entries of some blocks. Growing one array would copy it, and for a while take twice its memory.
  struct Part {
    std::vector<uint32_t> ids;
    std::vector<float> values;
    size_t first;
  };

  void add_label(const InputRecord& record);
  Part& part_with_room(size_t entries);

  std::string source_;
  bool keeps_text_;
  KeyNumbering term_numbers_;
  KeyNumbering label_numbers_;
  std::vector<std::string> names_;
  std::vector<std::string> labels_;
  std::vector<uint32_t> row_labels_;
  /// Where each row's labels begin.
  std::vector<uint64_t> label_offsets_;
  std::vector<std::string> texts_;
  std::vector<uint64_t> offsets_ = {0};
  std::vector<Part> parts_;
};

}  // namespace dyad
