#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/base/array.h"
#include "core/storage/atomic_file.h"

// The container of every model: named, aligned arrays under one checksum. docs/model-format.md has the layout.
namespace dyad {

inline constexpr uint32_t model_format_version = 2;

/// Streams sections to a file. Each part of a model writes its own, so no central function knows them all.
class ModelWriter {
 public:
  explicit ModelWriter(AtomicFile& file);
  ModelWriter(const ModelWriter&) = delete;
  ModelWriter& operator=(const ModelWriter&) = delete;
  ~ModelWriter();

  void put_text(const std::string& name, std::string_view bytes);

  /// Distinct names, none empty and none with a line end.
  void put_names(const std::string& name, const std::vector<std::string>& names);

  /// The items must have no padding, whose bytes would differ from run to run.
  template <class Items>
  void put_array(const std::string& name, const Items& items) {
    static_assert(std::is_trivially_copyable_v<std::remove_reference_t<decltype(*items.data())>>);
    put_text(name, {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(*items.data())});
  }

  template <class T>
  void put_value(const std::string& name, const T& value) {
    put_array(name, std::span(&value, 1));
  }

  /// Appends the checksum and gives the file its name.
  void commit();

 private:
  struct Output;
  std::unique_ptr<Output> output_;
};

/// Reads a model file whole and checks its checksum. Arrays point into that one copy.
class ModelReader {
 public:
  explicit ModelReader(const std::string& path);

  bool has(const std::string& name) const { return sections_.contains(name); }
  std::string_view text(const std::string& name) const;
  std::vector<std::string> names(const std::string& name) const;

  template <class T>
  Array<T> array(const std::string& name) const {
    const std::string_view bytes = text(name);
    require(bytes.size() % sizeof(T) == 0, name);
    return {{reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)}, content_};
  }

  template <class T>
  Array<T> array(const std::string& name, size_t size) const {
    Array<T> items = array<T>(name);
    require(items.size() == size, name);
    return items;
  }

  template <class T>
  T value(const std::string& name) const {
    return array<T>(name, 1)[0];
  }

  /// A right checksum does not make a file sane, so loaders check whatever they will index by.
  void require(bool condition, std::string_view section) const;

  /// For a method, a feature or the like that the file names and this program lacks.
  [[noreturn]] void fail_to_know(std::string_view kind, std::string_view name) const;

  const std::string& path() const { return path_; }
  uint32_t version() const { return version_; }

 private:
  void find_sections(std::string_view body);

  std::string path_;
  uint32_t version_ = 0;
  std::shared_ptr<const void> content_;
  std::map<std::string, std::string_view> sections_;
};

}  // namespace dyad
