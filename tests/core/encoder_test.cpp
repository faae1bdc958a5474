#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "core/base/parallel.h"
#include "core/base/strings.h"
#include "core/encoder/opening.h"
#include "core/input/read_options.h"
#include "tests/support/files.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/property.h"
#include "tests/support/tiny_encoder.h"

namespace dyad::testing {
namespace {

using Vector = std::vector<double>;
using States = std::vector<Vector>;

/// BERT as its paper gives it, in doubles.
class PlainBert {
 public:
  explicit PlainBert(const TinyEncoder& tiny) : tensors_(tiny.tensors) {}

  States states_of(const std::vector<uint32_t>& tokens, size_t layers = TinyEncoder::layers) const {
    States states;
    for (const uint32_t token : tokens) {
      const Vector rest = sum(row("embeddings.position_embeddings.weight", states.size()),
                              row("embeddings.token_type_embeddings.weight", 0));
      states.push_back(norm("embeddings", sum(row("embeddings.word_embeddings.weight", token), rest)));
    }
    for (size_t layer = 0; layer < layers; ++layer) {
      const std::string start = "encoder.layer." + std::to_string(layer);
      const States mixed = attend(start + ".attention.self", states);
      for (size_t token = 0; token < states.size(); ++token) {
        const Vector middle = norm(start + ".attention.output",
                                   sum(states[token], linear(start + ".attention.output.dense", mixed[token])));
        Vector inner = linear(start + ".intermediate.dense", middle);
        for (double& value : inner) value *= std::erfc(-value / std::sqrt(2)) / 2;
        states[token] = norm(start + ".output", sum(middle, linear(start + ".output.dense", inner)));
      }
    }
    return states;
  }

 private:
  static Vector sum(Vector left, const Vector& right) {
    for (size_t at = 0; at < left.size(); ++at) left[at] += right[at];
    return left;
  }

  Vector row(const std::string& name, size_t number) const {
    const TinyEncoder::Matrix& matrix = tensors_.at(name);
    const float* first = &matrix.values[number * matrix.columns];
    return {first, first + matrix.columns};
  }

  Vector linear(const std::string& part, const Vector& input) const {
    Vector output = row(part + ".bias", 0);
    const float* weights = tensors_.at(part + ".weight").values.data();
    for (size_t at = 0; at < output.size(); ++at)
      output[at] = std::inner_product(input.begin(), input.end(), weights + at * input.size(), output[at]);
    return output;
  }

  Vector norm(const std::string& part, Vector values) const {
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / TinyEncoder::width;
    for (double& value : values) value -= mean;
    const double variance = std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / TinyEncoder::width;
    const Vector gains = row(part + ".LayerNorm.weight", 0);
    for (size_t at = 0; at < values.size(); ++at) values[at] *= gains[at] / std::sqrt(variance + 1e-12);
    return sum(values, row(part + ".LayerNorm.bias", 0));
  }

  States attend(const std::string& part, const States& states) const {
    constexpr size_t head_width = TinyEncoder::width / TinyEncoder::heads;
    States keys;
    States values;
    for (const Vector& state : states) {
      keys.push_back(linear(part + ".key", state));
      values.push_back(linear(part + ".value", state));
    }
    States mixed(states.size(), Vector(TinyEncoder::width));
    for (size_t token = 0; token < states.size(); ++token) {
      const Vector query = linear(part + ".query", states[token]);
      for (size_t start = 0; start < TinyEncoder::width; start += head_width) {
        double total = 0;
        for (size_t other = 0; other < states.size(); ++other) {
          const double score = std::inner_product(&query[start], &query[start] + head_width, &keys[other][start], 0.0);
          const double weight = std::exp(score / std::sqrt(head_width));
          total += weight;
          for (size_t at = start; at < start + head_width; ++at) mixed[token][at] += weight * values[other][at];
        }
        for (size_t at = start; at < start + head_width; ++at) mixed[token][at] /= total;
      }
    }
    return mixed;
  }

