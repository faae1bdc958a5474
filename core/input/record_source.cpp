#include "core/input/record_source.h"

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/input/file_source.h"
#include "core/input/folder_source.h"
#include "core/input/record_splitter.h"
#include "core/input/sheet_source.h"

namespace dyad {

std::unique_ptr<RowSource> open_file(const ReadRequest& request) {
  auto bytes = std::make_unique<ByteSource>(request.path, /*may_be_zip=*/true);
  if (bytes->is_zip()) return std::make_unique<SheetSource>(request, *bytes);
  return std::make_unique<FileSource>(request, std::move(bytes));
}

RecordSource::RecordSource(ReadRequest request) : request_(std::move(request)) {
  if (std::error_code no_folder; std::filesystem::is_directory(request_.path, no_folder)) {
    rows_ = std::make_unique<FolderSource>(request_);
    return;
  }
  rows_ = open_file(request_);
}

bool RecordSource::next_block(RecordBlock& block) {
  block.text.clear();
  block.cell_ends.clear();
  block.rows.clear();
  block.counts = {};
  rows_->fill(block);
  return !block.rows.empty();
}

void RecordSource::split(RecordBlock& block) const { split_records(*rows_, request_, block); }

std::vector<std::string> RecordSource::finish(const ReadCounts& counts) const {
  const uint64_t declared = layout().declared_rows.value_or(counts.rows);
  // A blank line may be a row with no label and no feature, or none. In prediction it is answered either way.
  if (declared > counts.rows + counts.blank_lines || (declared < counts.rows && request_.purpose != Purpose::predict)) {
    fail_at(name(), 1, "the header says {}, but the file has {}", count_of(declared, "row"),
            count_of(counts.rows, "row"));
  }
  if (request_.purpose != Purpose::predict && counts.rows == counts.unlabelled) {
    fail("{}: {}", name(), counts.rows == 0 ? "the file has no rows" : "no row has a label");
  }
  std::vector<std::string> warnings;
  const auto warn = [&](uint64_t count, std::string_view noun, std::string_view what) {
    if (count > 0) warnings.push_back(fmt::format("{}: {} {}", name(), count_of(count, noun), what));
  };
  const std::string& policy = request_.layout.text("multi_label");
  warn(layout().title_lines, "line", "above the header skipped; if that is wrong, give --text-column");
  warn(counts.unlabelled + (request_.purpose == Purpose::predict ? 0 : declared - counts.rows), "row",
       policy == "set" ? "without a label skipped; if no label fits them, give --empty-sets, or the probabilities and "
                         "--precision will promise too much"
                       : "without a label skipped");
  warn(policy == "set" ? 0 : counts.multi_labelled, "row",
       policy == "each" ? "with several labels taken once for each (see --multi-label)"
                        : "with several labels given the first");
  warn(counts.legacy_lines, "line", "not in UTF-8 read as Windows-1252; if that is wrong, give --encoding");
  warn(counts.repeated_features, "feature", "repeated within a row added up");
  for (const auto& [warning, lines] : counts.notices)
    warnings.push_back(
        fmt::format("{}: line {}{}: {}", name(), lines.first, and_more(lines.count - 1, "line"), warning));
  if (request_.purpose == Purpose::predict && layout().format == Format::tsv && named_as_csv(name()) &&
      !request_.has_header())
    warnings.push_back(name() + ": no header was found, so line 1 was answered; see --header");
  return warnings;
}

}  // namespace dyad
