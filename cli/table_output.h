#pragma once

#include <string>

#include "core/storage/atomic_file.h"
#include "core/workbook/sheet.h"

namespace dyad::cli {

struct OutputTable {
  Sheet sheet;
  /// Its place among the rows; those above it are titles.
  size_t header;
};

/// A table's file, in the format that its name ends in. It is opened before the work, so that a bad name fails early.
class TableOutput {
 public:
  explicit TableOutput(const std::string& path);

  /// `csv_delimiter` is for a name that ends in .csv.
  void write(OutputTable table, char csv_delimiter);

 private:
  std::string path_;
  std::string ending_;
  AtomicFile file_;
};

}  // namespace dyad::cli
