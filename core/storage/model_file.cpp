#include "core/storage/model_file.h"

#include <bit>
#include <cstring>
#include <set>

#include "core/base/array_builder.h"
#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/strings.h"

namespace dyad {
namespace {

static_assert(std::endian::native == std::endian::little, "model files are little-endian and used as they are");

constexpr std::string_view magic = "\211DYAD\r\n\032";
constexpr size_t alignment = 64;
constexpr size_t name_bytes = alignment - sizeof(uint64_t);

size_t padding_after(size_t size) { return (alignment - size % alignment) % alignment; }

template <class Number>
std::string bytes_of(Number number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

template <class Number>
Number number_at(std::string_view bytes, size_t offset) {
  Number number = 0;
  std::memcpy(&number, bytes.data() + offset, sizeof number);
  return number;
}

/// A mapping would change, or vanish, when the file is written over in place.
std::string_view read_whole(const Descriptor& file, std::shared_ptr<const void>& owner) {
  const size_t size = file.file_size();
  if (size == 0) {
    const auto content = std::make_shared<const std::string>(file.read_to_end());
    owner = content;
    return *content;
  }
  const std::shared_ptr<void> block = allocate_zeroed(size);
  owner = block;
  auto* bytes = static_cast<char*>(block.get());
  size_t filled = 0;
  while (const size_t count = file.read_some(bytes + filled, size - filled)) filled += count;
  return {bytes, filled};
}

}  // namespace

struct ModelWriter::Output {
  AtomicFile& file;
  Hasher checksum = {};

  void write_padded(std::string_view bytes) {
    const std::string padding(padding_after(bytes.size()), '\0');
    for (const std::string_view piece : {bytes, std::string_view(padding)}) {
      checksum.add(piece);
      file.write(piece);
    }
  }
};

ModelWriter::ModelWriter(AtomicFile& file) : output_(new Output{file}) {
  output_->write_padded(std::string(magic) + bytes_of(model_format_version));
}

ModelWriter::~ModelWriter() = default;

void ModelWriter::put_text(const std::string& name, std::string_view bytes) {
  if (name.size() >= name_bytes) throw std::logic_error("section name too long: " + name);
  output_->write_padded(bytes_of<uint64_t>(bytes.size()) + name);
  output_->write_padded(bytes);
}

void ModelWriter::put_names(const std::string& name, const std::vector<std::string>& names) {
  put_text(name, join(names, "\n"));
}

void ModelWriter::commit() {
  output_->file.write(bytes_of(output_->checksum.value()));
  output_->file.commit();
}

ModelReader::ModelReader(const std::string& path) : path_(path) {
  const std::string_view bytes = read_whole(Descriptor::for_reading(path), content_);
  if (!bytes.starts_with(magic)) fail("{}: not a Dyad model", path);
  if (bytes.size() < alignment + sizeof(uint64_t)) fail("{}: the model is cut short", path);
  version_ = number_at<uint32_t>(bytes, magic.size());
  if (version_ > model_format_version) {
    fail("{}: the model has format version {}, and this Dyad reads up to version {}; upgrade Dyad", path, version_,
         model_format_version);
  }
  const std::string_view body = bytes.substr(0, bytes.size() - sizeof(uint64_t));
  if (hash_bytes(body) != number_at<uint64_t>(bytes, body.size())) {
    fail("{}: the model is damaged or cut short (its checksum is wrong)", path);
  }
  require(version_ > 0 && body.size() % alignment == 0, "header");
  find_sections(body.substr(alignment));
}

void ModelReader::find_sections(std::string_view body) {
  while (!body.empty()) {
    const auto size = number_at<uint64_t>(body, 0);
    const std::string_view field = body.substr(sizeof size, name_bytes);
    body.remove_prefix(alignment);
    require(size <= body.size(), "section table");
    require(sections_.emplace(field.substr(0, field.find('\0')), body.substr(0, size)).second, "section table");
    body.remove_prefix(size + padding_after(size));
  }
}

std::string_view ModelReader::text(const std::string& name) const {
  const auto found = sections_.find(name);
  require(found != sections_.end(), name);
  return found->second;
}

std::vector<std::string> ModelReader::names(const std::string& name) const {
  std::vector<std::string> found = split(text(name), '\n');
  require(std::set(found.begin(), found.end()).size() == found.size(), name);
  return found;
}

void ModelReader::fail_to_know(std::string_view kind, std::string_view name) const {
  fail("{}: this Dyad does not have the model's {}, {}", path_, kind, excerpt(name));
}

void ModelReader::require(bool condition, std::string_view section) const {
  if (!condition) fail("{}: the model is damaged ('{}' is missing or invalid)", path_, section);
}

}  // namespace dyad
