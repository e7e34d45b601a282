#include "engine/client/Client.h"

#include "engine/client/Supervisor.h"

namespace vizlet::engine {
namespace {

template <typename T>
OpenQuestion Pose(const Order& question, Client::Handler<T> handler) {
  return {question, [handle = std::move(handler)](const Event* answer, const Failure& failure) {
            handle(answer != nullptr ? Reply<T>{std::get<T>(*answer)} : Reply<T>{{}, failure});
          }};
}

}  // namespace

Client::Client(Options options, std::function<void()> wake)
    : supervisor_(std::make_unique<Supervisor>(std::move(options), std::move(wake))) {}

Client::~Client() = default;

void Client::Update() { supervisor_->Update(); }
const State& Client::GetState() const { return supervisor_->GetState(); }
int Client::GetEngineProcess() const { return supervisor_->GetEngineProcess(); }

void Client::Submit(const pipeline::Graph& graph, const Wanted& wanted) {
  supervisor_->Submit(graph, wanted);
}
void Client::Study(const Studies& studies) { supervisor_->Study(studies); }
void Client::ResumeStudies() { supervisor_->ResumeStudies(); }
void Client::Cancel() { supervisor_->Cancel(); }
void Client::Retry() { supervisor_->Retry(); }
void Client::SetUsesGpu(bool usesGpu) { supervisor_->SetUsesGpu(usesGpu); }

void Client::Ask(const RowsQuestion& question, Handler<Rows> handler) {
  supervisor_->Ask(Pose(question, std::move(handler)));
}
void Client::Ask(const ChartQuestion& question, Handler<Chart> handler) {
  supervisor_->Ask(Pose(question, std::move(handler)));
}
void Client::Ask(const PickQuestion& question, Handler<Picked> handler) {
  supervisor_->Ask(Pose(question, std::move(handler)));
}
void Client::Ask(const PlaceQuestion& question, Handler<Picked> handler) {
  supervisor_->Ask(Pose(question, std::move(handler)));
}
void Client::Ask(const PreviewQuestion& question, Handler<Preview> handler) {
  supervisor_->Ask(Pose(question, std::move(handler)));
}
void Client::Ask(const ExportQuestion& question, Handler<Exported> handler) {
  supervisor_->Ask(Pose(question, std::move(handler)));
}

void Client::LoadPlugin(const std::string& path) { supervisor_->LoadPlugin(path); }
void Client::ReloadPlugins() { supervisor_->ReloadPlugins(); }
void Client::WatchPlugin(const std::string& folder) { supervisor_->Watch(folder); }
void Client::UnwatchPlugin(const std::string& folder) { supervisor_->Unwatch(folder); }
void Client::NewPlugin(const std::string& folder, Handler<std::string> handler) {
  supervisor_->NewPlugin(folder, std::move(handler));
}

}  // namespace vizlet::engine
