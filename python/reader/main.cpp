// Answers the orders of Messages.h on its standard input, which is a socket, until that is closed.
#include <algorithm>
#include <thread>

#include <poll.h>
#include <sys/resource.h>

#include <vizlet/cont/device/Memory.h>

#include "converters/Files.h"
#include "python/reader/Messages.h"

namespace vizlet::python {
namespace {

class OpenFiles {
public:
  OpenFiles() { converters::RegisterFormats(registry_); }

  Answer Follow(const Order& order) {
    Answer answer;
    try {
      if (order.Does == Task::Close) {
        files_.erase(order.File);
        return answer;
      }
      const plugin::FileReader& file = Get(order);
      if (order.Does != Task::Read) answer.Times = file.Times;
      answer.CanList = static_cast<bool>(file.List);
      if (order.Does == Task::List && file.List) answer.Contents = file.List();
      if (order.Does == Task::Read) {
        if (order.Step >= std::max<std::size_t>(file.Times.size(), 1))
          throw cont::ErrorFile("it has lost time steps since it was opened");
        answer.Tree = file.Read(order.Step, order.Request);
      }
    } catch (const std::bad_alloc&) {
      answer.Failure = "out of memory";
    } catch (const std::exception& error) {
      answer.Failure = error.what();
      answer.IsUsage = dynamic_cast<const cont::ErrorUsage*>(&error) != nullptr;
    }
    return answer;
  }

private:
  const plugin::FileReader& Get(const Order& order) {
    if (const auto open = files_.find(order.File); open != files_.end()) return open->second;
    const auto formats = registry_.GetFormats();
    const auto format = std::ranges::find(formats, order.Format, &plugin::Format::Name);
    if (format == formats.end()) throw cont::ErrorFile("there is no format " + order.Format);
    return files_.emplace(order.File, (*format)->OpenReader(order.Path, order.Options)).first->second;
  }

  plugin::Registry registry_;
  std::map<UInt64, plugin::FileReader> files_;
};

/// A library that loops on a damaged file must not outlive the interpreter.
void EndWithParent() {
  pollfd socket{STDIN_FILENO, POLLRDHUP, 0};
  while (poll(&socket, 1, -1) <= 0) continue;
  _exit(0);
}

}  // namespace
}  // namespace vizlet::python

int main() {
  using namespace vizlet;
  const rlimit noCore{};
  setrlimit(RLIMIT_CORE, &noCore);
  std::thread(python::EndWithParent).detach();
  python::OpenFiles files;
  while (const auto order = python::Receive<python::Order>(STDIN_FILENO)) {
    python::Send(STDIN_FILENO, files.Follow(*order));
    cont::ReleasePooledMemory();
  }
  _exit(0);
}
