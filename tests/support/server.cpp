#include "tests/support/server.h"

#include <netinet/in.h>
#include <sys/socket.h>

#include <filesystem>

#include "core/base/error.h"
#include "core/base/strings.h"

namespace dyad::testing {

Server::Server(Handler handler) : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "a socket") {
  sockaddr_in place{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
  socklen_t size = sizeof place;
  auto* generic = reinterpret_cast<sockaddr*>(&place);
  if (bind(socket_.number(), generic, size) != 0 || listen(socket_.number(), 4) != 0) fail_system("open", "a socket");
  getsockname(socket_.number(), generic, &size);
  address = fmt::format("http://127.0.0.1:{}", ntohs(place.sin_port));
  url = address + "/rows.tsv";
  thread_ = std::thread([this, handler = std::move(handler)] {
    for (int number = 0; (number = accept(socket_.number(), nullptr, nullptr)) >= 0;) {
      const Descriptor client(number, "a client");
      std::string request(4096, '\0');
      request.resize(client.read_some(request.data(), request.size()));
      client.write_all(handler(request, requests++));
    }
  });
}

Server::Server(const std::vector<std::string>& replies)
    : Server([replies](const std::string&, size_t number) { return replies[std::min(number, replies.size() - 1)]; }) {}

Server::~Server() {
  shutdown(socket_.number(), SHUT_RDWR);
  thread_.join();
}

Server::Handler Server::of_folder(const std::string& folder) {
  return [folder](const std::string& request, size_t) {
    const std::string path = folder + split(request, ' ').at(1);
    return std::filesystem::is_regular_file(path) ? reply(200, read_file(path)) : reply(404, "");
  };
}

std::string reply(int status, const std::string& body, const std::string& headers) {
  return fmt::format("HTTP/1.1 {} X\r\nConnection: close\r\n{}Content-Length: {}\r\n\r\n{}", status, headers,
                     body.size(), body);
}

}  // namespace dyad::testing
