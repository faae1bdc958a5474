#include "core/input/byte_source.h"

#include <array>

#include "core/base/error.h"
#include "core/input/limits.h"

namespace dyad {
namespace {

constexpr size_t longest_signature = 32;
constexpr std::string_view zip_signature = "PK\3\4";

constexpr std::array<std::pair<std::string_view, std::string_view>, 5> foreign_signatures = {{
    {zip_signature, "a zip archive or an Office file, where text is expected"},
    {"\xD0\xCF\x11\xE0", "an Excel 97 workbook, or an Office file with a password; save it as xlsx, with none"},
    {"PAR1\x15", "a Parquet file; write it as CSV or JSON Lines"},
    {{"ARROW1\0", 7}, "an Arrow or Feather file; write it as CSV or JSON Lines"},
    {"version https://git-lfs", "a Git LFS pointer, not the data; run 'git lfs pull'"},
}};

}  // namespace

ByteSource::ByteSource(const std::string& path, bool may_be_zip) : file_(Descriptor::for_reading(path)) {
  read_ = [this](char* buffer, size_t size) {
    const size_t count = file_.read_some(buffer, size);
    position_ += count;
    return count;
  };
  std::string head = peek();
  for (size_t layer = 0; layer < limits::packings && is_packed(head); ++layer) {
    read_ = unpacked(head, std::move(read_), file_.name());
    head = peek();
  }
  is_zip_ = may_be_zip && head.starts_with(zip_signature);
  for (const auto& [signature, what] : foreign_signatures) {
    if (!is_zip_ && head.starts_with(signature)) fail("{}: this is {}", file_.name(), what);
  }
}

std::string ByteSource::peek() {
  std::string head;
  // No signature holds a newline, and a slow pipe may send nothing after a short first line.
  while (head.size() < longest_signature && head.find('\n') == std::string::npos && append_to(head, 1 << 14)) {
  }
  read_ = [unread = head, rest = std::move(read_)](char* buffer, size_t size) mutable {
    const size_t count = unread.copy(buffer, size);
    unread.erase(0, count);
    return count > 0 ? count : rest(buffer, size);
  };
  return head;
}

bool ByteSource::append_to(std::string& buffer, size_t most) {
  const size_t start = buffer.size();
  buffer.resize(start + most);
  buffer.resize(start + read_(&buffer[start], most));
  delivered_ += buffer.size() - start;
  if (delivered_ > limits::decompressed_bytes(position_)) {
    fail("{}: it unpacks to over 500 times its size, as no real data does; if that is right, unpack it first",
         file_.name());
  }
  return buffer.size() > start;
}

}  // namespace dyad
