#pragma once

#include "core/base/options.h"
#include "core/base/pool.h"
#include "core/data/embedder.h"
#include "core/encoder/forward_pass.h"
#include "core/encoder/piece_tokeniser.h"

namespace dyad {

/// A sentence-transformers model of the BERT family, run in this process.
class Encoder final : public Embedder {
 public:
  /// Of the term options `terms` it reads those that begin with "encoder_". Throws if the files are damaged, if Dyad
  /// cannot run them, or if they lack the checksum that is asked for.
  Encoder(const EncoderFiles& files, const Options& terms) : Encoder(files, EncoderConfig::read(files), terms) {}

  DenseRows embed(const StringTable& texts, const Observer& observer) const override;

  /// With the prefix, and cut to length.
  std::vector<uint32_t> tokens_of(std::string_view text) const;

  /// The options that give these same vectors again, or an error: nothing is left to be worked out from the name.
  Settings settings() const;

 private:
  struct Sources;

  Encoder(const EncoderFiles& files, const EncoderConfig& config, const Options& terms);
  Encoder(const Sources& sources, const EncoderConfig& config, const Options& terms);

  std::string name_;
  std::string checksum_;
  std::string prefix_;
  size_t most_tokens_;
  bool is_in_bytes_;
  bool lowers_case_;
  double inner_share_;
  PieceTokeniser tokeniser_;
  Bert bert_;
  mutable Pool<ForwardPass> passes_;
};

}  // namespace dyad
