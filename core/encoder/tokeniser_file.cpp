#include <openssl/evp.h>

#include "core/encoder/json_file.h"
#include "core/encoder/piece_tokeniser.h"
#include "core/encoder/unigram.h"
#include "core/encoder/word_piece.h"

namespace dyad {
namespace {

using nlohmann::json;

/// Each is compared at every place of a text.
constexpr size_t most_fixed_tokens = 10'000;
/// BERT's own limit is 100. Cutting a word is quadratic in its length.
constexpr size_t most_word_letters = 1000;

std::string type_of(const json& step) { return step.is_null() ? "" : step.value("type", ""); }

/// Those of a sequence, or the one step. Throws unless each is of a `known` type.
std::vector<const json*> steps_of(const json& stage, const char* list, const std::vector<std::string>& known) {
  std::vector<const json*> steps;
  if (type_of(stage) == "Sequence") {
    for (const json& step : stage.at(list)) steps.push_back(&step);
  } else if (!stage.is_null()) {
    steps.push_back(&stage);
  }
  for (const json* step : steps) {
    if (std::ranges::count(known, type_of(*step)) == 0) fail("the step {} is not supported", excerpt(type_of(*step)));
  }
  return steps;
}

uint32_t token_of(const json& number, size_t vocabulary) {
  return whole_number(number, "a token's id", 0, vocabulary - 1);
}

std::unique_ptr<PieceModel> word_piece_of(const json& file, size_t vocabulary) {
  const json& model = file.at("model");
  const json& normaliser = file.at("normalizer");
  if (type_of(normaliser) != "BertNormalizer" || type_of(file.at("pre_tokenizer")) != "BertPreTokenizer")
    fail("WordPiece is supported only with BertNormalizer and BertPreTokenizer");
  std::vector<std::string> pieces(vocabulary);
  for (const auto& item : model.at("vocab").items()) pieces[token_of(item.value(), vocabulary)] = item.key();
  const bool lowers_case = normaliser.at("lowercase").get<bool>();
  const json& accents = member_of(normaliser, "strip_accents");
  return std::make_unique<WordPiece>(
      pieces,
      WordPiece::Rules{.drops_controls = normaliser.at("clean_text").get<bool>(),
                       .parts_ideographs = normaliser.at("handle_chinese_chars").get<bool>(),
                       .drops_accents = accents.is_null() ? lowers_case : accents.get<bool>(),
                       .lowers_case = lowers_case,
                       .most_letters = whole_number(model.at("max_input_chars_per_word"), "max_input_chars_per_word", 1,
                                                    most_word_letters),
                       .unknown = token_of(model.at("vocab").at(model.at("unk_token").get<std::string>()), vocabulary),
                       .continuing = model.at("continuing_subword_prefix").get<std::string>()});
}

std::string from_base64(const std::string& text) {
  std::string bytes(text.size(), '\0');
  const int size = EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                                   reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
  if (size < 0) fail("the file is damaged: its character map is not in Base64");
  bytes.resize(size);
  return bytes;
}

CharacterMap character_map_of(const json& normaliser) {
  std::string bytes;
  // The other two only tidy spaces, which part words anyway.
  for (const json* step : steps_of(normaliser, "normalizers", {"Precompiled", "Strip", "Replace"})) {
    if (type_of(*step) == "Replace" && step->at("pattern").value("Regex", "") != " {2,}")
      fail("the step 'Replace' is supported only for runs of spaces");
    if (type_of(*step) == "Precompiled") bytes = from_base64(step->at("precompiled_charsmap").get<std::string>());
  }
  return CharacterMap(bytes);
}

std::unique_ptr<PieceModel> unigram_of(const json& file, size_t vocabulary) {
  const json& model = file.at("model");
  const std::vector<const json*> steps =
      steps_of(file.at("pre_tokenizer"), "pretokenizers", {"WhitespaceSplit", "Metaspace"});
  if (steps.empty() || steps.back()->value("replacement", "") != Unigram::word_mark ||
      steps.back()->value("prepend_scheme", "always") != "always" || !steps.back()->value("add_prefix_space", true) ||
      model.value("byte_fallback", false))
    fail("Unigram is supported only with Metaspace before every word, and without a fallback to bytes");
  std::vector<std::string> pieces;
  std::vector<double> scores;
  for (const json& entry : model.at("vocab")) {
    pieces.push_back(entry.at(0).get<std::string>());
    scores.push_back(entry.at(1).get<double>());
  }
  if (pieces.empty() || pieces.size() > vocabulary)
    fail("it has {}, and the model {}", count_of(pieces.size(), "piece"), vocabulary);
  return std::make_unique<Unigram>(pieces, std::move(scores), token_of(model.at("unk_id"), pieces.size()),
                                   character_map_of(file.at("normalizer")));
}

void read_marks(const json& processor, size_t vocabulary, PieceTokeniser& tokeniser) {
  const bool is_template = type_of(processor) == "TemplateProcessing";
  if (is_template && processor.at("single").size() != 3) fail("a text must have one token before it and one after");
  const auto mark = [&](size_t place, const char* name) {
    if (!is_template) return token_of(processor.at(name).at(1), vocabulary);
    const auto text = processor.at("single").at(place).at("SpecialToken").at("id").get<std::string>();
    return token_of(processor.at("special_tokens").at(text).at("ids").at(0), vocabulary);
  };
  tokeniser.opening = mark(0, "cls");
  tokeniser.closing = mark(2, "sep");
}

}  // namespace

PieceTokeniser PieceTokeniser::parse(std::string_view text, const std::string& file, size_t vocabulary) {
  return read_json(text, file, [&](const json& all) {
    const std::string type = type_of(all.at("model"));
    if (type != "WordPiece" && type != "Unigram")
      fail("the tokeniser {} is not supported; Dyad has WordPiece and SentencePiece's Unigram", excerpt(type));
    PieceTokeniser tokeniser{type == "WordPiece" ? word_piece_of(all, vocabulary) : unigram_of(all, vocabulary)};
    for (const json& added : member_of(all, "added_tokens")) {
      const Fixed found{added.at("content").get<std::string>(), token_of(added.at("id"), vocabulary)};
      if (!found.text.empty()) tokeniser.fixed.push_back(found);
    }
    if (tokeniser.fixed.size() > most_fixed_tokens) fail("it has over {}", count_of(most_fixed_tokens, "added token"));
    read_marks(all.at("post_processor"), vocabulary, tokeniser);
    return tokeniser;
  });
}

}  // namespace dyad
