#include "core/input/folder_source.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/input/limits.h"
#include "core/input/text_source.h"

namespace dyad {
namespace {

namespace fs = std::filesystem;

bool is_hidden(const std::string& name) {
  return name.starts_with('.') || name.starts_with("~$") || name == "__MACOSX" || ascii_lower(name) == "thumbs.db" ||
         ascii_lower(name) == "desktop.ini";
}

void list_files(const fs::path& folder, const fs::path& inside, std::vector<fs::path>& above,
                std::vector<fs::path>& files) {
  const fs::path here = canonical(folder / inside);
  if (std::find(above.begin(), above.end(), here) != above.end())
    fail("{}: this link leads back to a folder above it", (folder / inside).native());
  above.push_back(here);
  for (const fs::directory_entry& entry : fs::directory_iterator(here)) {
    const fs::path name = entry.path().filename();
    if (is_hidden(name)) continue;
    if (entry.is_directory()) {
      list_files(folder, inside / name, above, files);
    } else if (entry.is_regular_file()) {
      files.push_back(inside / name);
    } else {
      fail("{}: this is neither a file nor a folder", (folder / inside / name).native());
    }
  }
  above.pop_back();
}

std::string text_of(const std::string& path, const std::string& encoding, ReadCounts& counts) {
  std::string text;
  TextSource source(path, encoding);
  while (source.append_to(text)) {
    if (text.size() > limits::row_bytes / 4)
      fail("{}: the file is longer than {}", path, format_bytes(limits::row_bytes / 4));
  }
  if (text.find('\0') != std::string::npos || text.starts_with("%PDF-")) fail("{}: this is not a text file", path);
  counts.legacy_lines += source.legacy_lines();
  return text;
}

}  // namespace

FolderSource::FolderSource(const ReadRequest& request) : request_(request) {
  if (request.content == Content::vectors)
    fail("{}: this is a folder of texts, but the model was trained on LIBSVM vectors", request.path);
  const bool gives_only_id = request.given_columns().empty() || request.given_columns() == "file";
  if (request.layout.text("format") != "auto" || !gives_only_id)
    fail("{}: this is a folder, which has no format and no columns but --id-column file", request.path);
  try {
    std::vector<fs::path> above;
    list_files(request.path, {}, above, files_);
  } catch (const fs::filesystem_error& error) {
    fail("cannot read {}: {}", error.path1().native(), error.code().message());
  }
  std::sort(files_.begin(), files_.end());
  const auto has_classes_in = [&](const char* part) {
    return std::any_of(files_.begin(), files_.end(), [&](const fs::path& file) {
      return file.parent_path().has_parent_path() && ascii_lower(file.begin()->native()).ends_with(part);
    });
  };
  if (has_classes_in("train") && has_classes_in("test"))
    fail("{}: this holds a training and a test folder; name one of them", request.path);
}

std::array<std::string, 3> FolderSource::cells_of(size_t row, ReadCounts& counts) const {
  const fs::path& file = files_[row];
  std::array<std::string, 3> cells = {"", text_of(request_.path / file, request_.layout.text("encoding"), counts), ""};
  Decoder of_names("", "");
  of_names.append_lines(file.parent_path().native(), cells[0]);
  of_names.append_lines(file.native(), cells[2]);
  for (std::string& cell : cells) std::ranges::replace(cell, '\n', ' ');
  return cells;
}

void FolderSource::fill(RecordBlock& block) {
  while (next_ < files_.size() && block.text.size() < RecordBlock::usual_bytes &&
         block.rows.size() < request_.block_rows) {
    for (const std::string& cell : cells_of(next_, block.counts)) {
      block.text += trim(cell);
      block.end_cell();
    }
    block.end_row(block.position = ++next_);
  }
}

}  // namespace dyad
