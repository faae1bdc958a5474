#include "cli/command.h"

#include <CLI/CLI.hpp>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/strings.h"

namespace dyad::cli {
namespace {

constexpr int usage_status = 2;
constexpr std::string_view example_indent = "  ";

/// CLI11's own conversions take "010" for octal and "-1" for a huge number.
CLI::Option* add_parsed(CLI::App& app, const std::string& name, const std::string& help,
                        std::function<void(const std::string&)> store) {
  const auto checked = [name, store = std::move(store)](const std::string& text) {
    try {
      store(text);
    } catch (const Error& error) {
      throw CLI::ValidationError(name, error.what());
    }
  };
  return app.add_option_function<std::string>(name, checked, help);
}

std::string footer_of(const std::string& examples) {
  return replace_all("Examples:\n" + examples, "\n", fmt::format("\n{}", example_indent));
}

std::vector<std::string> examples_in(const std::string& footer) {
  std::vector<std::string> examples;
  for (const std::string& line : split(footer, '\n')) {
    if (line.starts_with(example_indent)) examples.push_back(line.substr(example_indent.size()));
  }
  return examples;
}

ArgumentHelp help_of(const CLI::Option& option) {
  ArgumentHelp help;
  for (const std::string& letter : option.get_snames()) help.flags.push_back("-" + letter);
  for (const std::string& name : option.get_lnames()) help.flags.push_back("--" + name);
  if (help.flags.empty()) {
    help.value = option.get_name();
  } else if (option.get_items_expected_max() > 0) {
    help.value = option.get_type_name().empty() ? "TEXT" : option.get_type_name();
  }
  help.text = option.get_description();
  if (option.get_group() != CLI::OptionDefaults().get_group()) help.group = option.get_group();
  help.is_required = option.get_required();
  help.takes_several = option.get_allow_extra_args();
  return help;
}

Command declare_program(CLI::App& app, const Declarer& declare_commands) {
  app.name("dyad");
  app.description("Dyad sorts text into very many classes.");
  app.set_version_flag("--version", "dyad " DYAD_VERSION);
  app.get_formatter()->column_width(34);
  Command root(app);
  declare_commands(root);
  app.footer(footer_of("dyad train train.tsv -o model.dyad\n"
                       "dyad test model.dyad test.tsv\n"
                       "echo 'green leaf tea' | dyad predict model.dyad --top-k 3") +
             "\n\n'dyad COMMAND --help' has more.");
  return root;
}

}  // namespace

Command Command::subcommand(const std::string& name, const std::string& summary, const std::string& examples) {
  app_->require_subcommand(1);
  return {*app_->add_subcommand(name, summary)->footer(footer_of(examples)), suggesters_};
}

Command& Command::required(const std::string& name, std::string& value, const std::string& help) {
  app_->add_option(name, value, help)->required()->type_name("");
  return *this;
}

Command& Command::optional(const std::string& name, std::string& value, const std::string& help) {
  app_->add_option(name, value, help)->type_name(name[0] == '-' ? "TEXT" : "");
  return *this;
}

Command& Command::flag(const std::string& name, bool& value, const std::string& help) {
  app_->add_flag(name, value, help);
  return *this;
}

Command& Command::repeated(const std::string& name, std::vector<std::string>& values, const std::string& help) {
  app_->add_option(name, values, help)->allow_extra_args(name[0] != '-');
  return *this;
}

Command& Command::number(const std::string& name, uint64_t& value, uint64_t minimum, uint64_t maximum,
                         const std::string& help) {
  add_parsed(*app_, name, help, [&value, minimum, maximum](const std::string& text) {
    const auto parsed = parse_number<uint64_t>(text);
    if (!parsed || *parsed < minimum || *parsed > maximum) {
      fail("{} is not a whole number from {} to {}", excerpt(text), minimum, maximum);
    }
    value = *parsed;
  })->type_name("N");
  return *this;
}

Command& Command::fraction(const std::string& name, double& value, const std::string& help) {
  add_parsed(*app_, name, help, [&value](const std::string& text) {
    value = parse_number<double>(text).value_or(-1);
    if (!(value >= 0 && value <= 1)) fail("{} is not a number from 0 to 1", excerpt(text));
  })->type_name("P");
  return *this;
}

Command& Command::options(const std::vector<OptionSpec>& specs, Settings& settings, const std::string& group) {
  for (const OptionSpec& spec : specs) {
    const std::string name = "--" + replace_all(spec.name, "_", "-");
    const auto store = [spec, &settings](const std::string& text) {
      settings[spec.name] = to_string(spec.parse(text));
    };
    const bool is_flag_or_auto = spec.choices == std::vector<std::string>{"auto", "true", "false"};
    if (is_flag_or_auto || std::holds_alternative<bool>(spec.default_value)) {
      app_->add_flag_callback(
              name, [store] { store("true"); }, spec.help)
          ->group(group);
      continue;
    }
    const bool is_number = !std::holds_alternative<std::string>(spec.default_value);
    const bool lists_choices = !spec.choices.empty() && spec.choices.size() < 8;
    add_parsed(*app_, name, spec.help, store)
        ->group(group)
        ->type_name(lists_choices ? join(spec.choices, "|") : (is_number ? "N" : "NAME"));
    suggesting([choices = spec.choices] { return choices; });
  }
  return *this;
}

Command& Command::suggesting(Suggester suggest) {
  (*suggesters_)[app_->get_options().back()] = std::move(suggest);
  return *this;
}

Command& Command::threads() {
  return number("--threads", *threads_, 0, most_threads, "threads to use (default: one a core)");
}

void Command::action(std::function<void()> run) {
  app_->callback([threads = threads_, run = std::move(run)] { with_threads(*threads, run); });
}

CommandHelp Command::help() const {
  CommandHelp help;
  help.name = app_->get_name();
  help.summary = app_->get_description();
  help.examples = examples_in(app_->get_footer());
  for (const CLI::Option* option : app_->get_options()) {
    ArgumentHelp argument = help_of(*option);
    if (suggesters_->contains(option)) argument.suggest = suggesters_->at(option);
    (argument.flags.empty() ? help.positionals : help.options).push_back(std::move(argument));
  }
  for (CLI::App* command : app_->get_subcommands({})) help.subcommands.push_back(Command(*command, suggesters_).help());
  return help;
}

CommandHelp help_of_program(const Declarer& declare_commands) {
  CLI::App app;
  return declare_program(app, declare_commands).help();
}

int run_command_line(int count, char** arguments, const Declarer& declare_commands) {
  CLI::App app;
  declare_program(app, declare_commands);
  if (count == 1) {
    std::cerr << app.help();
    return usage_status;
  }
  std::vector<std::string> names;
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  if (arguments[1][0] != '-' && std::find(names.begin(), names.end(), arguments[1]) == names.end()) {
    std::cerr << "dyad: " << unknown_name("command", arguments[1], names) << '\n';
    return usage_status;
  }
  try {
    app.parse(count, arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : usage_status;
  }
  return 0;
}

}  // namespace dyad::cli
