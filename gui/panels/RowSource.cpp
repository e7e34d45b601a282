#include "gui/panels/RowSource.h"

#include <algorithm>

#include <QBoxLayout>
#include <QComboBox>

#include "gui/panels/Parts.h"

namespace vizlet::gui {

RowSource::RowSource(const Session& session, const QString& name, const std::function<void()>& changed)
    : session_(session),
      blockBox_(MakeChooser(name + " block",
                            [this, changed](int index) {
                              block_ = static_cast<std::size_t>(index);
                              changed();
                            })),
      placeBox_(MakeChooser(name + " rows", [this, changed](int index) {
        place_ = places_.at(static_cast<std::size_t>(index));
        changed();
      })) {
  blockBox_->setMinimumContentsLength(16);
  for (QComboBox* box : {placeBox_, blockBox_}) {
    box->setMinimumWidth(3 * fontMetrics().height());
    box->hide();
  }
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(0, 0, 0, 0);
  row->addWidget(placeBox_);
  row->addWidget(blockBox_);
}

void RowSource::Choose(std::size_t block, cont::Field::Association place) {
  block_ = block;
  place_ = place;
}

RowSource::Choice RowSource::Show() {
  using enum cont::Field::Association;
  const std::shared_ptr<const engine::DataDescription>& data =
      session_.GetNodeState(session_.GetSelection()).Data;
  const std::size_t blocks = data ? data->Blocks.size() : 0;
  if (std::exchange(listed_, data) != data) {
    blockNames_.clear();
    for (std::size_t block = 0; block < blocks; ++block) blockNames_.push_back(NameBlock(*data, block));
  }
  blockBox_->setVisible(blocks > 1);
  if (blocks == 0) {
    placeBox_->hide();
    return {};
  }
  Choice choice{{session_.GetSelection(), block_ < blocks ? block_ : 0}, place_, data};
  ShowChoices(*blockBox_, blockNames_, static_cast<int>(choice.Of.Block));

  const engine::BlockDescription& block = data->Blocks[choice.Of.Block];
  QStringList names;
  places_.clear();
  for (const auto& [name, place, rows] : {std::tuple("points", Points, block.Points),
                                          {"cells", Cells, block.Cells},
                                          {"other fields", WholeDataSet, block.Rows}}) {
    if (rows == 0) continue;
    if (places_.empty() || place == place_) std::tie(choice.Place, choice.Rows) = std::pair(place, rows);
    places_.push_back(place);
    names.push_back(name);
  }
  ShowChoices(*placeBox_, names,
              static_cast<int>(std::ranges::find(places_, choice.Place) - places_.begin()));
  placeBox_->setVisible(places_.size() > 1);
  return choice;
}

}  // namespace vizlet::gui
