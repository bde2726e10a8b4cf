#pragma once

#include "app/gui/join/join_session.h"

#include <QTemporaryDir>
#include <QVariantAnimation>

class QLineEdit;

namespace alignscope {

class Card;
class LinkPlot;
class PartsPlot;
class SheetView;
struct DatasetFiles;

/// The views of a join by links: all parts in one atlas, the graph of their links, and one row in every part.
class SpacesView : public QObject
{
    Q_OBJECT

public:
    SpacesView(JoinSession &session, JobPool &pool, QObject *parent = nullptr);

    /// The page takes these over.
    PartsPlot *atlas() const { return m_atlas; }
    LinkPlot *links() const { return m_links; }
    QWidget *matches() const { return m_matches; }

    /// Shows the row with that label in every part.
    void follow(const QString &label);
    bool isBusy() const { return m_jobs.isBusy() || m_flight.state() == QAbstractAnimation::Running; }

Q_SIGNALS:
    /// The files of two parts, and a map between them, which lasts as long as this object.
    void pairChosen(const alignscope::DatasetFiles &files, const alignscope::Path &map);
    void rowFollowed();
    void failed(const QString &heading, const QString &message);

private:
    void showParts();
    void showAtlas();
    void followBy(const std::function<std::optional<RowAcrossParts>(const JoinAtlas &)> &find);
    void showRow(const std::optional<RowAcrossParts> &found);
    void openPair(const PartLink &link);

    JoinSession &m_session;
    PartsPlot *m_atlas;
    LinkPlot *m_links;
    QLineEdit *m_search;
    SheetView *m_table;
    QWidget *m_matches;
    QVariantAnimation m_flight;
    std::optional<QTemporaryDir> m_maps;
    JobQueue m_jobs;
};

} // namespace alignscope
