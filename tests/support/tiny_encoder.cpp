#include "tests/support/tiny_encoder.h"

#include <fmt/core.h>

#include <fstream>

#include "core/base/random.h"
#include "core/base/strings.h"

namespace dyad::testing {
namespace {

using Matrix = TinyEncoder::Matrix;

Matrix random_matrix(size_t rows, size_t columns, double spread, Random& random, double mean = 0) {
  Matrix matrix{rows, columns, std::vector<float>(rows * columns)};
  for (float& value : matrix.values) value = static_cast<float>(mean + spread * (2 * random.uniform() - 1));
  return matrix;
}

template <class Item>
std::string bytes_of(const Item& item) {
  return {reinterpret_cast<const char*>(&item), sizeof item};
}

std::string word_piece_file(const std::vector<std::string>& pieces) {
  std::vector<std::string> entries;
  entries.reserve(pieces.size());
  for (const std::string& piece : pieces) entries.push_back(fmt::format(R"("{}":{})", piece, entries.size()));
  return R"({"added_tokens":[{"id":2,"content":"[CLS]"},{"id":3,"content":"[SEP]"}],
"normalizer":{"type":"BertNormalizer","clean_text":true,"handle_chinese_chars":true,"strip_accents":null,"lowercase":true},
"pre_tokenizer":{"type":"BertPreTokenizer"},
"post_processor":{"type":"TemplateProcessing",
"single":[{"SpecialToken":{"id":"[CLS]"}},{"Sequence":{"id":"A"}},{"SpecialToken":{"id":"[SEP]"}}],
"special_tokens":{"[CLS]":{"ids":[2]},"[SEP]":{"ids":[3]}}},
"model":{"type":"WordPiece","unk_token":"[UNK]","continuing_subword_prefix":"##","max_input_chars_per_word":20,"vocab":{)" +
         join(entries, ",") + "}}}";
}

/// Each node's children get a block of their own, which wastes room and is simple. No two rules begin alike.
std::string character_map_of(const std::map<std::string, std::string>& rules) {
  constexpr uint32_t block = 256;
  std::vector<uint32_t> trie(size_t{2} * block);
  trie[0] = block << 10;
  std::string replacements;
  for (const auto& [from, to] : rules) {
    uint32_t children = block;
    for (size_t at = 0; at < from.size(); ++at) {
      const auto byte = static_cast<unsigned char>(from[at]);
      const uint32_t place = children ^ byte;
      children = trie.size();
      trie.resize(trie.size() + block);
      trie[place] = (place ^ children) << 10 | (at + 1 == from.size() ? 1U << 8 : 0) | byte;
    }
    trie[children] = 1U << 31 | replacements.size();
    replacements += to + '\0';
  }
  std::string bytes = bytes_of(static_cast<uint32_t>(trie.size() * sizeof(uint32_t)));
  for (const uint32_t unit : trie) bytes += bytes_of(unit);
  return bytes + replacements;
}

std::string base64_of(std::string bytes) {
  bytes.resize((bytes.size() + 2) / 3 * 3);
  std::string text;
  for (size_t at = 0; at < bytes.size(); at += 3) {
    uint32_t bits = 0;
    for (const unsigned char byte : bytes.substr(at, 3)) bits = bits << 8 | byte;
    for (const int shift : {18, 12, 6, 0})
      text += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[bits >> shift & 63];
  }
  return text;
}

std::map<std::string, Matrix> random_tensors(size_t vocabulary, Random& random) {
  constexpr size_t width = TinyEncoder::width;
  std::map<std::string, Matrix> tensors;
  const auto add_norm = [&](const std::string& part) {
    tensors[part + ".LayerNorm.weight"] = random_matrix(1, width, 0.3, random, 1);
    tensors[part + ".LayerNorm.bias"] = random_matrix(1, width, 0.1, random);
  };
  const auto add_linear = [&](const std::string& part, size_t outputs, size_t inputs) {
    tensors[part + ".weight"] = random_matrix(outputs, inputs, 0.3, random);
    tensors[part + ".bias"] = random_matrix(1, outputs, 0.1, random);
  };
  tensors["embeddings.word_embeddings.weight"] = random_matrix(vocabulary, width, 1, random);
  tensors["embeddings.position_embeddings.weight"] = random_matrix(TinyEncoder::positions, width, 0.2, random);
  tensors["embeddings.token_type_embeddings.weight"] = random_matrix(2, width, 0.2, random);
  add_norm("embeddings");
  for (size_t layer = 0; layer < TinyEncoder::layers; ++layer) {
    const std::string start = fmt::format("encoder.layer.{}.", layer);
    for (const char* part :
         {"attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense"})
      add_linear(start + part, width, width);
    add_linear(start + "intermediate.dense", TinyEncoder::inner_width, width);
    add_linear(start + "output.dense", width, TinyEncoder::inner_width);
    add_norm(start + "attention.output");
    add_norm(start + "output");
  }
  return tensors;
}

}  // namespace

TinyEncoder::TinyEncoder(uint64_t seed)
    : pieces{"[PAD]", "[UNK]", "[CLS]", "[SEP]", ",", ":", "中", "play", "##ing", "query"} {
  for (char letter = 'a'; letter <= 'y'; ++letter) pieces.insert(pieces.end(), {{letter}, {'#', '#', letter}});
  const size_t first_word = pieces.size();
  for (size_t number = 0; number < concepts * synonyms; ++number)
    pieces.push_back(word(number / synonyms, number % synonyms));
  Random random(seed);
  tensors = random_tensors(pieces.size(), random);
  const Matrix meanings = random_matrix(concepts, width, 1, random);
  std::vector<float>& words = tensors["embeddings.word_embeddings.weight"].values;
  for (size_t at = first_word * width; at < words.size(); ++at)
    words[at] = words[at] / 4 + meanings.values[(at / width - first_word) / synonyms * width + at % width];
  files = {
      {"config.json", fmt::format(R"({{"model_type":"bert","hidden_act":"gelu","hidden_size":{},"intermediate_size":{},
"num_attention_heads":{},"num_hidden_layers":{},"max_position_embeddings":{},"type_vocab_size":2,"vocab_size":{},
"layer_norm_eps":1e-12}})",
                                  width, inner_width, heads, layers, positions, pieces.size())},
      {"modules.json", R"([{"path":"","type":"sentence_transformers.models.Transformer"},
{"path":"1_Pooling","type":"sentence_transformers.models.Pooling"}])"},
      {"1_Pooling/config.json", R"({"pooling_mode_cls_token":false,"pooling_mode_mean_tokens":true})"},
      {"sentence_bert_config.json", R"({"max_seq_length":48,"do_lower_case":false})"},
      {"tokenizer.json", word_piece_file(pieces)},
      {"model.safetensors", safetensors()}};
}

