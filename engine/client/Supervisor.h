#pragma once

#include <list>

#include "engine/client/Client.h"
#include "engine/client/EngineProcess.h"
#include "engine/client/Ledger.h"
#include "engine/client/Mailbox.h"
#include "engine/client/PluginWatcher.h"
#include "engine/client/Surveyor.h"

namespace vizlet::engine {

/// A question with its caller's handler, which is given the answer or the reason why there is none.
struct OpenQuestion {
  Order Asked;
  std::function<void(const Event* answer, const Failure& failure)> Handle;
};

/// Decides what the engine does next, stops it, and replaces it. All of it runs on the client's thread; other
/// threads only post to it.
class Client::Supervisor {
public:
  Supervisor(Options options, std::function<void()> wake);

  void Update();
  const State& GetState() const { return state_; }
  int GetEngineProcess() const { return engine_ ? engine_->GetId() : 0; }

  void Submit(const pipeline::Graph& graph, const Wanted& wanted);
  void Study(const Studies& studies);
  void ResumeStudies();
  void Cancel();
  void Retry();
  void SetUsesGpu(bool usesGpu);
  void Ask(OpenQuestion question);

  void LoadPlugin(const std::string& path);
  void ReloadPlugins();
  void Watch(const std::string& folder);
  void Unwatch(const std::string& folder);
  void NewPlugin(const std::string& folder, Handler<std::string> handler);

private:
  enum class Task { None, Plugins, Graph, Normals, Question, Survey };

  /// Does whatever is due, and sets the alarm for what will be.
  void Advance();
  void GiveNextOrder();
  void Give(Task task, const Order& order);
  /// When the task in hand should be stopped, for the sake of newer wishes.
  std::optional<Clock::time_point> FindStopTime() const;
  bool IsSurveyInTheWay() const;
  void StopTask(Clock::duration grace);

  void Hear(Event event);
  void FinishTask(const Finished& finished);
  void Answer(const OpenQuestion& question, std::optional<Event> answer, const Failure& failure = {});
  void FailQuestions(const Failure& failure);
  void Tell(const WatchedFolder& folder);
  /// Lists a folder as failed, unless it is listed already.
  void TellUnwatchable(const std::string& folder, const std::exception& cause);
  /// Has a Python file loaded again once its stamp is not `stamp`, with which the engine is loading it.
  void WatchPythonPlugin(const std::string& path, UInt64 stamp);
  void ReloadIfSaved(const std::string& path);

  void StartEngine();
  /// Blames what the engine was doing. The next `Advance` starts another.
  void MournEngine(const std::string& cause);
  void DropEngine();

  Options options_;
  State state_;
  Ledger ledger_{state_};
  Surveyor surveyor_{state_};
  Studies studies_;
  LoadPlugins plugins_;
  /// Each Python plugin's stamp when it was last loaded, or seen to need that.
  std::map<std::string, UInt64> pythonStamps_;

  // What is still to be ordered.
  bool needsPlugins_ = true;
  bool usesGpu_ = false;
  bool needsRun_ = false;
  std::deque<OpenQuestion> questions_;
  Clock::time_point lastChange_;

  // The order in hand.
  Task task_ = Task::None;
  std::optional<Working> working_;
  Clock::time_point workingSince_;
  std::optional<OpenQuestion> question_;
  NodeId shading_ = 0;
  /// Set once the engine has been told to stop: when it is ended if it has not.
  std::optional<Clock::time_point> deadline_;

  std::deque<std::function<void()>> handlers_;
  /// When engines died with nothing to blame.
  std::vector<Clock::time_point> mysteries_;
  /// Tells an engine's posts from those of the ones before it.
  UInt64 generation_ = 0;
  int makingPlugins_ = 0;

  // Last, and in this order: their threads post to the mailbox until they are destroyed.
  Mailbox mailbox_;
  std::unique_ptr<EngineProcess> engine_;
  std::map<UInt64, std::unique_ptr<EngineProcess>> ending_;
  std::map<std::string, std::unique_ptr<PluginWatcher>> watchers_;
  /// By folder, since a user has only so many inotify instances.
  std::map<std::string, std::unique_ptr<PluginWatcher>> pythonWatchers_;
  std::list<std::jthread> makers_;
};

}  // namespace vizlet::engine
