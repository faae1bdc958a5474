#include "core/model/stored_facts.h"

#include "core/base/strings.h"

namespace dyad {
namespace {

// The index names each fact after a letter for its type, in the order of Fact's alternatives.
constexpr std::string_view type_letters = "birtv";

Fact load_fact(const ModelReader& reader, char type, const std::string& section) {
  if (type == 'b') return reader.value<uint8_t>(section) != 0;
  if (type == 'i') return reader.value<int64_t>(section);
  if (type == 'r') return reader.value<double>(section);
  if (type == 't') return std::string(reader.text(section));
  reader.require(type == 'v', section);
  return reader.array<double>(section).to_vector();
}

}  // namespace

void save_facts(ModelWriter& writer, const Facts& facts) {
  std::vector<std::string> index;
  for (const auto& [name, fact] : facts) {
    index.push_back(type_letters[fact.index()] + name);
    const std::string section = "facts." + name;
    std::visit(
        [&]<class Value>(const Value& value) {
          if constexpr (std::is_arithmetic_v<Value>) {
            writer.put_value(section, value);
          } else {
            writer.put_array(section, value);
          }
        },
        fact);
  }
  writer.put_text("facts", join(index, "\n"));
}

Facts load_facts(const ModelReader& reader) {
  Facts facts;
  for (const std::string& entry : split(reader.text("facts"), '\n')) {
    reader.require(entry.size() > 1, "facts");
    facts.emplace_back(entry.substr(1), load_fact(reader, entry[0], "facts." + entry.substr(1)));
  }
  return facts;
}

}  // namespace dyad