std::string TinyEncoder::word(size_t meaning, size_t synonym) {
  Random random(meaning, synonym);
  std::string letters(9, ' ');
  for (char& letter : letters) letter = static_cast<char>('a' + random.below(25));
  return letters;
}

std::string TinyEncoder::rows(size_t rows_a_class, size_t first, size_t last, uint64_t seed) {
  Random random(seed);
  std::string lines;
  for (size_t row = 0; row < concepts * rows_a_class; ++row) {
    const auto any = [&] { return word(row % concepts, first + random.below(last - first + 1)); };
    lines += fmt::format("c{}\t{}\n", row % concepts, join({any(), any(), any()}, " "));
  }
  return lines;
}

std::string TinyEncoder::safetensors(const std::string& type) const {
  std::vector<std::string> entries = {R"("__metadata__":{"format":"pt"})"};
  std::string data;
  for (const auto& [name, matrix] : tensors) {
    const size_t start = data.size();
    for (const float value : matrix.values) data += bytes_of(value).substr(type == "F32" ? 0 : 2);
    const std::string rows = matrix.rows == 1 ? "" : fmt::format("{},", matrix.rows);
    entries.push_back(fmt::format(R"("{}":{{"dtype":"{}","shape":[{}{}],"data_offsets":[{},{}]}})", name, type, rows,
                                  matrix.columns, start, data.size()));
  }
  const std::string header = fmt::format("{{{}}}", join(entries, ","));
  return bytes_of(uint64_t{header.size()}) + header + data;
}

std::string TinyEncoder::unigram_file(const std::vector<std::pair<std::string, double>>& scored) {
  std::string vocabulary = R"(["<s>",0],["<pad>",0],["</s>",0],["<unk>",0])";
  for (const auto& [piece, score] : scored) vocabulary += fmt::format(R"(,["{}",{}])", piece, score);
  return fmt::format(R"({{"added_tokens":[{{"id":0,"content":"<s>"}},{{"id":2,"content":"</s>"}}],
"pre_tokenizer":{{"type":"Sequence","pretokenizers":[{{"type":"WhitespaceSplit"}},{{"type":"Metaspace","replacement":"▁"}}]}},
"post_processor":{{"type":"RobertaProcessing","cls":["<s>",0],"sep":["</s>",2]}},
"model":{{"type":"Unigram","unk_id":3,"vocab":[{}]}},
"normalizer":{{"type":"Precompiled","precompiled_charsmap":"{}"}}}})",
                     vocabulary, base64_of(character_map_of({{"Ａ", "a"}, {"\u00a0", " "}})));
}

std::string TinyEncoder::write(const std::filesystem::path& folder) const {
  for (const auto& [name, content] : files) {
    create_directories((folder / name).parent_path());
    // An encoder may still have the old one mapped.
    remove(folder / name);
    std::ofstream(folder / name, std::ios::binary) << content;
  }
  return folder;
}

}  // namespace dyad::testing
