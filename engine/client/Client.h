#pragma once

#include <functional>
#include <memory>

#include "engine/Questions.h"
#include "engine/State.h"

namespace vizlet::engine {

/// The window's end of the engine, which is a child process that owns the data and loads the plugins. When an
/// engine dies, the node that it was working on fails with the cause, and a new one does the rest.
///
/// It belongs to one thread. No call waits for the engine, and nothing changes or is called back except in
/// `Update` and the caller's own calls. Destroying it ends the engine and any build.
class Client {
public:
  struct Options {
    /// As `--plugin` takes them.
    std::vector<std::string> Plugins = {};
    /// Where `vizlet` and `vizlet-engine` are; empty for the folder of the running program.
    std::string ProgramFolder = {};
  };

  /// Starts an engine. `wake` is called on another thread when `Update` has something to do, and then not
  /// again until `Update` has been called. It should only post an event.
  Client(Options options, std::function<void()> wake);
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client();

  /// Brings the state up to date, and then calls the handlers of the replies that have come.
  void Update();
  const State& GetState() const;

  /// Says what the pipeline is now; the state has its nodes, and `IsBusy`, at once. It is free if only names,
  /// displays or the view differ, so call it after every edit. The newest graph wins: work on an older one is
  /// finished and shown if it is quick, so that a slider keeps giving pictures, and is stopped otherwise.
  /// Files that change on disk are read again with the next change, and new time steps come by themselves.
  void Submit(const pipeline::Graph& graph, const Wanted& wanted);

  /// Says what else the pictures need. Marks come with the next run, and ranges over time step by step while
  /// the engine has nothing else to do. It is free if nothing differs.
  void Study(const Studies& studies);
  /// Goes on with the ranges over time that a cancel or the end of an engine has cut short.
  void ResumeStudies();

  /// Stops what is running, within 200 ms. Nodes that are not done become `Cancelled` or `Blocked`, and stay
  /// so until they change or `Retry` is called. Open questions fail.
  void Cancel();
  /// Runs failed and cancelled nodes again, and reads the files that have changed.
  void Retry();
  /// Says where filters run, and runs them all again in a new engine. Without a GPU, each of them fails.
  void SetUsesGpu(bool usesGpu);

  template <typename T>
  using Handler = std::function<void(const Reply<T>&)>;

  /// Each handler is called exactly once, unless the client is destroyed first. A question is answered after
  /// the graph submitted before it has been run, from the newest results.
  void Ask(const RowsQuestion& question, Handler<Rows> handler);
  void Ask(const ChartQuestion& question, Handler<Chart> handler);
  void Ask(const PickQuestion& question, Handler<Picked> handler);
  void Ask(const PlaceQuestion& question, Handler<Picked> handler);
  void Ask(const PreviewQuestion& question, Handler<Preview> handler);
  void Ask(const ExportQuestion& question, Handler<Exported> handler);

  /// Loads a plugin, those in a folder, or what was built in a source folder. The catalog then lists each, or
  /// its problem. Whatever used older code, or lacked a filter, runs again, as when a Python plugin is saved.
  void LoadPlugin(const std::string& path);
  /// The same for every plugin whose file has changed or has appeared on the search path.
  void ReloadPlugins();
  /// Builds a plugin's source folder and loads the result, now and whenever a file in it is saved.
  void WatchPlugin(const std::string& folder);
  /// The plugin stays loaded.
  void UnwatchPlugin(const std::string& folder);
  /// Writes a working plugin into a folder or a .py file, and watches it. The reply is the file to edit.
  void NewPlugin(const std::string& folder, Handler<std::string> handler);

  /// The engine's process id; 0 while there is none.
  int GetEngineProcess() const;

private:
  class Supervisor;
  std::unique_ptr<Supervisor> supervisor_;
};

}  // namespace vizlet::engine
