#include "core/base/options.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/strings.h"

namespace dyad {
namespace {

bool spells(std::string_view text, const std::string& choice) {
  return replace_all(ascii_lower(text), "-", "_") == replace_all(choice, "-", "_");
}

/// Each choice once and in the order of the choices, so that equal lists are equal text.
std::string parse_list(const OptionSpec& spec, std::string_view text) {
  std::vector<bool> is_chosen(spec.choices.size());
  for (const std::string& item : split(text, ',')) {
    const auto choice =
        std::ranges::find_if(spec.choices, [&](const std::string& each) { return spells(trim(item), each); });
    if (choice == spec.choices.end())
      fail("option '{}' cannot hold {}; it takes {}", spec.name, excerpt(trim(item)), spec.range());
    is_chosen[choice - spec.choices.begin()] = true;
  }
  std::vector<std::string> chosen;
  for (size_t place = 0; place < is_chosen.size(); ++place) {
    if (is_chosen[place]) chosen.push_back(spec.choices[place]);
  }
  return join(chosen, ",");
}

}  // namespace

std::string to_string(const OptionValue& value) {
  return std::visit([](const auto& held) { return fmt::format("{}", held); }, value);
}

OptionSpec OptionSpec::flag(std::string name, bool value, std::string help) {
  return {std::move(name), value, std::move(help)};
}

OptionSpec OptionSpec::integer(std::string name, int64_t value, int64_t minimum, int64_t maximum, std::string help) {
  return {std::move(name), value, std::move(help), static_cast<double>(minimum), static_cast<double>(maximum)};
}

OptionSpec OptionSpec::real(std::string name, double value, double minimum, double maximum, std::string help) {
  return {std::move(name), value, std::move(help), minimum, maximum};
}

OptionSpec OptionSpec::choice(std::string name, std::vector<std::string> choices, std::string help) {
  return {std::move(name), choices.front(), std::move(help), 0, 0, std::move(choices)};
}

OptionSpec OptionSpec::list(std::string name, std::vector<std::string> choices, std::string help) {
  OptionSpec spec = text(std::move(name), std::move(help));
  spec.choices = std::move(choices);
  spec.takes_several = true;
  return spec;
}

OptionSpec OptionSpec::text(std::string name, std::string help) {
  return {std::move(name), std::string(), std::move(help)};
}

OptionSpec OptionSpec::at_prediction() const {
  OptionSpec spec = *this;
  spec.acts_at_prediction = true;
  return spec;
}

OptionSpec OptionSpec::if_not_stored(std::string value) const {
  OptionSpec spec = *this;
  spec.value_if_not_stored = std::move(value);
  return spec;
}

OptionValue OptionSpec::parse(std::string_view text) const {
  if (takes_several) return parse_list(*this, text);
  const auto in_range = [&](double number) { return number >= minimum && number <= maximum; };
  if (std::holds_alternative<bool>(default_value)) {
    const std::string word = ascii_lower(text);
    if (word == "true" || word == "1") return true;
    if (word == "false" || word == "0") return false;
  } else if (std::holds_alternative<int64_t>(default_value)) {
    const auto number = parse_number<int64_t>(text);
    if (number && in_range(static_cast<double>(*number))) return *number;
  } else if (std::holds_alternative<double>(default_value)) {
    const auto number = parse_number<double>(text);
    if (number && in_range(*number)) return *number;
  } else if (choices.empty()) {
    return std::string(text);
  }
  for (const std::string& choice : choices) {
    if (spells(text, choice)) return choice;
  }
  fail("option '{}' cannot be {}; it takes {}", name, excerpt(text), range());
}

std::string OptionSpec::range() const {
  if (std::holds_alternative<bool>(default_value)) return "true | false";
  if (std::holds_alternative<int64_t>(default_value)) return fmt::format("whole numbers {} to {}", minimum, maximum);
  if (std::holds_alternative<double>(default_value)) return fmt::format("{:g} to {:g}", minimum, maximum);
  if (takes_several) return fmt::format("any of {}", join(choices, ","));
  return choices.empty() ? "text" : join(choices, " | ");
}

Settings settings_among(const Settings& settings, const std::vector<OptionSpec>& specs) {
  Settings among;
  for (const OptionSpec& spec : specs) {
    if (const auto found = settings.find(spec.name); found != settings.end()) among.insert(*found);
  }
  return among;
}

Settings parse_settings(const std::vector<std::string>& assignments) {
  Settings settings;
  for (std::string_view assignment : assignments) {
    if (assignment.find('=') == std::string_view::npos) fail("expected KEY=VALUE, not {}", excerpt(assignment));
    const std::string key(trim(take_until(assignment, '=')));
    settings[key] = trim(assignment);
  }
  return settings;
}

Options::Options(std::vector<OptionSpec> specs, const Settings& settings) : specs_(std::move(specs)) {
  for (const OptionSpec& option : specs_) values_[option.name] = option.default_value;
  for (const auto& [name, text] : settings) values_[name] = spec(name).parse(text);
}

Options Options::with(const Settings& settings) const {
  Options changed = *this;
  for (const auto& [name, text] : settings) changed.values_[name] = spec(name).parse(text);
  return changed;
}

Options Options::with_stored(Settings settings) const {
  for (const OptionSpec& option : specs_) {
    if (option.value_if_not_stored) settings.emplace(option.name, *option.value_if_not_stored);
  }
  return with(settings);
}

std::vector<std::string> Options::list(const std::string& name) const { return split(text(name), ','); }

const OptionSpec& Options::spec(const std::string& name) const {
  std::vector<std::string> names;
  for (const OptionSpec& option : specs_) {
    if (option.name == name) return option;
    names.push_back(option.name);
  }
  throw Error(unknown_name("option", name, names));
}

Settings Options::settings() const {
  Settings settings;
  for (const auto& [name, value] : values_) settings[name] = to_string(value);
  return settings;
}

std::string describe(const Settings& settings) {
  std::vector<std::string> assignments;
  for (const auto& [name, value] : settings) assignments.push_back(fmt::format("{}={}", name, value));
  return join(assignments, " ");
}

}  // namespace dyad
