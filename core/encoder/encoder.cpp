#include "core/encoder/encoder.h"

#include "core/base/array_builder.h"
#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/parallel.h"
#include "core/base/strings.h"
#include "core/base/unicode.h"
#include "core/encoder/hub.h"
#include "core/encoder/rounding.h"
#include "core/storage/mapped_file.h"

namespace dyad {
namespace {

/// With the text that goes over this, a pass mostly fills two tiles. More would leave the cache.
constexpr size_t tokens_a_pass = 7 * tile_tokens / 4;
/// The tokens of so many texts are held at once.
constexpr size_t texts_a_round = 8192;
constexpr size_t texts_a_task = 64;
/// The two marks, and a piece between them.
constexpr size_t fewest_tokens = 3;
constexpr std::string_view no_prefix = "none";

/// E5's models were trained with a prefix that only their README states.
bool is_named_as_e5(const std::string& name) {
  // The hub's cache has the name two folders above the files.
  const std::filesystem::path folder = (std::filesystem::path(name) / "").parent_path();
  const bool is_snapshot = folder.parent_path().filename() == "snapshots";
  const std::string own = (is_snapshot ? folder.parent_path().parent_path() : folder).filename();
  const std::vector<std::string> parts = split(replace_all(ascii_lower(own), "_", "-"), '-');
  const auto is_e5 = [](const std::string& word, const std::string& size) {
    return word == "e5" && (size == "small" || size == "base" || size == "large");
  };
  return std::ranges::adjacent_find(parts, is_e5) != parts.end();
}

/// Without the space that follows it.
std::string prefix_of(const std::string& name, const EncoderConfig& config, const std::string& asked) {
  if (asked == no_prefix) return "";
  std::string prefix = asked.empty() ? config.prefix : asked;
  if (prefix.empty() && is_named_as_e5(name)) prefix = "query:";
  if (!prefix.empty() && !config.pools_prefix)
    fail("the encoder {} keeps its prefix out of the pooling, which is not supported", name);
  std::ranges::replace_if(prefix, is_blank, ' ');
  return std::string(trim(prefix));
}

size_t length_of(const EncoderConfig& config, size_t asked) {
  if (asked > 0 && (asked < fewest_tokens || asked > config.positions))
    fail("this encoder reads from {} to {} tokens, and not {}", fewest_tokens, config.positions, asked);
  return asked > 0 ? asked : config.most_tokens;
}

/// Where each pass's texts begin, and last their number.
std::vector<size_t> plan_passes(std::span<const Tokens> texts, size_t most_tokens) {
  std::vector<size_t> starts = {0};
  size_t tokens = 0;
  for (size_t text = 0; text < texts.size(); ++text) {
    tokens += texts[text].size();
    if (tokens < most_tokens && text + 1 < texts.size()) continue;
    starts.push_back(text + 1);
    tokens = 0;
  }
  return starts;
}

}  // namespace

/// The two large files, checked against the checksum before anything is made of them.
struct Encoder::Sources {
  std::string name;
  std::string tokeniser_path;
  std::string tokeniser;
  std::string weights_path;
  Array<char> weights;
  std::string checksum;

  Sources(const EncoderFiles& files, const EncoderConfig& config, const std::string& wanted)
      : name(files.name),
        tokeniser_path(files.require("tokenizer.json")),
        tokeniser(read_file(tokeniser_path)),
        weights_path(files.require(weights_file)),
        weights(map_file(weights_path)) {
    Hasher hasher;
    hasher.add(config.describe());
    hasher.add(tokeniser);
    hasher.add({weights.data(), weights.size()});
    checksum = fmt::format("{:016x}", hasher.value());
    if (checksum == wanted) return;
    require_as_downloaded(weights_path);
    if (wanted.empty()) return;
    // It throws with the cause, if it can tell one.
    const Safetensors whole(weights, weights_path);
    fail(
        "the encoder {} is not the one that is needed, or is damaged: its checksum is {}, and not {}. Give the right "
        "one with --encoder, or train again",
        name, checksum, printable(wanted));
  }
};

Encoder::Encoder(const EncoderFiles& files, const EncoderConfig& config, const Options& terms)
    : Encoder(Sources(files, config, terms.text("encoder_checksum")), config, terms) {}

Encoder::Encoder(const Sources& sources, const EncoderConfig& config, const Options& terms)
    : name_(sources.name),
      checksum_(sources.checksum),
      prefix_(prefix_of(name_, config, terms.text("encoder_prefix"))),
      most_tokens_(length_of(config, terms.integer("encoder_tokens"))),
      is_in_bytes_(terms.text("encoder_bits") == "8"),
      lowers_case_(terms.text("encoder_case") == "lower"),
      inner_share_(terms.real("encoder_inner_share")),
      tokeniser_(PieceTokeniser::parse(sources.tokeniser, sources.tokeniser_path, config.vocabulary)),
      bert_(config, Safetensors(sources.weights, sources.weights_path)) {
  if (is_in_bytes_) round_to_bytes(bert_, tokeniser_);
}

Settings Encoder::settings() const {
  return {{"encoder", name_},
          {"encoder_case", lowers_case_ ? "lower" : "keep"},
          {"encoder_checksum", checksum_},
          {"encoder_inner_share", fmt::format("{}", inner_share_)},
          {"encoder_prefix", prefix_.empty() ? std::string(no_prefix) : prefix_},
          {"encoder_tokens", std::to_string(most_tokens_)}};
}

std::vector<uint32_t> Encoder::tokens_of(std::string_view text) const {
  const auto lowered = [](std::string_view given) { return utf8_of(lower_each(letters_of(given))); };
  std::string whole = lowers_case_ ? lowered(text) : std::string(text);
  if (!prefix_.empty()) whole = fmt::format("{} {}", prefix_, whole);
  if (bert_.config.lowers_case) whole = lowered(whole);
  return tokeniser_.tokens_of(whole, most_tokens_);
}

DenseRows Encoder::embed(const StringTable& texts, const Observer& observer) const {
  const size_t width = bert_.config.width;
  ArrayBuilder<float> vectors(texts.size() * width);
  Progress progress(observer, "encoding", texts.size());
  for (size_t first = 0; first < texts.size(); first += texts_a_round) {
    std::vector<Tokens> tokens(std::min(texts_a_round, texts.size() - first));
    parallel_for(tokens.size(), texts_a_task, [&](size_t text) { tokens[text] = tokens_of(texts[first + text]); });
    // Whole numbers add up alike in any order. Floats do not, so there each text has a pass of its own.
    const std::vector<size_t> starts = plan_passes(tokens, is_in_bytes_ ? tokens_a_pass : 1);
    parallel_for(starts.size() - 1, 1, [&](size_t pass) {
      const size_t count = starts[pass + 1] - starts[pass];
      passes_.borrow(bert_)->run(std::span(tokens).subspan(starts[pass], count), static_cast<float>(inner_share_),
                                 &vectors[(first + starts[pass]) * width]);
      progress.advance(count);
    });
  }
  if (!are_finite(vectors.span())) fail("the encoder {} is damaged: it gives values that are not finite", name_);
  return {std::move(vectors).build(), width};
}

}  // namespace dyad
