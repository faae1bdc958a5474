#include "core/data/cold_strings.h"

#include <zstd.h>

#include <mutex>

#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/base/strings.h"

namespace dyad {
namespace {

/// Threads compress so many strings at a time, each part as a frame of its own.
constexpr size_t strings_a_frame = size_t{1} << 16;
/// The fastest. Higher levels save a few per cent.
constexpr int compression_level = 1;

std::string frame_of(const StringTable& strings, size_t begin, size_t end) {
  std::string lines;
  for (size_t index = begin; index < end; ++index) lines.append(strings[index]).push_back('\n');
  std::string frame(ZSTD_compressBound(lines.size()), '\0');
  const size_t size = ZSTD_compress(frame.data(), frame.size(), lines.data(), lines.size(), compression_level);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  frame.resize(size);
  return frame;
}

}  // namespace

struct ColdStrings::Content {
  StringTable strings = {};
  /// Only if they were loaded.
  Array<char> frames = {};
  uint64_t bytes = 0;
  std::string path = {};
  std::once_flag is_unpacked = {};

  void unpack(size_t count) {
    require_memory(2 * static_cast<double>(bytes), "unpacking the model's texts", "the model may be damaged");
    std::string lines(bytes, '\0');
    const bool is_whole = ZSTD_decompress(lines.data(), lines.size(), frames.data(), frames.size()) == bytes;
    std::vector<std::string> found = split(lines, '\n');
    if (!is_whole || found.size() != count) fail("{}: the model is damaged (its texts cannot be unpacked)", path);
    strings = StringTable::keeping(std::move(found));
  }
};

ColdStrings::ColdStrings(StringTable strings) : size_(strings.size()), content_(std::make_shared<Content>()) {
  content_->strings = std::move(strings);
}

std::string_view ColdStrings::operator[](size_t index) const {
  if (!content_->frames.empty()) std::call_once(content_->is_unpacked, [&] { content_->unpack(size_); });
  return content_->strings[index];
}

void ColdStrings::save(ModelWriter& writer, const std::string& name) const {
  const auto put = [&](uint64_t bytes, std::string_view frames) {
    writer.put_value<uint64_t>(name + ".count", size_);
    writer.put_value(name + ".bytes", bytes);
    writer.put_text(name + ".zstd", frames);
  };
  if (!content_->frames.empty()) return put(content_->bytes, {content_->frames.data(), content_->frames.size()});
  std::vector<std::string> frames((size_ + strings_a_frame - 1) / strings_a_frame);
  uint64_t bytes = 0;
  for (size_t index = 0; index < size_; ++index) bytes += content_->strings[index].size() + 1;
  parallel_ranges(size_, strings_a_frame, [&](size_t begin, size_t end) {
    frames[begin / strings_a_frame] = frame_of(content_->strings, begin, end);
  });
  put(bytes, join(frames, ""));
}

ColdStrings ColdStrings::load(const ModelReader& reader, const std::string& name) {
  if (!reader.has(name + ".zstd")) return StringTable::load(reader, name);
  ColdStrings loaded;
  loaded.size_ = reader.value<uint64_t>(name + ".count");
  loaded.content_->bytes = reader.value<uint64_t>(name + ".bytes");
  loaded.content_->frames = reader.array<char>(name + ".zstd");
  loaded.content_->path = reader.path();
  reader.require(loaded.content_->frames.empty() == (loaded.size_ == 0), name);
  return loaded;
}

}  // namespace dyad
