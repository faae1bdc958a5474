#include "core/input/byte_source.h"

#include <archive.h>

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/input/limits.h"

namespace dyad {
namespace {

using namespace std::string_view_literals;

constexpr size_t longest_signature = 10;

bool is_compressed(std::string_view head) {
  const bool bzip2 = head.size() >= longest_signature && head.starts_with("BZh") && is_digit(head[3]) &&
                     (head.substr(4, 6) == "1AY&SY" || head.substr(4, 6) == "\x17rE8P\x90");
  const std::array signatures = {"\x1f\x8b"sv, "\3757zXZ\0"sv, "\x28\xb5\x2f\xfd"sv, "\x50\x2a\x4d\x18"sv};
  return bzip2 ||
         std::any_of(signatures.begin(), signatures.end(), [&](auto start) { return head.starts_with(start); });
}

}  // namespace

ByteSource::ByteSource(const std::string& path)
    : file_(Descriptor::for_reading(path)), file_size_(file_.file_size()), decompressor_(nullptr, archive_read_free) {
  std::array<char, 1 << 14> head;
  // No signature holds a newline, and a slow pipe may send nothing after a short first line.
  while (peeked_.size() < longest_signature && peeked_.find('\n') == std::string::npos) {
    const size_t count = file_.read_some(head.data(), head.size());
    if (count == 0) break;
    peeked_.append(head.data(), count);
  }
  if (peeked_.starts_with("PK\3\4")) {
    fail("{}: this is a zip archive or a workbook; unpack it, or save the sheet as CSV", name());
  }
  if (is_compressed(peeked_)) open_decompressor();
}

size_t ByteSource::read_raw(char* buffer, size_t size) {
  size_t count = peeked_.copy(buffer, size);
  peeked_.erase(0, count);
  if (count == 0) count = file_.read_some(buffer, size);
  position_ += count;
  return count;
}

void ByteSource::open_decompressor() {
  decompressor_.reset(archive_read_new());
  archive* reader = decompressor_.get();
  if (reader == nullptr) throw std::bad_alloc();
  archive_read_support_filter_gzip(reader);
  archive_read_support_filter_bzip2(reader);
  archive_read_support_filter_xz(reader);
  archive_read_support_filter_zstd(reader);
  archive_read_support_format_raw(reader);
  archive_read_support_format_empty(reader);
  compressed_.resize(size_t{1} << 16);
  const auto feed = [](archive* asking, void* self, const void** bytes) -> la_ssize_t {
    auto& source = *static_cast<ByteSource*>(self);
    *bytes = source.compressed_.data();
    try {
      return static_cast<la_ssize_t>(source.read_raw(source.compressed_.data(), source.compressed_.size()));
    } catch (const Error& error) {
      archive_set_error(asking, EIO, "%s", error.what());
      return ARCHIVE_FATAL;
    }
  };
  if (archive_read_open(reader, this, nullptr, feed, nullptr) != ARCHIVE_OK) fail_to_decompress();
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(reader, &entry);
  if (status == ARCHIVE_EOF) {
    decompressor_.reset();
  } else if (status != ARCHIVE_OK || archive_filter_code(reader, 0) == ARCHIVE_FILTER_NONE) {
    fail_to_decompress();
  }
}

void ByteSource::fail_to_decompress() const {
  const char* cause = archive_error_string(decompressor_.get());
  fail("{}: the compressed file is damaged or cut short ({})", name(), cause == nullptr ? "bad data" : cause);
}

bool ByteSource::append_to(std::string& buffer, size_t most) {
  const size_t start = buffer.size();
  buffer.resize(start + most);
  const la_ssize_t count = decompressor_ ? archive_read_data(decompressor_.get(), &buffer[start], most)
                                         : static_cast<la_ssize_t>(read_raw(&buffer[start], most));
  if (count < 0) fail_to_decompress();
  buffer.resize(start + count);
  if ((delivered_ += count) > limits::decompressed_bytes(position_))
    fail("{}: it unpacks to over 500 times its size, as no real data does; if that is right, unpack it first", name());
  return count > 0;
}

}  // namespace dyad
