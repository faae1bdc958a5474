// Each file of an encoder, the texts that it cuts, and .npy files. The first byte chooses what the rest is.
#include <array>
#include <fstream>

#include "core/data/npy.h"
#include "core/encoder/opening.h"
#include "core/input/read_options.h"
#include "tests/fuzz/fuzzing.h"
#include "tests/support/tiny_encoder.h"

namespace dyad {
namespace {

constexpr std::array<const char*, 8> names = {"config.json",
                                              "modules.json",
                                              "1_Pooling/config.json",
                                              "sentence_bert_config.json",
                                              "config_sentence_transformers.json",
                                              "tokenizer.json",
                                              "model.safetensors",
                                              "tokenizer_config.json"};
constexpr size_t text_choice = names.size();
constexpr size_t npy_choice = names.size() + 1;

const testing::TinyEncoder& tiny() {
  static const testing::TinyEncoder made;
  return made;
}

const std::string& unigram_file() {
  static const std::string made = testing::TinyEncoder::unigram_file({{"▁", -2}, {"▁a", -1}, {"a", -3}, {"é", -3}});
  return made;
}

void use_file(const std::string& name, std::string_view content) {
  testing::TinyEncoder changed = tiny();
  changed.files[name] = content;
  const TemporaryFolder folder;
  const Options terms(encoder_option_specs(), {{"encoder", changed.write(folder.path())}});
  open_encoder(terms)->embed(StringTable::of(std::array{"Ａ playing,\u00a0é 中[SEP]<s> aab", ""}), {});
}

void use_text(std::string_view text) {
  static const std::array tokenisers = {
      PieceTokeniser::parse(tiny().files.at("tokenizer.json"), "", tiny().pieces.size()),
      PieceTokeniser::parse(unigram_file(), "", tiny().pieces.size())};
  for (const PieceTokeniser& tokeniser : tokenisers) tokeniser.tokens_of(text, testing::TinyEncoder::positions);
}

}  // namespace
}  // namespace dyad

/// The seeds are made here, into the corpus, since the tiny encoder is.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  using namespace dyad;
  if (*count < 2 || !std::filesystem::is_directory((*arguments)[1])) return 0;
  size_t number = 0;
  const auto seed = [&](size_t choice, const std::string& content) {
    std::ofstream(fmt::format("{}/seed-{}", (*arguments)[1], number++)) << static_cast<char>(choice) << content;
  };
  for (size_t choice = 0; choice < names.size(); ++choice) {
    const std::string name = names[choice];
    seed(choice, tiny().files.contains(name)
                     ? tiny().files.at(name)
                     : R"({"default_prompt_name":"a","prompts":{"a":"b: "},"model_max_length":9})");
    if (name == "tokenizer.json") seed(choice, unigram_file());
  }
  seed(text_choice, "Playing, é 中 [SEP] Ａ\u0301 ▁a");
  seed(npy_choice,
       std::string("\x93NUMPY\1\0\x3a\0", 10) + "{'descr': '<f2', 'fortran_order': True, 'shape': (2, 1), }abcd");
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
  using namespace dyad;
  if (size < 1) return 0;
  const size_t choice = static_cast<unsigned char>(bytes[0]) % (npy_choice + 1);
  const std::string_view rest(bytes + 1, size - 1);
  fuzzing::allowing_errors([&] {
    if (choice < names.size()) use_file(names[choice], rest);
    if (choice == text_choice) use_text(rest);
    if (choice == npy_choice) parse_npy(rest, "");
  });
  return 0;
}