  const std::map<std::string, TinyEncoder::Matrix>& tensors_;
};

Vector pooled(const States& states, const std::string& mode) {
  Vector vector = states[0];
  const auto count = static_cast<double>(states.size());
  for (size_t at = 0; at < vector.size() && mode != "cls"; ++at) {
    for (size_t token = 1; token < states.size(); ++token)
      vector[at] = mode == "max" ? std::max(vector[at], states[token][at]) : vector[at] + states[token][at];
    if (mode != "max") vector[at] /= mode == "mean" ? count : std::sqrt(count);
  }
  return vector;
}

/// As a share of the expected vector's length.
double distance(std::span<const float> found, const Vector& expected) {
  double squares = 0;
  for (size_t at = 0; at < expected.size(); ++at) squares += std::pow(found[at] - expected[at], 2);
  return std::sqrt(squares / std::inner_product(expected.begin(), expected.end(), expected.begin(), 0.0));
}

std::vector<std::string> random_texts(size_t count, Random& random) {
  std::vector<std::string> texts(count);
  for (std::string& text : texts) {
    for (size_t words = random.below(60); words > 0; --words)
      text += TinyEncoder::word(random.below(TinyEncoder::concepts), 0) + " ";
  }
  return texts;
}

class Tiny : public ::testing::Test {
 protected:
  std::shared_ptr<const Encoder> open(Settings settings = {}, const std::string& name = "tiny") const {
    settings["encoder"] = tiny.write(folder / name);
    return open_encoder(Options(embedding_option_specs(), settings));
  }

  void expect_plain(const Encoder& encoder, const std::string& mode, double tolerance) const {
    Random random(3);
    const std::vector<std::string> texts = random_texts(8, random);
    std::vector<Vector> expected(texts.size());
    for (size_t row = 0; row < texts.size(); ++row)
      expected[row] = pooled(PlainBert(tiny).states_of(encoder.tokens_of(texts[row])), mode);
    on_every_instruction_set([&] {
      const DenseRows found = encoder.embed(StringTable::of(texts), {});
      for (size_t row = 0; row < texts.size(); ++row) EXPECT_LT(distance(found[row], expected[row]), tolerance) << mode;
    });
  }

  /// The message for one file with one change.
  std::string refusal(const std::string& name, const std::string& from, const std::string& to) {
    const std::string before = tiny.files[name];
    tiny.files[name] = from.empty() ? to : replace_all(before, from, to);
    std::string message = error_of([&] { open(); });
    tiny.files[name] = before;
    return message;
  }

  std::string pieces_of(const std::string& text, const Settings& settings = {},
                        const std::string& name = "tiny") const {
    std::vector<std::string> pieces;
    for (const uint32_t token : open(settings, name)->tokens_of(text)) pieces.push_back(tiny.pieces.at(token));
    return join(pieces, " ");
  }

