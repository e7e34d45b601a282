// How long a user waits for the real window. Each benchmark also gives the longest stall of the window's
// thread, without the time that it spent drawing.
#include <fstream>
#include <sstream>

#include <unistd.h>

#include <QElapsedTimer>
#include <QHeaderView>
#include <QLabel>
#include <QTableView>

#include <vtkCommand.h>
#include <vtkNew.h>
#include <vtkXMLUnstructuredGridReader.h>

#include "benchmarks/Race.h"
#include "support/WindowDriver.h"

namespace vizlet::test {
namespace {

double FindMedian(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

void ReportWaits(benchmark::State& state, const std::vector<double>& seconds) {
  state.counters["best_ms"] = std::ranges::min(seconds) * 1e3;
  state.counters["median_ms"] = FindMedian(seconds) * 1e3;
  state.counters["worst_ms"] = std::ranges::max(seconds) * 1e3;
}

/// Saves a change to the template plugin's source that changes its result.
void EditTemplatePlugin(const std::string& folder) {
  std::ostringstream read;
  read << std::ifstream(folder + "/plugin.cpp").rdbuf();
  std::string text = read.str();
  std::ofstream(folder + "/plugin.cpp") << text.insert(text.find("Factor * value"), "1 + ");
}

class TimedWindow : public QObject, public WindowDriver {
public:
  explicit TimedWindow(benchmark::State& state) : WindowDriver({VIZLET_HAZARDS}), state_(state) {
    vtkRenderWindow& drawn = *Shown.GetView().renderWindow();
    observers_ = {drawn.AddObserver(vtkCommand::StartEvent, this, &TimedWindow::StartDrawing),
                  drawn.AddObserver(vtkCommand::EndEvent, this, &TimedWindow::EndDrawing)};
    Shown.installEventFilter(this);
    connect(&beat_, &QTimer::timeout, this, [this] {
      if (const double stall = GetWorkTime() - lastBeat_; stall > longest_) {
        longest_ = stall;
        state_.SetLabel(Doing);
      }
      lastBeat_ = GetWorkTime();
    });
    beat_.start(1);
    clock_.start();
  }
  ~TimedWindow() override {
    for (const auto observer : observers_) Shown.GetView().renderWindow()->RemoveObserver(observer);
    state_.counters["stall_ms"] = longest_ * 1e3;
  }

  /// Seconds that have passed, but for those in which the window drew.
  double GetWorkTime() const { return static_cast<double>(clock_.nsecsElapsed() - drawing_) / 1e9; }
  std::shared_ptr<const engine::Drawing> GetPicture() const {
    return Shown.GetView().GetLayers().at(0).Picture;
  }
  engine::Status GetStatus() const { return Work.GetNodeState(Work.GetSelection()).Now; }

  /// Names the longest stall.
  std::string Doing;

protected:
  /// Software finishes a picture only when Qt puts it on the screen.
  bool eventFilter(QObject* target, QEvent* event) override {
    if (event->type() != QEvent::UpdateRequest) return false;
    StartDrawing();
    target->event(event);
    EndDrawing();
    return true;
  }

private:
  void StartDrawing() {
    if (depth_++ == 0) drawingSince_ = clock_.nsecsElapsed();
  }
  void EndDrawing() {
    if (--depth_ == 0) drawing_ += clock_.nsecsElapsed() - drawingSince_;
  }

  benchmark::State& state_;
  std::vector<unsigned long> observers_;
  QElapsedTimer clock_;
  QTimer beat_;
  double lastBeat_ = 0;
  double longest_ = 0;
  qint64 drawing_ = 0;
  qint64 drawingSince_ = 0;
  int depth_ = 0;
};

/// From a step of the slider until its surface is coloured and handed to the renderer, which does not draw
/// it.
/// `./dev race slider` sets this beside VTK's filter.
void WindowSlider(benchmark::State& state, const char* fields) {
  TimedWindow window(state);
  window.StopDrawing();
  window.Start({}, {{"gyroid", {{"size", "256"}, {"periods", "4"}}},
                    {"keep-fields", {{"fields", fields}}},
                    {"contour", {{"field", "gyroid"}, {"values", "-0.15"}}}});
  auto& slider = window.Find<QSlider>("values slider");
  std::vector<double> seconds;
  std::vector<double> filtering;
  while (state.KeepRunning()) {
    seconds.push_back(Seconds([&] {
      const engine::Drawing* before = window.GetPicture().get();
      QTest::keyClick(&slider, Qt::Key_Right);
      WindowDriver::Await([&] { return window.GetPicture().get() != before; });
    }));
    filtering.push_back(window.Work.GetNodeState(window.Work.GetSelection()).Report.Milliseconds);
  }
  ReportWaits(state, seconds);
  state.counters["filter_ms"] = FindMedian(filtering);
  state.counters["triangles"] = static_cast<double>(window.GetPicture()->Drawn.Cells);
  state.counters["shading_ms"] = Seconds([&] { window.Settle(); }) * 1e3;
}

/// From a move to the next time step of a fixed mesh until its surface is coloured and handed to the
/// renderer, beside the time that VTK takes to read that step.
void WindowPlay(benchmark::State& state) {
  const QTemporaryDir scratch;
  const auto pathOf = [&](const std::string& step) {
    return scratch.path().toStdString() + "/step_" + step + ".vtu";
  };
  for (int step = 0; step <= state.max_iterations; ++step) {
    const std::string line = "'" VIZLET_PROGRAMS "/vizlet' run -f gyroid size=64 periods=2." +
                             std::to_string(10 + step) + " -f gradient field=gyroid -f triangulate -o " +
                             pathOf(std::to_string(step));
    if (std::system(line.c_str()) != 0) throw std::runtime_error("failed: " + line);
  }
  TimedWindow window(state);
  window.StopDrawing();
  window.Start(pathOf("*"));
  std::vector<double> seconds;
  while (state.KeepRunning()) {
    seconds.push_back(Seconds([&] {
      const engine::Drawing* before = window.GetPicture().get();
      gui::SetTimeStep(window.Work, seconds.size() + 1);
      WindowDriver::Await([&] { return window.GetPicture().get() != before; });
    }));
  }
  window.Settle();
  std::vector<double> reading(seconds.size());
  for (std::size_t step = 0; step < reading.size(); ++step) {
    const vtkNew<vtkXMLUnstructuredGridReader> reader;
    reader->SetFileName(pathOf(std::to_string(step + 1)).c_str());
    reading[step] = Seconds([&] { reader->Update(); });
  }
  ReportWaits(state, seconds);
  state.counters["vtk_read_ms"] = FindMedian(reading) * 1e3;
  state.counters["ratio"] = FindMedian(seconds) / FindMedian(reading);
}

/// From a click on Cancel until the window says so and the work has stopped, and until an engine is ready for
/// more.
void WindowCancel(benchmark::State& state, const char* how) {
  TimedWindow window(state);
  window.Start({}, {{"gyroid", {{"size", "2"}}}, {"hazard"}});
  WindowDriver::TypeInto(window.Find<QLineEdit>("how"), how);
  auto& cancel = window.Find<QAbstractButton>("cancel");
  const auto& messages = window.Find<QLabel>("messages");
  std::vector<double> ready;
  std::vector<double> seconds;
  while (state.KeepRunning()) {
    window.Work.UseEngine().Retry();
    WindowDriver::Await([&] { return cancel.isVisible() && window.GetStatus() == engine::Status::Running; });
    const std::string process =
        "/proc/" + std::to_string(window.Work.UseEngine().GetEngineProcess()) + "/exe";
    seconds.push_back(Seconds([&] {
      QTest::mouseClick(&cancel, Qt::LeftButton);
      WindowDriver::Await([&] {
        return messages.text().startsWith("Cancelled") && messages.isVisible() &&
               (window.Work.IsSettled() || access(process.c_str(), F_OK) != 0);
      });
    }));
    ready.push_back(seconds.back() +
                    Seconds([&] { WindowDriver::Await([&] { return window.Work.IsSettled(); }); }));
    window.Settle();
  }
  ReportWaits(state, seconds);
  state.counters["ready_ms"] = FindMedian(ready) * 1e3;
}

void EditPythonTemplate(const std::string& path) {
  std::string text;
  std::getline(std::ifstream(path), text, '\0');
  std::ofstream(path) << text.insert(text.find("factor * data"), "1 + ");
}

/// From saving the template plugin's source until the new picture has been drawn. `name` is that of a C++
/// plugin's folder, or of a Python file.
void WindowSaveToPicture(benchmark::State& state, const char* name) {
  setenv("CCACHE_DISABLE", "1", 1);
  const QTemporaryDir scratch;
  const std::string folder = scratch.filePath(name).toStdString();
  TimedWindow window(state);
  window.Start({}, {{"gyroid"}, {"ripple"}});
  auto awaitPicture = [&, before = window.GetPicture()]() mutable {
    WindowDriver::Await([&] { return window.GetPicture() != before; });
    window.Settle();
    before = window.GetPicture();
  };
  window.Work.UseEngine().NewPlugin(folder, [](const auto&) {});
  awaitPicture();
  std::vector<double> seconds;
  while (state.KeepRunning()) {
    seconds.push_back(Seconds([&] {
      folder.ends_with(".py") ? EditPythonTemplate(folder) : EditTemplatePlugin(folder);
      awaitPicture();
      window.Shown.GetView().grabFramebuffer();
    }));
  }
  ReportWaits(state, seconds);
}

/// A tour of the panels on a 256^3 grid, for its longest stall.
void WindowTour(benchmark::State& state) {
  TimedWindow window(state);
  while (state.KeepRunning()) {
    window.Doing = "open";
    window.Start({}, {{"gyroid", {{"size", "256"}}}});
    for (const char* command : {"Table", "Chart", "Plugins", "Ruled box", "Pick cells"}) {
      window.Doing = command;
      window.Command(command);
    }
    QTest::mouseClick(&window.Shown.GetView(), Qt::LeftButton);
    window.Doing = "sort";
    window.Find<QDockWidget>("Table").raise();
    window.Settle();
    Q_EMIT window.Find<QTableView>("table").horizontalHeader()->sectionClicked(0);
    window.Settle();
    window.Doing = "select a face";
    window.Command("Pick faces");
    QTest::mouseClick(&window.Shown.GetView(), Qt::LeftButton);
    window.Settle();
    window.Command("Clear the selection");
    for (const auto& [list, item] : {std::pair("color map", "heat"), {"style", "volume"}}) {
      window.Doing = item;
      window.Choose(list, item);
    }
    window.Doing = "logarithmic";
    window.Click("logarithmic");
    window.Doing = "contour";
    window.AddFilter("contour");
    window.Doing = "remove";
    window.Command("Remove");
  }
}

BENCHMARK_CAPTURE(WindowSlider, one_field, "gyroid")->Iterations(21)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(WindowSlider, two_fields, "*")->Iterations(21)->Unit(benchmark::kMillisecond);
BENCHMARK(WindowPlay)->Iterations(15)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(WindowCancel, listening, "toil")->Iterations(7)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(WindowCancel, ignoring, "hang")->Iterations(7)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(WindowSaveToPicture, cpp, "ripple")->Iterations(5)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(WindowSaveToPicture, python, "ripple.py")->Iterations(5)->Unit(benchmark::kMillisecond);
BENCHMARK(WindowTour)->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace vizlet::test

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  const vizlet::test::Desktop desktop;
  benchmark::RunSpecifiedBenchmarks();
}
