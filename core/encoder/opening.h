#pragma once

#include "core/encoder/encoder.h"

namespace dyad {

/// Those of the term options that are for the encoder.
Settings encoder_settings(const Options& terms);

/// The encoder that the term options name: a folder, or a model of the hub, which is downloaded if the cache lacks it.
std::shared_ptr<const Encoder> open_encoder(const Options& terms, const Observer& observer = {});

/// Whether it can be opened with no download.
bool is_on_disk(const std::string& name);

/// That of a stored model. It is opened when it is first needed, and never downloaded.
std::shared_ptr<const Embedder> stored_encoder(const Options& terms);

}  // namespace dyad
