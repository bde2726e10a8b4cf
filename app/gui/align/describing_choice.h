#pragma once

class QWidget;

namespace alignscope {

class Session;

/// Chooses the session's describing column. It is hidden while the data have no column to choose.
QWidget *makeDescribingChoice(Session &session);

} // namespace alignscope
