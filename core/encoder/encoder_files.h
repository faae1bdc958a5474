#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

namespace dyad {

inline constexpr const char* weights_file = "model.safetensors";

/// Where the files of a sentence-transformers model are.
struct EncoderFiles {
  /// For messages.
  std::string name;
  /// Takes a name within the model, such as "config.json". It may download the file.
  std::function<std::optional<std::filesystem::path>(const std::string&)> find;

  static EncoderFiles in(const std::filesystem::path& folder, std::string name);

  /// Throws if there is no such file.
  std::filesystem::path require(const std::string& file) const;
};

}  // namespace dyad
