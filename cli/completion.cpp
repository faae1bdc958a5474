#include "cli/completion.h"

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "core/base/strings.h"

namespace dyad::cli {
namespace {

// Each script only asks the program, so none falls behind its help.
constexpr std::string_view bash_script = R"sh(_dyad() {
  mapfile -t COMPREPLY < <("${1/#\~/$HOME}" __complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null | cut -f 1)
}
complete -o default -F _dyad dyad
)sh";

constexpr std::string_view zsh_script = R"sh(#compdef dyad
_dyad() {
  local -a found
  found=(${(f)"$(${~words[1]} __complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
  found=(${${found%$'\t'}/$'\t'/:})
  _describe dyad found || _files
}
if [[ $funcstack[1] == _dyad ]]; then _dyad; else compdef _dyad dyad; fi
)sh";

constexpr std::string_view fish_script = R"sh(function __dyad_complete
    set -l words (commandline --tokenize --current-process --cut-at-cursor)
    set -l typed (commandline --current-token --cut-at-cursor)
    $words[1] __complete $words[2..] "$typed" 2>/dev/null | string match --entire \t
end
complete --command dyad --no-files --condition '__dyad_complete >/dev/null' --arguments '(__dyad_complete)'
)sh";

std::vector<std::string> shells() { return {"bash", "zsh", "fish"}; }

void print_script(const std::string& name) {
  const std::string shell = to_string(OptionSpec::choice("SHELL", shells(), "").parse(name));
  print(shell == "bash" ? bash_script : (shell == "zsh" ? zsh_script : fish_script));
}

bool is_flag(std::string_view word) { return word.size() > 1 && word[0] == '-'; }

/// Where some words leave a command line.
struct Place {
  const CommandHelp* command;
  size_t positionals = 0;
  /// The option whose value comes next.
  const ArgumentHelp* option = nullptr;

  void pass(const std::string& word) {
    // Bash cuts "--method=ds" into three words.
    if (word == "=") return;
    if (std::exchange(option, nullptr) != nullptr) return;
    const auto chosen = std::ranges::find(command->subcommands, word, &CommandHelp::name);
    if (chosen != command->subcommands.end()) {
      command = &*chosen;
    } else if (!is_flag(word)) {
      ++positionals;
    }
    for (const ArgumentHelp& known : command->options) {
      if (!known.value.empty() && std::ranges::count(known.flags, word) > 0) option = &known;
    }
  }

  const ArgumentHelp* next_argument() const {
    if (option != nullptr || positionals >= command->positionals.size()) return option;
    return &command->positionals[positionals];
  }
};

/// Each word that may come next, with its help.
Settings next_words(const Place& place, bool has_dash) {
  Settings words;
  if (has_dash && place.option == nullptr) {
    for (const ArgumentHelp& option : place.command->options) {
      for (const std::string& flag : option.flags) words[flag] = option.text;
    }
  } else if (const ArgumentHelp* argument = place.next_argument(); argument == nullptr) {
    for (const CommandHelp& command : place.command->subcommands) words[command.name] = command.summary;
  } else if (argument->suggest) {
    for (const std::string& value : argument->suggest()) words[value] = "";
  }
  return words;
}

}  // namespace

void print_completions(const CommandHelp& program, std::vector<std::string> words) {
  std::string typed = words.back() == "=" ? "" : words.back();
  words.pop_back();
  std::string kept;
  if (const size_t sign = typed.find('='); is_flag(typed) && sign != std::string::npos) {
    words.push_back(typed.substr(0, sign));
    kept = typed.substr(0, sign + 1);
    typed.erase(0, sign + 1);
  }
  Place place{&program};
  for (const std::string& word : words) place.pass(word);
  for (const auto& [word, help] : next_words(place, typed.starts_with('-'))) {
    if (word.starts_with(typed)) print(fmt::format("{}{}\t{}\n", kept, word, help));
  }
}

void declare_completion(Command& root) {
  const auto shell = std::make_shared<std::string>();
  root.subcommand("completion", "Print the script with which a shell completes this program's arguments",
                  "source <(dyad completion bash)\ndyad completion fish | source")
      .required("SHELL", *shell, join(shells(), ", "))
      .suggesting(shells)
      .action([shell] { print_script(*shell); });
}

}  // namespace dyad::cli
