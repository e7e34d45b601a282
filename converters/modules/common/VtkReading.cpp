#include "converters/modules/common/VtkReading.h"

#include <algorithm>
#include <cmath>
#include <exception>

#include <vtkCommand.h>
#include <vtkDataArraySelection.h>
#include <vtkInformation.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include "converters/Vtk.h"
#include "converters/build/Unread.h"
#include "converters/modules/common/Wanted.h"
#include "converters/text/ReadingProgress.h"
#include "converters/vtk/VtkMessages.h"

namespace vizlet::converters::detail {
namespace {

/// Passes a reader's progress on. A cancellation waits here, since VTK's code does not expect exceptions.
class ProgressWatch {
public:
  explicit ProgressWatch(vtkAlgorithm& reader)
      : reader_(reader), tag_(reader.AddObserver(vtkCommand::ProgressEvent, this, &ProgressWatch::Report)) {}
  ProgressWatch(const ProgressWatch&) = delete;
  ProgressWatch& operator=(const ProgressWatch&) = delete;
  ~ProgressWatch() { reader_.RemoveObserver(tag_); }

  void ThrowIfCancelled() const {
    if (!cancellation_) return;
    // What the reader has made is incomplete, and must not count as up to date.
    reader_.Modified();
    std::rethrow_exception(cancellation_);
  }

private:
  void Report() {
    constexpr std::size_t parts = 1000;
    try {
      ReportReading(static_cast<std::size_t>(reader_.GetProgress() * parts), parts);
    } catch (const cont::Error&) {
      cancellation_ = std::current_exception();
      reader_.SetAbortExecute(1);
    }
  }

  vtkAlgorithm& reader_;
  unsigned long tag_;
  std::exception_ptr cancellation_;
};

}  // namespace

void RunVtk(vtkAlgorithm& reader, const std::function<void()>& work, const IsHarmless& isHarmless) {
  ProgressWatch watch(reader);
  const std::vector<std::string> messages = CatchVtkMessages(work);
  watch.ThrowIfCancelled();
  for (const std::string& message : messages) {
    if (isHarmless && isHarmless(message)) continue;
    reader.Modified();
    Fail("it is damaged, or in a form that VTK's reader does not know: {}", message);
  }
}

std::vector<Float64> ReadVtkTimes(vtkAlgorithm& reader, const IsHarmless& isHarmless) {
  const auto readHeader = [&] { reader.UpdateInformation(); };
  RunVtk(reader, readHeader, isHarmless);
  vtkInformation* const information = reader.GetOutputInformation(0);
  auto* const key = vtkStreamingDemandDrivenPipeline::TIME_STEPS();
  return {information->Get(key), information->Get(key) + information->Length(key)};
}

DataTree ReadVtkStep(vtkAlgorithm& reader, std::optional<Float64> time, const IsHarmless& isHarmless) {
  const auto readStep = [&] { time ? void(reader.UpdateTimeStep(*time)) : void(reader.Update()); };
  RunVtk(reader, readStep, isHarmless);
  vtkDataObject* const output = reader.GetOutputDataObject(0);
  if (output == nullptr) Fail("VTK's reader finds no data in it");
  DataTree tree = FromVtk(*output);
  // A module builds a tree of its own from this one, so the notes go to its `WithUnread`.
  for (const std::string& what : tree.Unread) LeaveUnread(what);
  return tree;
}

void SelectVtkArrays(vtkDataArraySelection& arrays, const DataRequest& request) {
  for (int index = 0; index < arrays.GetNumberOfArrays(); ++index) {
    const std::string name = arrays.GetArrayName(index);
    arrays.SetArraySetting(name.c_str(), WantsFieldNamed(request, name) ? 1 : 0);
  }
}

plugin::FileReader OpenWithVtk(const VtkFormat& format) {
  return FollowReading([&] {
    const vtkSmartPointer<vtkAlgorithm> header = format.MakeReader();
    plugin::FileReader file{ReadVtkTimes(*header, format.Harmless)};
    for (const Float64 time : file.Times) {
      if (!std::isfinite(time)) Fail("one of its times is {}", time);
    }
    std::ranges::sort(file.Times);
    file.Times.erase(std::unique(file.Times.begin(), file.Times.end()), file.Times.end());
    if (format.List) file.List = [contents = format.List(*header)] { return contents; };
    // The first step to be read takes the reader that has read the header.
    const auto unused = std::make_shared<vtkSmartPointer<vtkAlgorithm>>(header);
    file.Read = [format, unused, times = file.Times](std::size_t step, const DataRequest& request) {
      return WithUnread([&] {
        vtkSmartPointer<vtkAlgorithm> reader = std::exchange(*unused, nullptr);
        if (reader == nullptr) ReadVtkTimes(*(reader = format.MakeReader()), format.Harmless);
        const auto select = [&] { format.Select(*reader, request); };
        if (format.Select) RunVtk(*reader, select, format.Harmless);
        const auto time = times.empty() ? std::nullopt : std::optional(times[step]);
        DataTree tree = ReadVtkStep(*reader, time, format.Harmless);
        tree.Unread.clear();
        return format.Finish ? format.Finish(std::move(tree), *reader, request) : tree;
      });
    };
    return file;
  });
}

}  // namespace vizlet::converters::detail
