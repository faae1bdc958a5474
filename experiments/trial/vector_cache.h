#pragma once

#include <filesystem>

#include "core/base/options.h"
#include "core/data/embedder.h"

namespace dyad {

/// Keeps an encoder's vectors on disk, so that the trials on one data set encode each text once. With each it keeps the
/// time that it took, so that a later trial can report what it would have taken alone.
class VectorCache final : public Embedder {
 public:
  /// `terms` are the encoder's options, with its checksum. Several processes may share the folder.
  VectorCache(const std::filesystem::path& folder, const Options& terms, std::shared_ptr<const Embedder> encoder);

  /// One call at a time.
  DenseRows embed(const StringTable& texts, const Observer& observer) const override;

  /// The time that the calls so far really took, and the time that their texts took to encode, on as many threads.
  double seconds_spent() const { return seconds_spent_; }
  double seconds_of_encoding() const { return seconds_of_encoding_; }

 private:
  std::filesystem::path folder_;
  std::shared_ptr<const Embedder> encoder_;
  mutable double seconds_spent_ = 0;
  mutable double seconds_of_encoding_ = 0;
};

}  // namespace dyad
