#pragma once

#include "core/base/observer.h"
#include "core/encoder/encoder_files.h"

// Hugging Face's hub, and the cache that Dyad shares with its other clients.
namespace dyad {

/// Whether it has the form of a model's name there: OWNER/MODEL, or MODEL alone for one of sentence-transformers.
bool is_hub_name(std::string_view name);

/// Absent unless the cache has the model. Nothing is downloaded.
std::optional<EncoderFiles> find_in_cache(const std::string& name);

/// Files that are downloaded into the cache as they are asked for. Throws if HF_HUB_OFFLINE forbids it. The observer
/// must outlive the result.
EncoderFiles fetch_from_hub(const std::string& name, const Observer& observer);

/// The cache names a large file by its SHA-256. This throws if `file` is such a one, and has another.
void require_as_downloaded(const std::filesystem::path& file);

}  // namespace dyad
