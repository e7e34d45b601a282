#include "python/reader/Client.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <mutex>

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/wait.h>

#include <vizlet/cont/device/Progress.h>
#include <vizlet/plugin/Loader.h>

#include "converters/Files.h"
#include "python/reader/Messages.h"

namespace vizlet::python {
namespace {

/// The child process. It starts with the first order, and again after it has died.
class ReaderProcess {
public:
  /// Each process has its own, also after a fork.
  static ReaderProcess& Get() {
    static ReaderProcess* own = [] {
      pthread_atfork(nullptr, nullptr, [] {
        if (own->socket_ >= 0) close(own->socket_);
        own = new ReaderProcess;
      });
      return new ReaderProcess;
    }();
    return *own;
  }

  Answer Ask(const Order& order) {
    const std::lock_guard lock(mutex_);
    // One that has ended between two orders is not this file's doing.
    if (pollfd idle{socket_, POLLIN, 0}; socket_ >= 0 && poll(&idle, 1, 0) > 0) End();
    if (socket_ < 0 && order.Does == Task::Close) return {};
    if (socket_ < 0) Start();
    std::optional<Answer> answer;
    try {
      if (Send(socket_, order)) {
        const cont::Monitor* const monitor = order.Does == Task::Close ? nullptr : cont::GetMonitor();
        for (pollfd ready{socket_, POLLIN, 0}; poll(&ready, 1, 50) <= 0;) {
          if (monitor != nullptr) monitor->ThrowIfCancelled();
        }
        answer = Receive<Answer>(socket_);
      }
    } catch (...) {
      End();
      throw;
    }
    if (!answer) {
      End();
      throw cont::ErrorFile("the code for its format crashed; the data may be damaged");
    }
    if (answer->Failure && answer->IsUsage) throw cont::ErrorUsage(*answer->Failure);
    if (answer->Failure) throw cont::ErrorFile(*answer->Failure);
    return std::move(*answer);
  }

private:
  void Start() {
    std::string program = std::filesystem::path(plugin::GetBuiltInPluginFolder()).parent_path() / "reader";
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
      throw cont::ErrorFile(std::strerror(errno));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    // In a group of its own, so that a terminal's Ctrl+C does not look like a crash.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    std::array<char*, 2> words{program.data(), nullptr};
    const int error = posix_spawn(&id_, words[0], &actions, &attributes, words.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error != 0) {
      close(ends[0]);
      throw cont::ErrorFile("cannot start " + program + ": " + std::strerror(error));
    }
    socket_ = ends[0];
  }

  /// It ends by itself once its socket is shut.
  void End() {
    shutdown(socket_, SHUT_RDWR);
    close(std::exchange(socket_, -1));
    TEMP_FAILURE_RETRY(waitpid(id_, nullptr, 0));
  }

  std::mutex mutex_;
  int socket_ = -1;
  pid_t id_ = 0;
};

/// A file that is open in the child process.
class FileApart {
public:
  FileApart(const std::string& format, const std::string& path, const plugin::Settings& options) {
    static std::atomic<UInt64> count = 0;
    order_ = {Task::Open, ++count, format, std::filesystem::absolute(path), options};
  }
  FileApart(const FileApart&) = delete;
  FileApart& operator=(const FileApart&) = delete;
  ~FileApart() {
    try {
      Ask(Task::Close);
    } catch (const cont::Error&) {
      // A process that has died has no open files.
    }
  }

  Answer Ask(Task task, std::size_t step = 0, const plugin::DataRequest& request = {}) const {
    Order order = order_;
    order.Does = task;
    order.Step = step;
    order.Request = request;
    return ReaderProcess::Get().Ask(order);
  }

private:
  Order order_;
};

plugin::FileReader OpenApart(const std::string& format, const std::string& path,
                             const plugin::Settings& options) {
  const auto file = std::make_shared<const FileApart>(format, path, options);
  Answer opened = file->Ask(Task::Open);
  plugin::FileReader reader{std::move(opened.Times),
                            [file](std::size_t step, const plugin::DataRequest& request) {
                              return file->Ask(Task::Read, step, request).Tree;
                            }};
  if (opened.CanList) reader.List = [file] { return file->Ask(Task::List).Contents; };
  return reader;
}

/// HDF5 may be built for one thread, and Python's threads may all be writing.
void WriteInTurns(plugin::Format& format) {
  format.WriteSeries = [write = format.WriteSeries](const cont::TimeSeries& series,
                                                    plugin::FileOutput& output) {
    static std::recursive_mutex mutex;
    const std::lock_guard lock(mutex);
    write(series, output);
  };
}

}  // namespace

void RegisterGuardedFormats(plugin::Registry& registry) {
  constexpr std::string_view guarded[] = {"cgns", "exodus", "nifti", "vthb", "vtkhdf", "xdmf"};
  converters::RegisterFormats(registry);
  const std::shared_ptr<const plugin::Plugin> plain = registry.GetPlugins().back();
  plugin::Plugin formats(plain->GetName(), plain->GetVersion());
  for (plugin::Format format : plain->GetFormats()) {
    if (std::ranges::count(guarded, format.Name) > 0) {
      format.OpenReader = std::bind_front(OpenApart, format.Name);
      if (format.WriteSeries) WriteInTurns(format);
    }
    formats.AddFormat(std::move(format));
  }
  registry.Add(formats);
}

}  // namespace vizlet::python
