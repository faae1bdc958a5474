#include "experiments/suite/peers.h"

#include "core/base/environment.h"
#include "experiments/resources.h"

namespace dyad {

std::vector<MethodSpec> load_peers() {
  const std::string given = environment("DYAD_PEERS");
  const std::filesystem::path folder = given.empty() ? resource_folder() / "peers" : std::filesystem::absolute(given);
  std::vector<MethodSpec> peers;
  if (given.empty() && !exists(folder / "peers.toml")) return peers;
  const TomlNode root = TomlNode::read(folder / "peers.toml");
  for (const TomlNode& node : root.at("method").list()) {
    MethodSpec& peer = peers.emplace_back();
    peer.display = peer.name = node.at("name").text();
    peer.program = Program::parse(node, folder);
    const Options blank(peer.program->option_specs(node));
    peer.options = blank.with(node.at("options").settings(blank));
  }
  return peers;
}

}  // namespace dyad
