#include "core/encoder/encoder_files.h"

#include "core/base/error.h"

namespace dyad {

EncoderFiles EncoderFiles::in(const std::filesystem::path& folder, std::string name) {
  return {std::move(name), [folder](const std::string& file) {
            std::error_code absent;
            return is_regular_file(folder / file, absent) ? std::optional(folder / file) : std::nullopt;
          }};
}

std::filesystem::path EncoderFiles::require(const std::string& file) const {
  if (const auto found = find(file)) return *found;
  fail("the encoder {} has no {}; Dyad reads models as sentence-transformers saves them, with safetensors", name, file);
}

}  // namespace dyad
