#include "engine/client/Supervisor.h"

#include <algorithm>

#include <fmt/core.h>
#include <vizlet/core/Text.h>
#include <vizlet/plugin/Loader.h>
#include <vizlet/plugin/detail/PythonPlugins.h>

#include "engine/client/Offers.h"

namespace vizlet::engine {
namespace {

using namespace std::chrono_literals;

/// Stale work goes on until the newest graph has stood for this long, which a moving slider's never does.
constexpr auto Rest = 300ms;
/// How long a graph stands before large surfaces get their normals, and other time steps are surveyed.
constexpr auto RestBeforeChores = 200ms;
/// How long work may take to stop when the user cancels it, and when it is merely stale. A new engine has to
/// read everything again, so that is put off for as long as nobody is waiting to see it.
constexpr auto CancelGrace = 100ms;
constexpr auto StaleGrace = 1500ms;
/// A survey is not the user's doing, so it is seldom worth the loss of the engine's results.
constexpr auto SurveyGrace = 5s;
/// A plugin that has been loading for this long is stuck, and not merely in the way of a cancel.
constexpr auto LoadingGrace = 2s;
/// This many deaths without a culprit within this time are a loop.
constexpr std::size_t MostMysteries = 5;
constexpr auto MysteryTime = 60s;

}  // namespace

Client::Supervisor::Supervisor(Options options, std::function<void()> wake)
    : options_(std::move(options)), mailbox_(std::move(wake)) {
  plugins_.Paths = options_.Plugins;
  Advance();
}

void Client::Supervisor::Update() {
  mailbox_.Deliver();
  Advance();
  // A handler may call anything, this included.
  while (!handlers_.empty()) {
    const std::function<void()> handler = std::move(handlers_.front());
    handlers_.pop_front();
    handler();
  }
}

void Client::Supervisor::Submit(const pipeline::Graph& graph, const Wanted& wanted) {
  surveyor_.Change(graph);
  if (!ledger_.Change(graph, wanted)) return;
  needsRun_ = true;
  lastChange_ = Clock::now();
  Advance();
}

void Client::Supervisor::Study(const Studies& studies) {
  if (studies == studies_) return;
  needsRun_ = needsRun_ || studies.Spots != studies_.Spots;
  studies_ = studies;
  surveyor_.SetWanted(studies.OverTime);
  Advance();
}

void Client::Supervisor::ResumeStudies() {
  surveyor_.Resume();
  Advance();
}

void Client::Supervisor::Cancel() {
  surveyor_.GiveUpAll();
  ledger_.Cancel(task_ == Task::Graph ? working_ : std::nullopt);
  FailQuestions({"cancelled"});
  if (task_ != Task::None) {
    StopTask(task_ == Task::Plugins ? Clock::duration(LoadingGrace) - (Clock::now() - workingSince_)
                                    : CancelGrace);
  }
  Advance();
}

void Client::Supervisor::Retry() {
  ledger_.Retry();
  surveyor_.Restart();
  plugins_.Refused.clear();
  mysteries_.clear();
  state_.Fatal.clear();
  needsRun_ = true;
  lastChange_ = Clock::now();
  ReloadPlugins();
}

void Client::Supervisor::SetUsesGpu(bool usesGpu) {
  if (std::exchange(usesGpu_, usesGpu) == usesGpu) return;
  // After some failures CUDA serves a process no more, and one that has ended holds none of its memory.
  if (engine_) DropEngine();
  Retry();
}

void Client::Supervisor::Ask(OpenQuestion question) {
  questions_.push_back(std::move(question));
  Advance();
}

void Client::Supervisor::Advance() {
  const Clock::time_point now = Clock::now();
  if (deadline_ && *deadline_ <= now) {
    if (working_ && !working_->PluginFile.empty()) MournEngine("did not finish, and was stopped");
    DropEngine();
  }
  if (!engine_ && state_.Fatal.empty()) StartEngine();
  if (!engine_) FailQuestions({state_.Fatal});
  if (engine_ && task_ == Task::None) GiveNextOrder();

  std::optional<Clock::time_point> alarm = deadline_ ? deadline_ : FindStopTime();
  if (!deadline_ && alarm && *alarm <= now) {
    // A plugin has had its grace, and those after it must not be blamed for taking their time.
    StopTask(task_ == Task::Survey    ? Clock::duration(SurveyGrace)
             : task_ == Task::Plugins ? 0ms
                                      : StaleGrace);
    alarm = deadline_;
  }
  const bool awaitsNormals = ledger_.FindUnshaded() != 0;
  state_.IsSurveying = engine_ && (task_ == Task::Survey || surveyor_.FindNext());
  state_.IsSurveyCutShort = surveyor_.IsCutShort();
  if (task_ == Task::None && (awaitsNormals || state_.IsSurveying)) alarm = lastChange_ + RestBeforeChores;
  mailbox_.SetAlarm(alarm);
  const bool hasOrders = task_ == Task::Survey ? IsSurveyInTheWay() : task_ != Task::None;
  state_.IsBusy = hasOrders || awaitsNormals || makingPlugins_ > 0;
  if (task_ == Task::None) state_.Active.reset();
}

void Client::Supervisor::GiveNextOrder() {
  if (std::exchange(needsPlugins_, false)) {
    Give(Task::Plugins, plugins_);
  } else if (std::exchange(needsRun_, false)) {
    RunGraph order = ledger_.MakeOrder();
    order.UsesGpu = usesGpu_;
    order.Spots = studies_.Spots;
    Give(Task::Graph, order);
  } else if (!questions_.empty()) {
    question_ = std::move(questions_.front());
    questions_.pop_front();
    Give(Task::Question, question_->Asked);
  } else if (ledger_.FindUnshaded() != 0 && lastChange_ + RestBeforeChores <= Clock::now()) {
    shading_ = ledger_.FindUnshaded();
    Give(Task::Normals, AddNormals{shading_});
  } else if (const std::optional<SurveyStep> step = surveyor_.FindNext();
             step && lastChange_ + RestBeforeChores <= Clock::now()) {
    surveyor_.Start(*step);
    Give(Task::Survey, *step);
  }
}

bool Client::Supervisor::IsSurveyInTheWay() const {
  return needsRun_ || needsPlugins_ || !questions_.empty();
}

void Client::Supervisor::Give(Task task, const Order& order) {
  task_ = task;
  workingSince_ = Clock::now();
  engine_->Give(order);
}

std::optional<Clock::time_point> Client::Supervisor::FindStopTime() const {
  if (task_ == Task::Normals && (needsRun_ || needsPlugins_)) return lastChange_;
  if (task_ == Task::Survey && IsSurveyInTheWay()) return lastChange_;
  // The file that is being loaded has been replaced, perhaps because loading it never ends.
  if (task_ == Task::Plugins && needsPlugins_ && working_ &&
      plugin::detail::GetPluginStamp(working_->PluginFile) != working_->Stamp)
    return lastChange_ + LoadingGrace;
  if (task_ != Task::Graph || !working_) return {};
  const NodeId id = working_->What.Node;
  if (needsRun_ && ledger_.IsInTheWay(id)) return lastChange_;
  if (ledger_.IsStale(id)) return lastChange_ + Rest;
  // The plugin that waits to be loaded may be the mended version of one that never ends.
  if (!needsPlugins_ || !state_.Offers || ledger_.Find(id) == nullptr) return {};
  const auto used = state_.Offers->ListPluginsOf({*ledger_.Find(id)});
  if (std::ranges::all_of(used, &PluginDescription::IsBuiltIn)) return {};
  return lastChange_ + Rest;
}

void Client::Supervisor::StopTask(Clock::duration grace) {
  const Clock::time_point deadline = Clock::now() + grace;
  if (!deadline_) engine_->Give(Stop{});
  deadline_ = std::min(deadline, deadline_.value_or(deadline));
}

void Client::Supervisor::Hear(Event event) {
  if (auto* working = std::get_if<Working>(&event)) {
    if (task_ == Task::Graph) ledger_.Start(working->What.Node);
    if (plugin::detail::IsPythonFile(working->PluginFile))
      WatchPythonPlugin(working->PluginFile, working->Stamp);
    state_.Active = working->What;
    working_ = std::move(*working);
    workingSince_ = Clock::now();
    if (task_ == Task::Plugins && deadline_) deadline_ = workingSince_ + LoadingGrace;
  } else if (const auto* progress = std::get_if<cont::Progress>(&event)) {
    if (state_.Active) state_.Active->Progress = *progress;
  } else if (auto* catalog = std::get_if<Catalog>(&event)) {
    if (!state_.Offers || state_.Offers->Plugins != catalog->Plugins)
      state_.Offers = std::make_shared<const Catalog>(std::move(*catalog));
  } else if (auto* outcome = std::get_if<Outcome>(&event)) {
    working_.reset();
    const NodeId id = outcome->Node;
    const bool showsNewest = outcome->Picture && !ledger_.IsStale(id);
    ledger_.Record(std::move(*outcome));
    if (showsNewest) surveyor_.NoteShown(id);
  } else if (const auto* surveyed = std::get_if<Surveyed>(&event)) {
    surveyor_.Finish(*surveyed);
  } else if (const auto* listing = std::get_if<Listing>(&event)) {
    TakeListing(listing->Offer, state_.Files[listing->Path]);
  } else if (std::holds_alternative<FilesChanged>(event)) {
    needsRun_ = true;
  } else if (const auto* finished = std::get_if<Finished>(&event)) {
    FinishTask(*finished);
  } else if (question_) {
    Answer(*std::exchange(question_, {}), std::move(event));
  }
}

void Client::Supervisor::FinishTask(const Finished& finished) {
  if (question_)
    Answer(*std::exchange(question_, {}), {}, finished.Failed.value_or(Failure{"no answer came"}));
  if (task_ == Task::Normals && !deadline_) ledger_.GiveUpNormals(shading_);
  if (task_ == Task::Survey && !deadline_) surveyor_.Finish({});
  if (task_ == Task::Graph && deadline_) {
    ledger_.Interrupt();
    needsRun_ = true;
  }
  task_ = Task::None;
  working_.reset();
  deadline_.reset();
}

void Client::Supervisor::Answer(const OpenQuestion& question, std::optional<Event> answer,
                                const Failure& failure) {
  handlers_.emplace_back([handle = question.Handle, answer = std::move(answer), failure] {
    handle(answer ? &*answer : nullptr, failure);
  });
  mailbox_.Post([] {});
}

void Client::Supervisor::FailQuestions(const Failure& failure) {
  for (const OpenQuestion& question : std::exchange(questions_, {})) Answer(question, {}, failure);
}

void Client::Supervisor::StartEngine() {
  const UInt64 own = ++generation_;
  const auto isOwn = [this, own] { return engine_ && generation_ == own; };
  const auto said = [this, isOwn](Event event) {
    mailbox_.Post([this, isOwn, event = std::move(event)]() mutable {
      if (isOwn()) Hear(std::move(event));
    });
  };
  const auto ended = [this, isOwn, own](const std::string& cause) {
    mailbox_.Post([this, isOwn, own, cause] {
      if (isOwn()) {
        MournEngine(cause);
        DropEngine();
      }
      ending_.erase(own);
    });
  };
  try {
    engine_ = std::make_unique<EngineProcess>(FindProgram(options_.ProgramFolder, "vizlet-engine"),
                                              EngineProcess::Listener{said, ended});
  } catch (const std::system_error& error) {
    state_.Fatal = error.what();
    mailbox_.Post([] {});
  }
}

void Client::Supervisor::MournEngine(const std::string& cause) {
  // The guard around a reader or a writer says it all itself.
  const std::string doing = working_ ? working_->What.Doing : "";
  const std::size_t place = std::min(cause.find(FaultPlaceMark), cause.size());
  const Failure failure{cause.starts_with("cannot ") || doing.empty()
                            ? cause
                            : fmt::format("the engine {} while {}{}{}", cause.substr(0, place),
                                          Lowered(doing.substr(0, 1)), doing.substr(1), cause.substr(place)),
                        false, true};
  if (working_ && !working_->PluginFile.empty()) {
    plugins_.Refused[working_->PluginFile] = {working_->Stamp, failure.Message};
  } else if (question_) {
    Answer(*std::exchange(question_, {}), {}, failure);
  } else if (working_ && working_->What.Node != 0) {
    if (!ledger_.IsStale(working_->What.Node))
      ledger_.Skip(working_->What.Node, {Status::Failed, failure, working_->Stamp});
  } else if (task_ != Task::Survey) {
    std::erase_if(mysteries_, [](Clock::time_point time) { return time + MysteryTime < Clock::now(); });
    mysteries_.push_back(Clock::now());
    if (mysteries_.size() >= MostMysteries)
      state_.Fatal = "one engine after another has ended; the last " + cause;
  }
}

void Client::Supervisor::DropEngine() {
  if (task_ == Task::Survey) surveyor_.GiveUp();
  engine_->End();
  ending_[generation_] = std::move(engine_);
  FinishTask({Failure{"cancelled"}});
  ledger_.ForgetEngine();
  state_.Active.reset();
  needsPlugins_ = needsRun_ = true;
}

}  // namespace vizlet::engine
