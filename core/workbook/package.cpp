#include "core/workbook/package.h"

#include <archive.h>
#include <archive_entry.h>

#include <filesystem>
#include <memory>

#include "core/workbook/xml.h"

namespace dyad {

Package::Package(std::string_view zip, Allowance allowance) {
  const std::unique_ptr<archive, int (*)(archive*)> reader(archive_read_new(), archive_read_free);
  if (reader == nullptr) throw std::bad_alloc();
  const auto require = [&](bool is_sound) {
    if (is_sound) return;
    const char* cause = archive_error_string(reader.get());
    fail("the workbook or zip archive is damaged or cut short ({})", printable(trim(cause == nullptr ? "" : cause)));
  };
  archive_read_support_format_zip_seekable(reader.get());
  require(archive_read_open_memory(reader.get(), zip.data(), zip.size()) == ARCHIVE_OK);
  std::string piece(size_t{1} << 16, '\0');
  archive_entry* entry = nullptr;
  for (int status = 0; (status = archive_read_next_header(reader.get(), &entry)) != ARCHIVE_EOF;) {
    // A name that is not ASCII gives a warning.
    require(status >= ARCHIVE_WARN);
    const char* path = archive_entry_pathname(entry);
    const std::string name = ascii_lower(path == nullptr ? "" : path);
    if (!name.ends_with(".xml") && !name.ends_with(".rels")) continue;
    std::string& part = parts_[name];
    while (const la_ssize_t count = archive_read_data(reader.get(), piece.data(), piece.size())) {
      require(count > 0);
      allowance.take_bytes(count);
      part.append(piece, 0, count);
    }
  }
}

std::vector<Relation> Package::relations_of(const std::string& part) {
  const std::filesystem::path folder = std::filesystem::path(part).parent_path();
  const std::string list = folder / "_rels" / (std::filesystem::path(part).filename().native() + ".rels");
  std::vector<Relation> relations;
  if (peek(list).empty()) return relations;
  for_each_element(take(list), [&](const XmlElement& element) {
    if (element.name != "Relationship") return;
    const std::string_view type = element.attribute("Type");
    const std::filesystem::path target = (folder / element.attribute("Target")).lexically_normal().relative_path();
    relations.push_back({std::string(element.attribute("Id")), std::string(type.substr(type.rfind('/') + 1)),
                         ascii_lower(target.native())});
  });
  return relations;
}

std::string_view Package::peek(const std::string& part) const {
  const auto found = parts_.find(part);
  return found == parts_.end() ? std::string_view() : found->second;
}

std::string Package::take(const std::string& part) {
  const auto taken = parts_.extract(part);
  if (taken.empty()) fail_as_damaged(fmt::format("it lacks its part {}", excerpt(part)));
  return std::move(taken.mapped());
}

}  // namespace dyad
