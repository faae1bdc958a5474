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

}  // namespace

FolderSource::FolderSource(const fs::path& folder) : folder_(folder) {
  try {
    std::vector<fs::path> above;
    list_files(folder, {}, above, files_);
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
    fail("{}: this holds a training and a test folder; name one of them", folder.native());
}

bool FolderSource::append_to(std::string& buffer) {
  if (next_ == files_.size()) return false;
  const fs::path& file = files_[next_++];
  const std::string path = folder_ / file;
  std::string text;
  for (TextSource source(path); source.append_to(text);) {
    if (text.size() > limits::row_bytes / 4)
      fail("{}: the file is longer than {}", path, format_bytes(limits::row_bytes / 4));
  }
  if (text.find('\0') != std::string::npos || text.starts_with("%PDF-")) fail("{}: this is not a text file", path);
  for (std::string cell : {file.parent_path().native(), text, file.native()}) {
    repair_legacy_lines(cell);
    std::replace(cell.begin(), cell.end(), '\n', ' ');
    buffer.append(1, '"').append(replace_all(cell, "\"", "\"\"")).append("\",");
  }
  buffer.back() = '\n';
  return true;
}

}  // namespace dyad
