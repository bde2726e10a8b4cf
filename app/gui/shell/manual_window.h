#pragma once

#include "core/io/streams/files.h"

#include <QDialog>

class QLabel;
class QTextBrowser;

namespace alignscope {

/// Where the manual's pages are: in the data folder beside the running program's own.
Path manualFolder();

/// Shows the manual's Markdown pages, and follows their links. It needs no network.
class ManualWindow : public QDialog
{
    Q_OBJECT

public:
    explicit ManualWindow(QWidget *parent = nullptr);

    /// `topic` is a page within manualFolder(), perhaps with a heading, as in "window.md#fit". Returns false if there
    /// is no such page or heading.
    bool showTopic(const QString &topic);

private:
    QTextBrowser *m_browser;
    QLabel *m_problem;
};

} // namespace alignscope
