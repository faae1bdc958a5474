#include "core/encoder/encoder_config.h"

#include <array>

#include "core/data/batch.h"
#include "core/encoder/json_file.h"

namespace dyad {
namespace {

using nlohmann::json;

// Several times those of the largest BERT.
constexpr size_t most_layers = 128;
constexpr size_t most_heads = 256;
constexpr size_t most_inner_width = 16'384;
constexpr size_t most_positions = 8192;
constexpr size_t most_vocabulary = size_t{1} << 22;

struct PoolingName {
  Pooling pooling;
  /// Newer files give the name, and older ones set the flag.
  const char* name;
  const char* flag;
};

constexpr std::array<PoolingName, 4> pooling_names = {
    {{Pooling::mean, "mean", "pooling_mode_mean_tokens"},
     {Pooling::first, "cls", "pooling_mode_cls_token"},
     {Pooling::greatest, "max", "pooling_mode_max_tokens"},
     {Pooling::sum_over_root, "mean_sqrt_len_tokens", "pooling_mode_mean_sqrt_len_tokens"}}};

void require_setting(const json& file, const char* key, const char* wanted) {
  const std::string value = file.value(key, wanted);
  if (value != wanted) fail("its {} is {}, and Dyad runs only '{}'", key, excerpt(value), wanted);
}

void read_network(const json& file, EncoderConfig& config) {
  const std::string type = file.value("model_type", "");
  if (type != "bert") {
    fail(
        "the architecture {} is not supported; Dyad runs BERT models, such as sentence-transformers/all-MiniLM-L6-v2. "
        "For any other, save its vectors and give --vectors",
        excerpt(type));
  }
  require_setting(file, "hidden_act", "gelu");
  require_setting(file, "position_embedding_type", "absolute");
  const auto size = [&](const char* key, size_t least, size_t most) {
    return whole_number(file.at(key), key, least, most);
  };
  config.layers = size("num_hidden_layers", 1, most_layers);
  config.width = size("hidden_size", 1, most_vector_size);
  config.heads = size("num_attention_heads", 1, most_heads);
  config.inner_width = size("intermediate_size", 1, most_inner_width);
  config.vocabulary = size("vocab_size", 1, most_vocabulary);
  config.positions = size("max_position_embeddings", 3, most_positions);
  config.token_types = size("type_vocab_size", 1, most_vocabulary);
  const double epsilon = file.value("layer_norm_eps", 1e-12);
  if (!(epsilon >= 1e-30 && epsilon <= 1)) fail("'layer_norm_eps' must be above 0 and at most 1");
  config.norm_epsilon = static_cast<float>(epsilon);
  if (config.width % config.heads != 0) fail("'hidden_size' is no multiple of 'num_attention_heads'");
}

/// Returns the folder of the pooling's file.
std::string read_modules(const json& modules, EncoderConfig& config) {
  constexpr std::array<std::string_view, 3> order = {"Transformer", "Pooling", "Normalize"};
  for (size_t place = 0; place < modules.size(); ++place) {
    const auto type = modules.at(place).at("type").get<std::string>();
    const std::string name = type.substr(type.rfind('.') + 1);
    if (place >= order.size() || name != order[place])
      fail("the module {} is not supported; Dyad runs a Transformer, a Pooling and any Normalize", excerpt(name));
  }
  if (modules.size() < 2) fail("the model has no Pooling, so it gives no vector for a text");
  if (!modules.at(0).value("path", "").empty()) fail("the Transformer is in a folder of its own; save the model again");
  config.has_unit_length = modules.size() == order.size();
  auto folder = modules.at(1).at("path").get<std::string>();
  if (folder.empty() || folder.find_first_of("./") != folder.npos)
    fail("{} is no name for a module's folder", excerpt(folder));
  return folder;
}

void read_pooling(const json& file, EncoderConfig& config) {
  std::vector<std::string> modes;
  for (const auto& item : file.items()) {
    if (item.key() == "pooling_mode") {
      for (const json& mode : item.value()) modes.push_back(mode.get<std::string>());
    } else if (item.key().starts_with("pooling_mode_") && item.value().get<bool>()) {
      modes.push_back(item.key());
    }
  }
  const std::string mode = join(modes, " and ");
  const auto* known = std::ranges::find_if(
      pooling_names, [&](const PoolingName& each) { return mode == each.name || mode == each.flag; });
  if (known == pooling_names.end()) fail("the pooling {} is not supported", excerpt(mode));
  config.pooling = known->pooling;
  config.pools_prefix = file.value("include_prompt", true);
}

/// Tokenisers without a limit give a huge number, which is no whole one.
void read_length(const json& length, EncoderConfig& config) {
  if (length.is_number_unsigned()) config.most_tokens = std::clamp<size_t>(length.get<size_t>(), 3, config.positions);
}

}  // namespace

EncoderConfig EncoderConfig::read(const EncoderFiles& files) {
  EncoderConfig config;
  const auto read = [](const std::optional<std::filesystem::path>& path, const std::function<void(const json&)>& take) {
    if (path) read_json(read_file(*path), *path, take);
  };
  read(files.require("config.json"), [&](const json& file) { read_network(file, config); });
  std::string pooling_folder;
  read(files.require("modules.json"), [&](const json& file) { pooling_folder = read_modules(file, config); });
  read(files.require(pooling_folder + "/config.json"), [&](const json& file) { read_pooling(file, config); });
  config.most_tokens = config.positions;
  read(files.find("tokenizer_config.json"),
       [&](const json& file) { read_length(member_of(file, "model_max_length"), config); });
  read(files.find("sentence_bert_config.json"), [&](const json& file) {
    read_length(member_of(file, "max_seq_length"), config);
    config.lowers_case = file.value("do_lower_case", false);
  });
  read(files.find("config_sentence_transformers.json"), [&](const json& file) {
    const json& name = member_of(file, "default_prompt_name");
    if (!name.is_null()) config.prefix = file.at("prompts").at(name.get<std::string>()).get<std::string>();
  });
  return config;
}

std::string EncoderConfig::describe() const {
  return fmt::format("{} {} {} {} {} {}", layers, heads, norm_epsilon, lowers_case, static_cast<int>(pooling),
                     has_unit_length);
}

}  // namespace dyad
