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
  WatchedFolder& watched = state_.Watched.emplace_back();
  watched.Folder = resolved;
  try {
    auto watcher = std::make_unique<PluginWatcher>(
        FindProgram(options_.ProgramFolder, "vizlet"), resolved,
        [this](const WatchedFolder& now) { mailbox_.Post([this, now] { Tell(now); }); });
    watchers_[resolved] = std::move(watcher);
  } catch (const std::system_error& error) {
    watched.Last = WatchedFolder::Build::Failed;
    watched.Diagnostics = {{{}, 0, 0, true, error.what()}};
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

void Client::Supervisor::WatchPythonPlugins() {
  for (const PluginDescription& plugin : state_.Offers->Plugins) {
    if (!plugin::detail::IsPythonFile(plugin.Path) || watchers_.contains(plugin.Path)) continue;
    // Other scripts in its folder are saved too.
    auto reload = [this, path = plugin.Path, stamp = plugin.Stamp](const WatchedFolder&) mutable {
      if (const UInt64 now = plugin::detail::GetPluginStamp(path); std::exchange(stamp, now) != now)
        mailbox_.Post([this] { ReloadPlugins(); });
    };
    try {
      watchers_[plugin.Path] = std::make_unique<PluginWatcher>(
          std::filesystem::path(cli::ResolvePath(plugin.Path)).parent_path(), reload);
    } catch (const std::system_error&) {
      // Its folder is missing, which the catalog says already.
      continue;
    }
  }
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
