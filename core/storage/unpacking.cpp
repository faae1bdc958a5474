#include "core/storage/unpacking.h"

#include <archive.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <memory>

#include "core/base/error.h"
#include "core/base/strings.h"

namespace dyad {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view gzip_signature = "\x1f\x8b";

struct PackedInput {
  ReadSome read;
  std::string name;
  std::string piece = std::string(size_t{1} << 16, '\0');

  size_t read_piece() { return read(piece.data(), piece.size()); }

  [[noreturn]] void fail_as_damaged(const char* cause) const {
    fail("{}: the compressed file is damaged or cut short ({})", name, cause == nullptr ? "bad data" : cause);
  }
};

/// libarchive reads gzip too, but does not compare its checksums.
class Gzip {
 public:
  explicit Gzip(PackedInput input) : input_(std::move(input)) {
    constexpr int with_gzip_header = 16;
    if (inflateInit2(&stream_, MAX_WBITS + with_gzip_header) != Z_OK) throw std::bad_alloc();
  }
  Gzip(const Gzip&) = delete;
  Gzip& operator=(const Gzip&) = delete;
  ~Gzip() { inflateEnd(&stream_); }

  size_t read(char* buffer, size_t size) {
    stream_.next_out = reinterpret_cast<Bytef*>(buffer);
    stream_.avail_out = size;
    while (stream_.avail_out == size && has_input()) {
      const int status = inflate(&stream_, Z_NO_FLUSH);
      if (status != Z_OK && status != Z_STREAM_END) input_.fail_as_damaged(stream_.msg);
      is_in_member_ = status == Z_OK;
      if (!is_in_member_) inflateReset(&stream_);
    }
    return size - stream_.avail_out;
  }

 private:
  bool has_input() {
    for (;; ++stream_.next_in, --stream_.avail_in) {
      if (stream_.avail_in == 0) {
        stream_.avail_in = input_.read_piece();
        stream_.next_in = reinterpret_cast<Bytef*>(input_.piece.data());
      }
      if (stream_.avail_in == 0 && is_in_member_) input_.fail_as_damaged("it ends early");
      // Zeros may pad a member.
      if (stream_.avail_in == 0 || is_in_member_ || *stream_.next_in != 0) return stream_.avail_in > 0;
    }
  }

  PackedInput input_;
  z_stream stream_{};
  bool is_in_member_ = false;
};

class Archive {
 public:
  explicit Archive(PackedInput input) : input_(std::move(input)) {
    archive* reader = reader_.get();
    if (reader == nullptr) throw std::bad_alloc();
    archive_read_support_filter_bzip2(reader);
    archive_read_support_filter_xz(reader);
    archive_read_support_filter_zstd(reader);
    archive_read_support_format_raw(reader);
    archive_read_support_format_empty(reader);
    if (archive_read_open(reader, &input_, nullptr, feed, nullptr) != ARCHIVE_OK) fail_as_damaged();
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(reader, &entry);
    is_empty_ = status == ARCHIVE_EOF;
    if (!is_empty_ && (status != ARCHIVE_OK || archive_filter_code(reader, 0) == ARCHIVE_FILTER_NONE))
      fail_as_damaged();
  }

  size_t read(char* buffer, size_t size) {
    const la_ssize_t count = is_empty_ ? 0 : archive_read_data(reader_.get(), buffer, size);
    if (count < 0) fail_as_damaged();
    return count;
  }

 private:
  static la_ssize_t feed(archive* asking, void* data, const void** bytes) {
    auto& input = *static_cast<PackedInput*>(data);
    *bytes = input.piece.data();
    try {
      return static_cast<la_ssize_t>(input.read_piece());
    } catch (const Error& error) {
      archive_set_error(asking, EIO, "%s", error.what());
      return ARCHIVE_FATAL;
    }
  }

  [[noreturn]] void fail_as_damaged() const { input_.fail_as_damaged(archive_error_string(reader_.get())); }

  PackedInput input_;
  std::unique_ptr<archive, int (*)(archive*)> reader_{archive_read_new(), archive_read_free};
  bool is_empty_ = false;
};

template <class Unpacker>
ReadSome reader_of(PackedInput input) {
  const auto unpacker = std::make_shared<Unpacker>(std::move(input));
  return [unpacker](char* buffer, size_t size) { return unpacker->read(buffer, size); };
}

}  // namespace

bool is_packed(std::string_view head) {
  const bool is_bzip2 = head.size() > 3 && head.starts_with("BZh") && is_digit(head[3]) &&
                        (head.substr(4, 6) == "1AY&SY" || head.substr(4, 6) == "\x17rE8P\x90");
  const std::array signatures = {gzip_signature, "\3757zXZ\0"sv, "\x28\xb5\x2f\xfd"sv, "\x50\x2a\x4d\x18"sv};
  return is_bzip2 || std::ranges::any_of(signatures, [&](auto start) { return head.starts_with(start); });
}

ReadSome unpacked(std::string_view head, ReadSome packed, const std::string& name) {
  return (head.starts_with(gzip_signature) ? reader_of<Gzip> : reader_of<Archive>)({std::move(packed), name});
}

}  // namespace dyad
