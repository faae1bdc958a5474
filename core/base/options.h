#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace dyad {

using OptionValue = std::variant<bool, int64_t, double, std::string>;

/// The spelling that OptionSpec::parse reads back exactly.
std::string to_string(const OptionValue& value);

/// An option's name, default and allowed values. The default's type is the option's type.
struct OptionSpec {
  std::string name;
  OptionValue default_value;
  std::string help;
  double minimum = 0;
  double maximum = 0;
  std::vector<std::string> choices = {};
  /// A fitted model serves every value of such an option.
  bool acts_at_prediction = false;
  /// What a model or record that lacks the option was made with, if that is not the default.
  std::optional<std::string> value_if_not_stored = {};
  /// The value is any number of the choices, with commas between them.
  bool takes_several = false;

  static OptionSpec flag(std::string name, bool value, std::string help);
  static OptionSpec integer(std::string name, int64_t value, int64_t minimum, int64_t maximum, std::string help);
  static OptionSpec real(std::string name, double value, double minimum, double maximum, std::string help);
  /// The first choice is the default.
  static OptionSpec choice(std::string name, std::vector<std::string> choices, std::string help);
  /// None of the choices is the default.
  static OptionSpec list(std::string name, std::vector<std::string> choices, std::string help);
  static OptionSpec text(std::string name, std::string help);
  OptionSpec at_prediction() const;
  OptionSpec if_not_stored(std::string value) const;

  OptionValue parse(std::string_view text) const;
  std::string range() const;
};

/// Options as a user gave them: names and unparsed values.
using Settings = std::map<std::string, std::string>;

/// Those of `settings` that `specs` names.
Settings settings_among(const Settings& settings, const std::vector<OptionSpec>& specs);

/// Reads KEY=VALUE words; the last value of a key counts.
Settings parse_settings(const std::vector<std::string>& assignments);

/// A checked value for every option of a list.
class Options {
 public:
  Options() = default;
  explicit Options(std::vector<OptionSpec> specs, const Settings& settings = {});

  /// A copy with these values changed. An unknown name or a bad value throws.
  Options with(const Settings& settings) const;
  /// The same for the settings of a model or record, which may be older than some of the options.
  Options with_stored(Settings settings) const;

  bool has(const std::string& name) const { return values_.contains(name); }
  bool flag(const std::string& name) const { return std::get<bool>(values_.at(name)); }
  int64_t integer(const std::string& name) const { return std::get<int64_t>(values_.at(name)); }
  double real(const std::string& name) const { return std::get<double>(values_.at(name)); }
  const std::string& text(const std::string& name) const { return std::get<std::string>(values_.at(name)); }
  std::vector<std::string> list(const std::string& name) const;

  const OptionSpec& spec(const std::string& name) const;
  const std::map<std::string, OptionValue>& values() const { return values_; }
  Settings settings() const;

 private:
  std::vector<OptionSpec> specs_;
  std::map<std::string, OptionValue> values_;
};

/// "C=1 rivals=10".
std::string describe(const Settings& settings);

}  // namespace dyad
