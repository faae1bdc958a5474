#include "core/encoder/opening.h"

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/encoder/hub.h"
#include "core/input/read_options.h"

namespace dyad {
namespace {

std::optional<EncoderFiles> find_on_disk(const std::string& name) {
  if (std::error_code absent; std::filesystem::is_directory(name, absent)) {
    // A model must find it from any working folder.
    const std::filesystem::path folder = std::filesystem::absolute(name).lexically_normal();
    return EncoderFiles::in(folder, folder);
  }
  return is_hub_name(name) ? find_in_cache(name) : std::nullopt;
}

class StoredEncoder final : public Embedder {
 public:
  explicit StoredEncoder(Options terms) : terms_(std::move(terms)) {}

  DenseRows embed(const StringTable& texts, const Observer& observer) const override {
    return opened().embed(texts, observer);
  }

 private:
  const Encoder& opened() const {
    const std::lock_guard lock(mutex_);
    if (encoder_) return *encoder_;
    const std::string& name = terms_.text("encoder");
    const std::optional<EncoderFiles> files = find_on_disk(name);
    if (!files) {
      fail(
          "the model needs the encoder {}, which is not on this machine; give --encoder with its folder, or with its "
          "name to download it",
          printable(name));
    }
    return encoder_.emplace(*files, terms_);
  }

  Options terms_;
  mutable std::mutex mutex_;
  mutable std::optional<Encoder> encoder_;
};

}  // namespace

Settings encoder_settings(const Options& terms) { return settings_among(terms.settings(), encoder_option_specs()); }

std::shared_ptr<const Encoder> open_encoder(const Options& terms, const Observer& observer) {
  const std::string& name = terms.text("encoder");
  const std::optional<EncoderFiles> files = find_on_disk(name);
  if (!files && (!is_hub_name(name) || std::filesystem::exists(name)))
    fail("the encoder '{}' is neither a folder nor a name such as sentence-transformers/all-MiniLM-L6-v2",
         printable(name));
  return std::make_shared<Encoder>(files ? *files : fetch_from_hub(name, observer), terms);
}

bool is_on_disk(const std::string& name) { return find_on_disk(name).has_value(); }

std::shared_ptr<const Embedder> stored_encoder(const Options& terms) { return std::make_shared<StoredEncoder>(terms); }

}  // namespace dyad