  Folder folder;
  TinyEncoder tiny;
};

TEST_F(Tiny, GivesThePlainVectorsWithEveryPooling) {
  for (const std::string mode : {"mean", "cls", "max", "mean_sqrt_len_tokens"}) {
    tiny.files["1_Pooling/config.json"] = R"({"pooling_mode":")" + mode + "\"}";
    expect_plain(*open({{"encoder_bits", "32"}}), mode, 2e-4);
    expect_plain(*open(), mode, 0.03);
  }
}

TEST_F(Tiny, MixesInTheMeanOfItsInnerLayers) {
  const auto unit = [](Vector vector) {
    const double length = std::sqrt(std::inner_product(vector.begin(), vector.end(), vector.begin(), 0.0));
    for (double& value : vector) value /= length;
    return vector;
  };
  Random random(5);
  const std::vector<std::string> texts = random_texts(4, random);
  const auto encoder = open({{"encoder_inner_share", "0.25"}});
  const DenseRows found = encoder->embed(StringTable::of(texts), {});
  for (size_t row = 0; row < texts.size(); ++row) {
    const std::vector<uint32_t> tokens = encoder->tokens_of(texts[row]);
    States inner;
    for (size_t layers = 0; layers < TinyEncoder::layers; ++layers)
      inner.push_back(pooled(PlainBert(tiny).states_of(tokens, layers), "mean"));
    const Vector last = unit(pooled(PlainBert(tiny).states_of(tokens), "mean"));
    EXPECT_LT(distance(found[row], unit(pooled({last, last, last, unit(pooled(inner, "mean"))}, "mean"))), 0.02);
  }
}

TEST_F(Tiny, ReadsHalfSizeWeightsAndNormalisesIfItsModulesSaySo) {
  tiny.files["model.safetensors"] = tiny.safetensors("BF16");
  expect_plain(*open({{"encoder_bits", "32"}}), "mean", 0.02);
  tiny.files["modules.json"] = replace_all(tiny.files["modules.json"], "}]", R"(},{"type":"a.Normalize"}])");
  const DenseRows unit = open()->embed(StringTable::of(std::array{"playing"}), {});
  EXPECT_NEAR(std::inner_product(unit[0].begin(), unit[0].end(), unit[0].begin(), 0.0), 1, 1e-6);
}

TEST_F(Tiny, AVectorDependsOnNeitherItsBatchNorTheThreads) {
  Random random(4);
  const std::vector<std::string> texts = random_texts(60, random);
  for (const std::string bits : {"8", "32"}) {
    const auto encoder = open({{"encoder_bits", bits}, {"encoder_inner_share", "0.5"}});
    DenseRows together;
    with_threads(3, [&] { together = encoder->embed(StringTable::of(texts), {}); });
    for (size_t row = 0; row < texts.size(); ++row)
      EXPECT_TRUE(std::ranges::equal(together[row], encoder->embed(StringTable::of(std::array{texts[row]}), {})[0]))
          << row;
  }
}

TEST(ByteProducts, DoNotOverflowAtTheGreatestWeightsAndBytes) {
  for_all([](Random& random, uint32_t size) {
    const size_t inputs = padded_width(1 + size);
    const size_t outputs = padded_width(1 + random.below(40));
    const size_t tokens = 1 + random.below(tile_tokens);
    std::vector<int8_t> weights(inputs * outputs);
    for (size_t at = 0; at < weights.size(); at += 2) {
      const int sign = random.below(2) == 0 ? 1 : -1;
      weights[at] = static_cast<int8_t>(sign * static_cast<int>(1 + random.below(greatest_weight_pair - 1)));
      weights[at + 1] = static_cast<int8_t>(sign * greatest_weight_pair - weights[at]);
    }
    std::vector<uint8_t> bytes(tile_tokens * inputs);
    for (uint8_t& byte : bytes) byte = 255 - random.below(2);
    std::vector<int32_t> sums(tile_tokens * outputs);
    ByteMultiplier().multiply(*pack_weights(weights, outputs), tokens, bytes.data(), sums.data());
    for (size_t cell = 0; cell < tokens * outputs; ++cell) {
      const uint8_t* row = &bytes[cell / outputs * inputs];
      if (sums[cell] != std::inner_product(row, row + inputs, &weights[cell % outputs * inputs], 0)) return false;
    }
    return true;
  });
}

TEST_F(Tiny, WordPieceFollowsBertsRules) {
  EXPECT_EQ(pieces_of("PLÁYing,ab"), "[CLS] play ##ing , a ##b [SEP]");
  EXPECT_EQ(pieces_of("a中b\u00a0pl\u200bay\ta"), "[CLS] a 中 b play a [SEP]");
  EXPECT_EQ(pieces_of("playz ! a[SEP]b"), "[CLS] [UNK] [UNK] a [SEP] b [SEP]");
  EXPECT_EQ(pieces_of(std::string(21, 'a')), "[CLS] [UNK] [SEP]");
  EXPECT_EQ(pieces_of(""), "[CLS] [SEP]");
}

TEST_F(Tiny, UnigramTakesTheLikeliestCutAfterItsCharacterMap) {
  const std::vector<std::pair<std::string, double>> scored = {{"▁", -1}, {"▁ab", -9}, {"▁a", -2},
                                                              {"b", -3}, {"bc", -4},  {"c", -8}};
  tiny.files["tokenizer.json"] = TinyEncoder::unigram_file(scored);
  tiny.pieces = {"<s>", "<pad>", "</s>", "<unk>"};
  for (const auto& entry : scored) tiny.pieces.push_back(entry.first);
  EXPECT_EQ(pieces_of("abc  ab"), "<s> ▁a bc ▁a b </s>");
  EXPECT_EQ(pieces_of("Ａb\u00a0c"), "<s> ▁a b ▁ c </s>");
  EXPECT_EQ(pieces_of("Ａ\u0301b"), "<s> ▁a b </s>") << "a short grapheme is replaced whole";
  EXPECT_EQ(pieces_of("a☃☃b</s>c"), "<s> ▁a <unk> b </s> ▁ c </s>");
}

TEST_F(Tiny, OneThatMindsCaseCanBeGivenSmallLetters) {
  tiny.files["tokenizer.json"] =
      replace_all(tiny.files["tokenizer.json"], R"("lowercase":true)", R"("lowercase":false)");
  EXPECT_NE(pieces_of("PLAYING"), pieces_of("playing"));
  EXPECT_EQ(pieces_of("PLAYING", {{"encoder_case", "lower"}}), pieces_of("playing"));
}

TEST_F(Tiny, TakesItsLengthAndPrefixFromItsFilesItsNameOrTheUser) {
  EXPECT_EQ(open()->tokens_of(std::string(500, ',')).size(), 48U);
  EXPECT_EQ(pieces_of("a b c", {{"encoder_tokens", "4"}}), "[CLS] a b [SEP]");
  EXPECT_ERROR(open({{"encoder_tokens", "65"}}), "from 3 to 64 tokens");
  EXPECT_EQ(pieces_of("a", {}, "my-e5-small-v2"), "[CLS] query : a [SEP]");
  EXPECT_EQ(pieces_of("a", {{"encoder_prefix", "none"}}, "my-e5-small-v2"), "[CLS] a [SEP]");
  EXPECT_EQ(pieces_of("a", {}, "models--a--e5-small-v2/snapshots/1/"), "[CLS] query : a [SEP]");
  EXPECT_EQ(pieces_of("a", {}, "not-e5-small/other"), "[CLS] a [SEP]");
  tiny.files["config_sentence_transformers.json"] = R"({"default_prompt_name":"q","prompts":{"q":"play: "}})";
  EXPECT_EQ(pieces_of("a"), "[CLS] play : a [SEP]");
  EXPECT_EQ(pieces_of("a", {{"encoder_prefix", "b"}}), "[CLS] b a [SEP]");
}

TEST_F(Tiny, WhatItCannotRunIsRefusedByName) {
  EXPECT_HAS(refusal("config.json", "bert", "mpnet"), "config.json: the architecture 'mpnet' is not supported");
  EXPECT_HAS(refusal("config.json", "gelu", "relu"), "hidden_act is 'relu'");
  EXPECT_HAS(refusal("modules.json", "}]", R"(},{"type":"a.Dense"}])"), "the module 'Dense'");
  EXPECT_HAS(refusal("modules.json", "1_Pooling", "../other"), "no name for a module's folder");
  EXPECT_HAS(refusal("1_Pooling/config.json", "false", "true"), "the pooling 'pooling_mode_cls_token and");
  EXPECT_HAS(refusal("tokenizer.json", "\"WordPiece", "\"BPE"), "the tokeniser 'BPE'");
  std::filesystem::remove(folder / "tiny/model.safetensors");
  tiny.files.erase("model.safetensors");
  EXPECT_ERROR(open(), "has no model.safetensors");
}

TEST_F(Tiny, ADamagedFileIsRefused) {
  const std::string weights = tiny.files["model.safetensors"];
  EXPECT_HAS(refusal("model.safetensors", "", weights.substr(0, weights.size() - 1)),
             "model.safetensors: the file is cut short");
  EXPECT_HAS(refusal("model.safetensors", "", ""), "cut short");
  EXPECT_HAS(refusal("model.safetensors", "", "version https://git-lfs"), "git lfs pull");
  EXPECT_HAS(refusal("model.safetensors", "", weights.substr(0, weights.size() - 2) + "\xff\x7f"), "not finite");
  EXPECT_HAS(refusal("config.json", ":40", ":48"), "config.json says 48 by 24");
  EXPECT_HAS(refusal("config.json", "hidden_size", "other"), "config.json: the file is damaged: key 'hidden_size'");
  EXPECT_HAS(refusal("tokenizer.json", "\"play\":7", "\"play\":7000"), "tokenizer.json: 'a token's id' must be");
  EXPECT_HAS(refusal("tokenizer.json", "", "{\"model\":"), "tokenizer.json: the file is damaged");
}

}  // namespace
}  // namespace dyad::testing
