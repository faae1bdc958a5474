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

std::string text_of(const std::string& path) {
  std::string text;
  for (TextSource source(path); source.append_to(text);) {
    if (text.size() > limits::row_bytes / 4)
      fail("{}: the file is longer than {}", path, format_bytes(limits::row_bytes / 4));
  }
  if (text.find('\0') != std::string::npos || text.starts_with("%PDF-")) fail("{}: this is not a text file", path);
  return text;
}

}  // namespace

FolderSource::FolderSource(const ReadRequest& request) : folder_(request.path), layout_(folder_layout(request)) {
  try {
    std::vector<fs::path> above;
    list_files(folder_, {}, above, files_);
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

std::array<std::string, 3> FolderSource::cells_of(size_t row) const {
  const fs::path& file = files_[row];
  std::array<std::string, 3> cells = {file.parent_path(), text_of(folder_ / file), file};
  for (std::string& cell : cells) {
    repair_legacy_lines(cell);
    std::replace(cell.begin(), cell.end(), '\n', ' ');
  }
  return cells;
}

bool FolderSource::next_block(RecordBlock& block) {
  block.text.clear();
  block.cell_ends.clear();
  block.first_line = next_ + 1;
  for (; next_ < files_.size() && block.text.size() < RecordBlock::usual_bytes; ++next_) {
    for (const std::string& cell : cells_of(next_)) {
      block.text += trim(cell);
      block.cell_ends.push_back(block.text.size());
    }
  }
  block.position = next_;
  return !block.cell_ends.empty();
}

void FolderSource::for_each_row(RecordBlock& block, const Visit& visit) const {
  std::vector<std::string_view> cells;
  uint64_t line = block.first_line;
  size_t start = 0;
  for (const size_t end : block.cell_ends) {
    cells.push_back(std::string_view(block.text).substr(start, end - start));
    start = end;
    if (cells.size() < layout_.columns.size()) continue;
    visit(line++, cells);
    cells.clear();
  }
}

}  // namespace dyad
