#include <algorithm>
#include <filesystem>

#include <vizlet/plugin/Loader.h>
#include <vizlet/plugin/detail/PythonPlugins.h>

#include "engine/client/Diagnostics.h"
#include "engine/client/Supervisor.h"
#include "program/WholeFile.h"

namespace vizlet::engine {
namespace {

/// As the compiler will spell it.
std::string ResolveFolder(const std::string& folder) {
  std::string resolved = cli::ResolvePath(folder);
  if (resolved.size() > 1 && resolved.ends_with('/')) resolved.pop_back();
  return resolved;
}

}  // namespace

void Client::Supervisor::LoadPlugin(const std::string& path) {
  if (std::ranges::count(plugins_.Paths, path) == 0) plugins_.Paths.push_back(path);
  ReloadPlugins();
}

void Client::Supervisor::ReloadPlugins() {
  needsPlugins_ = needsRun_ = true;
  lastChange_ = Clock::now();
  Advance();
}

void Client::Supervisor::Watch(const std::string& folder) {
  const std::string resolved = ResolveFolder(folder);
  if (watchers_.contains(resolved)) return;
  Unwatch(resolved);
  try {
    auto watcher = std::make_unique<PluginWatcher>(
        FindProgram(options_.ProgramFolder, "vizlet"), resolved,
        [this](const WatchedFolder& now) { mailbox_.Post([this, now] { Tell(now); }); });
    watchers_[resolved] = std::move(watcher);
    state_.Watched.emplace_back().Folder = resolved;
  } catch (const std::system_error& error) {
    TellUnwatchable(resolved, error);
  }
  mailbox_.Post([] {});
}

void Client::Supervisor::Unwatch(const std::string& folder) {
  const std::string resolved = ResolveFolder(folder);
  watchers_.erase(resolved);
  std::erase_if(state_.Watched, [&](const WatchedFolder& watched) { return watched.Folder == resolved; });
}

void Client::Supervisor::Tell(const WatchedFolder& folder) {
  const auto watched = std::ranges::find(state_.Watched, folder.Folder, &WatchedFolder::Folder);
  if (watched == state_.Watched.end()) return;
  *watched = folder;
  if (folder.Last == WatchedFolder::Build::Succeeded) LoadPlugin(folder.Folder);
}

void Client::Supervisor::TellUnwatchable(const std::string& folder, const std::exception& cause) {
  if (std::ranges::count(state_.Watched, folder, &WatchedFolder::Folder) == 0)
    state_.Watched.push_back({folder, WatchedFolder::Build::Failed, {{{}, 0, 0, true, cause.what()}}, {}, 0});
}

void Client::Supervisor::WatchPythonPlugin(const std::string& path, UInt64 stamp) {
  pythonStamps_[path] = stamp;
  const auto checkAll = [this] {
    for (const auto& known : pythonStamps_) ReloadIfSaved(known.first);
  };
  // A link is saved where it leads, but may be replaced, and has its modules, where it lies.
  for (const std::string& file : {path, cli::ResolvePath(path)}) {
    const std::string folder = ResolveFolder(std::filesystem::path(file).parent_path());
    if (pythonWatchers_.contains(folder)) continue;
    try {
      pythonWatchers_[folder] = std::make_unique<PluginWatcher>(
          folder, [this, checkAll](const WatchedFolder&) { mailbox_.Post(checkAll); });
    } catch (const std::system_error& error) {
      TellUnwatchable(folder, error);
    }
  }
  // The watcher may have told of a save before this file was known.
  mailbox_.Post([this, path] { ReloadIfSaved(path); });
}

void Client::Supervisor::ReloadIfSaved(const std::string& path) {
  const UInt64 now = plugin::detail::GetPluginStamp(path);
  if (std::exchange(pythonStamps_.at(path), now) != now) ReloadPlugins();
}

void Client::Supervisor::NewPlugin(const std::string& folder, Handler<std::string> handler) {
  const std::string resolved = ResolveFolder(folder);
  const auto made = [this, resolved, handle = std::move(handler)](const ToolRun& run) {
    --makingPlugins_;
    Reply<std::string> reply;
    if (run.How != ToolRun::End::Succeeded) {
      reply.Failed = {FindComplaint(run.Log)};
    } else if (plugin::detail::IsPythonFile(resolved)) {
      reply.Value = resolved;
      LoadPlugin(resolved);
    } else {
      reply.Value = resolved + "/plugin.cpp";
      Watch(resolved);
    }
    handlers_.emplace_back([handle, reply] { handle(reply); });
  };
  if (makingPlugins_++ == 0) makers_.clear();
  makers_.emplace_back([this, resolved, made, vizlet = FindProgram(options_.ProgramFolder, "vizlet")] {
    mailbox_.Post([made, run = RunTool({vizlet, "plugin", "new", resolved})] { made(run); });
  });
  Advance();
}

}  // namespace vizlet::engine
